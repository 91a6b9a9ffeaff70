#!/usr/bin/env bash
# Usage: packages.sh DIRECTORY
# Unpacks the .deb and the tarball of a directory in a scratch folder, and runs the main job from each.
set -euo pipefail
packages=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
set -x

dpkg-deb --extract "$packages"/gpubench_*.deb deb
mkdir "moved tarball"
tar -xf "$packages"/gpubench-*.tar.gz -C "moved tarball" --strip-components=1

for prefix in deb/usr "moved tarball"; do
  for backend in cpu opencl; do
    "$prefix/bin/gpubench" --backend $backend --op max_element --n 2^24
  done
  zgrep -q '^\.TH' "$prefix/share/man/man1/gpubench.1.gz"
  bash -c 'source "$0" && complete -p gpubench' "$prefix/share/bash-completion/completions/gpubench"
done

# The .deb leaves libraries to its dependencies. The tarball asks the system for its runtimes alone.
test ! -e deb/usr/lib
[[ $(dpkg-deb --field "$packages"/gpubench_*.deb Depends) == *libspdlog* ]]
foreign=$(ldd "moved tarball/bin/gpubench" |
  sed -E '/moved tarball|vdso|ld-linux|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so/d')
test -z "$foreign"
