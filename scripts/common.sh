# shellcheck shell=bash
# What the scripts share. Everything here writes to stderr, so that stdout holds results alone.
set -euo pipefail

root=$(dirname "$(dirname "$(realpath "${BASH_SOURCE[0]}")")")

# NVIDIA's installers put the toolkit here and leave PATH alone.
PATH=$PATH:${CUDA_HOME:-/usr/local/cuda}/bin

say() { echo "gpubench: $*" >&2; }

# Prints the packages of the given jobs that are not installed.
missing_packages() {
  local job packages package
  while read -r job packages; do
    [[ " $* " == *" $job "* ]] || continue
    for package in $packages; do
      [[ $(dpkg-query --show --showformat=' ${db:Status-Status}' "$package" 2>/dev/null) == \
        *" installed"* ]] || echo "$package"
    done
  done <"$root/scripts/packages.txt"
}

# Installs what the given jobs lack. Where that cannot be done, the tools may still be there by
# other means, such as a cluster's modules, so the build gets its chance. No package is removed
# to make room, unless on_conflict is --remove.
install_packages() {
  command -v apt-get >/dev/null || return 0
  local missing as_root=()
  mapfile -t missing < <(missing_packages "$@")
  ((${#missing[@]} > 0)) || return 0
  ((EUID == 0)) || as_root=(sudo)
  say "installing with apt-get: ${missing[*]}"
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -q)
  "${apt[@]}" update || say "apt-get update failed; going on with the lists that are here"
  "${apt[@]}" install --yes --no-install-recommends "${on_conflict:---no-remove}" "${missing[@]}" ||
    say "could not install them; trying without. As root: apt-get install ${missing[*]}"
} >&2 </dev/null

# Prints the option that gives Clang the C++ library of the default GCC, in place of an older one.
with_gcc_library() { echo "--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)")"; }

# configure DIRECTORY [CMAKE OPTION...]
configure() {
  CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$root/$1" "${@:2}"
} >&2 </dev/null

# build DIRECTORY [TARGET]. The lock keeps two runs that start together out of each other's way.
build() {
  flock "$root/$1" cmake --build "$root/$1" --target "${2:-all}" \
    --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
} >&2 </dev/null

# run_tests DIRECTORY [CTEST OPTION...]. Verbose, because only GoogleTest's own lines tell which
# tests were skipped.
run_tests() {
  GTEST_BRIEF=1 ctest --test-dir "$root/$1" --verbose --no-tests=error "${@:2}"
}
