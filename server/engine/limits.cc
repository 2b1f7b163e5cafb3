#include "engine/limits.h"

#include <string>

#include "absl/strings/str_cat.h"

namespace wend {

absl::Status CheckLimit(size_t count, std::string_view things, size_t limit,
                        std::string_view flag) {
  if (count <= limit) return absl::OkStatus();
  return absl::ResourceExhaustedError(absl::StrCat(count, " ", std::string(things),
                                                   " would pass the limit of ", limit, " that ",
                                                   std::string(flag), " sets"));
}

absl::Status CheckRequestSize(size_t bytes, const Limits& limits) {
  return CheckLimit(bytes, "bytes in a request", limits.max_request_mb << 20, "--max_request_mb");
}

absl::Status CheckReplySize(size_t bytes, const Limits& limits) {
  return CheckLimit(bytes, "bytes in a reply", limits.max_reply_mb << 20, "--max_reply_mb");
}

}  // namespace wend
