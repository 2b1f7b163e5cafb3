#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace wend::e2e {

// A new folder that is removed with all that it holds.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }

  // Makes any folders in `name` too. Returns the file's path.
  std::string Write(const std::string& name, const std::string& content) const;

 private:
  std::filesystem::path path_;
};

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

  void Signal(int signal) const;
  bool Running();

  // The exit status, or 128 plus the signal that ended it.
  int Wait();

  // What it has written so far.
  std::string out() const { return ReadFile(logs_.path() / "out"); }
  std::string err() const { return ReadFile(logs_.path() / "err"); }

 private:
  void Reap(int flags);

  TempFolder logs_;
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
