#include "service/library_logs.h"

#include <google/protobuf/message.h>
#include <grpc/support/log.h>

#include <string>

#include "service/log.h"

namespace wend {

void CaptureLibraryLogs() {
#if GOOGLE_PROTOBUF_VERSION < 4022000  // Later versions of both log through Abseil instead.
  gpr_set_log_function([](gpr_log_func_args* event) {
    (event->severity == GPR_LOG_SEVERITY_ERROR ? LogWarning : LogInfo)(
        "grpc", {{"message", event->message}});
  });
  google::protobuf::SetLogHandler(
      [](google::protobuf::LogLevel level, const char*, int, const std::string& message) {
        (level == google::protobuf::LOGLEVEL_FATAL ? LogError : LogWarning)("protobuf",
                                                                            {{"message", message}});
      });
#endif
}

}  // namespace wend
