#include "tests/cli/harness.hpp"

#include <sys/wait.h>

#include <boost/algorithm/string/replace.hpp>
#include <cstdlib>
#include <fstream>

#include "core/report/json.hpp"

namespace gpubench {
namespace {

namespace fs = std::filesystem;

std::string shell_word(const std::string& text) {
  return "'" + boost::replace_all_copy(text, "'", "'\\''") + "'";
}

fs::path make_directory() {
  std::string name = fs::temp_directory_path() / "gpubench-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  return name;
}

}  // namespace

Run Outcome::results() const { return parse_run(out); }

std::ostream& operator<<(std::ostream& stream, const Outcome& outcome) {
  return stream << "\nexit status " << outcome.status << "\nstandard output:\n"
                << outcome.out.substr(0, 4000) << "standard error:\n"
                << outcome.err.substr(0, 4000);
}

Cli::Cli() : root_(make_directory()) {
  fs::create_directory(path(""));
  set_variable("TMPDIR", root_);
  set_variable("SOURCE", GPUBENCH_SOURCE_DIR);
  set_variable("POCL_CACHE_DIR", GPUBENCH_BINARY_DIR "/pocl-cache");
}

Cli::~Cli() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

Outcome Cli::shell(const std::string& command) const {
  std::string line =
      "cd " + shell_word(path("")) + " && PATH=" + shell_word(GPUBENCH_BINARY_DIR) + ":$PATH";
  for (const auto& [name, value] : variables_) line += " " + name + "=" + shell_word(value);
  line += " timeout -s KILL 120 bash -c " + shell_word(command) + " </dev/null >../out 2>../err";
  // NOLINTNEXTLINE(bugprone-command-processor): a shell is the point.
  const int status = std::system(line.c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read("../out"),
          read("../err")};
}

Run Cli::results(const std::string& arguments, int status) const {
  const Outcome outcome = run(arguments + " --format json");
  EXPECT_EQ(outcome.status, status) << arguments << outcome;
  return outcome.results();
}

void Cli::expect_refusal(const std::string& arguments, const std::string& cause) const {
  const Outcome outcome = run(arguments);
  EXPECT_TRUE(outcome.status == 2 && outcome.out.empty() &&
              std::ranges::count(outcome.err, '\n') == 1 && outcome.err.contains(cause))
      << arguments << " should be refused with: " << cause << outcome;
}

bool Cli::has_device(const std::string& backend) const {
  return run("list --backend " + backend).status == 0;
}

void Cli::write(const std::string& name, std::string_view contents) const {
  fs::create_directories(path(name).parent_path());
  EXPECT_TRUE(std::ofstream(path(name), std::ios::binary) << contents << std::flush) << name;
}

std::string Cli::read(const std::string& name) const {
  std::ifstream file(path(name), std::ios::binary);
  EXPECT_TRUE(file) << "cannot read " << name;
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace gpubench
