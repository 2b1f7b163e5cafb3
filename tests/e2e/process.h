#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tests/temporary_folder.h"

namespace wend::e2e {

std::string ReadFile(const std::filesystem::path& path);

// Polls until `condition` holds. Returns false after a minute, which is long enough for a busy
// machine under a sanitizer.
bool Eventually(const std::function<bool()>& condition);

// A child process with an environment of its own: PATH, the sanitizers' settings, and `home` as its
// HOME. It is killed when this is destroyed, or when the thread that started it ends.
class Process {
 public:
  Process(const std::vector<std::string>& command, const std::filesystem::path& home);
  ~Process();

  pid_t pid() const { return pid_; }
  void Signal(int signal) const;
  bool Running();

  // The exit status, or 128 plus the signal that ended it.
  int Wait();

  // What it has written so far.
  std::string out() const { return ReadFile(logs_.path() / "out"); }
  std::string err() const { return ReadFile(logs_.path() / "err"); }

 private:
  void Reap(int flags);

  TemporaryFolder logs_;
  pid_t pid_;
  std::optional<int> status_;
};

struct Finished {
  int status;
  std::string out;
  std::string err;
};

// Runs a command to its end.
Finished RunProgram(const std::vector<std::string>& command);

// The path of a program of this build, such as "wend-server", and of a file of the project.
std::string ProgramPath(const std::string& name);
std::string SourcePath(const std::string& name);

}  // namespace wend::e2e
