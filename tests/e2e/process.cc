#include "tests/e2e/process.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>
#include <thread>

namespace wend::e2e {
namespace {

std::vector<std::string> ChildEnvironment(const std::filesystem::path& home) {
  std::vector<std::string> environment = {"HOME=" + home.string()};
  for (const std::string name : {"PATH", "ASAN_OPTIONS", "UBSAN_OPTIONS"}) {
    if (const char* value = std::getenv(name.c_str())) environment.push_back(name + "=" + value);
  }
  return environment;
}

std::vector<char*> NullTerminated(std::vector<std::string>& strings) {
  std::vector<char*> pointers(strings.size() + 1);
  for (size_t i = 0; i < strings.size(); ++i) pointers[i] = strings[i].data();
  return pointers;
}

pid_t Spawn(std::vector<std::string> command, std::vector<std::string> environment,
            const std::string& out, const std::string& err) {
  // All memory is allocated before the fork, since other threads may hold the allocator's locks.
  const std::vector<char*> arguments = NullTerminated(command);
  const std::vector<char*> variables = NullTerminated(environment);
  const pid_t pid = fork();
  if (pid < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (pid > 0) return pid;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open(out.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDOUT_FILENO);
  dup2(open(err.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600), STDERR_FILENO);
  execvpe(arguments[0], arguments.data(), variables.data());
  _exit(127);
}

}  // namespace

std::string ReadFile(const std::filesystem::path& path) {
  std::ostringstream content;
  content << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(content).str();
}

bool Eventually(const std::function<bool()>& condition) {
  const auto end = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

Process::Process(const std::vector<std::string>& command, const std::filesystem::path& home)
    : pid_(Spawn(command, ChildEnvironment(home), logs_.path() / "out", logs_.path() / "err")) {}

Process::~Process() {
  Signal(SIGKILL);
  Wait();
}

void Process::Signal(int signal) const {
  if (!status_) kill(pid_, signal);
}

bool Process::Running() {
  Reap(WNOHANG);
  return !status_;
}

int Process::Wait() {
  while (!status_) Reap(0);
  return *status_;
}

void Process::Reap(int flags) {
  int status = 0;
  if (status_ || waitpid(pid_, &status, flags) != pid_) return;
  status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

Finished RunProgram(const std::vector<std::string>& command) {
  const TemporaryFolder home;
  Process process(command, home.path());
  const int status = process.Wait();
  return {status, process.out(), process.err()};
}

std::string ProgramPath(const std::string& name) { return WEND_PROGRAMS "/" + name; }
std::string SourcePath(const std::string& name) { return WEND_SOURCE "/" + name; }

}  // namespace wend::e2e
