#pragma once

#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "google/protobuf/message.h"
#include "runtime/job.h"
#include "service/backend.h"

namespace wend {

inline constexpr const char* kServiceName = "wend.v1.NavigationService";

// How messages travel: as protobuf's bytes, or in its JSON mapping.
enum class Encoding { kBinary, kJson };

// One call of the API, for any transport to serve.
struct Method {
  using Message = google::protobuf::Message;

  enum class Kind {
    kUnary,
    kTickStream,  // Each message is handled as a call of its own.
    kUpload,      // Its messages make one call, and it has no `handle` but in upload_call.cc.
  };

  std::string name;
  Kind kind;
  const Message* request_type;  // Empty messages, from which to make more.
  const Message* response_type;
  std::function<absl::Status(const Message& request, Message& response, Job& job)> handle;
  Encoding encoding = Encoding::kBinary;
};

// Every call of service.proto. `backend` must outlive them.
std::vector<Method> MethodsOf(Backend& backend);

}  // namespace wend
