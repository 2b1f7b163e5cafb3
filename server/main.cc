#include <malloc.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <string>
#include <thread>

#include "absl/synchronization/mutex.h"
#include "runtime/machine.h"
#include "service/flags.h"
#include "service/library_logs.h"
#include "service/log.h"
#include "service/server.h"

namespace {

std::atomic<bool> stop_asked = false;

// The first SIGTERM or SIGINT drains the server. A second ends it at once.
void CatchStopSignals() {
  struct sigaction action = {};
  action.sa_handler = [](int) { stop_asked = true; };
  action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
  sigaction(SIGTERM, &action, nullptr);
  sigaction(SIGINT, &action, nullptr);
}

// A batch's arena and reply are megabytes that live for a millisecond. By default malloc would hand
// them back to the kernel after each call, and fault them in again for the next.
void KeepFreedMemory() {
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
}

}  // namespace

int main(int argc, char** argv) {
  wend::ServerOptions options;
  if (const std::optional<int> code = wend::ParseFlags(argc, argv, options)) return *code;
  wend::SetUpLog(options.log_format, options.log_level);
  wend::CaptureLibraryLogs();
  KeepFreedMemory();
  // Some builds of Abseil look for lock cycles at every lock that gRPC takes.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  wend::AskForShortSlices();
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);  // A file that may not grow is then an error like a full disk.
  // A start takes the saved agents out of the store, so it must run on to where they are saved.
  CatchStopSignals();

  auto server = wend::Server::Start(options);
  if (!server.ok()) {
    wend::LogError("cannot start", {{"cause", std::string{server.status().message()}}});
    return EXIT_FAILURE;
  }
  while (!stop_asked) {
    (*server)->Upkeep();
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
  }
  wend::LogInfo("draining");
  server->reset();
  wend::LogInfo("stopped");
  return EXIT_SUCCESS;
}
