#include "service/http/request.h"

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"

namespace wend {
namespace {

bool HasBody(const httplib::Request& head) {
  return head.has_header("Transfer-Encoding") ||
         head.get_header_value_count("Content-Length") > 1 ||
         (head.has_header("Content-Length") && head.get_header_value("Content-Length") != "0");
}

// A body whose end is in doubt could hide a second request from a proxy (RFC 9112, section 6.3).
bool ClearlyFramed(const httplib::Request& head, size_t& length) {
  const size_t framings = head.get_header_value_count("Content-Length") +
                          head.get_header_value_count("Transfer-Encoding");
  return framings == 1 &&
         (absl::SimpleAtoi(head.get_header_value("Content-Length"), &length) ||
          absl::EqualsIgnoreCase(head.get_header_value("Transfer-Encoding"), "chunked"));
}

}  // namespace

ParsedRequest::ParsedRequest(const httplib::Request& head, const httplib::ContentReader* body,
                             HttpConnection& connection)
    : head_(head), body_(body), connection_(connection), consumed_(!HasBody(head)) {}

absl::StatusOr<std::string> ParsedRequest::ReadBody(size_t most_bytes) {
  if (consumed_) return "";
  size_t length = 0;
  if (body_ == nullptr || head_.is_multipart_form_data() || !ClearlyFramed(head_, length)) {
    return absl::InvalidArgumentError("send the body with one Content-Length, or chunked");
  }
  std::string body;
  bool fits = length <= most_bytes;
  connection_.Allow(2 * most_bytes);  // The heads of chunks count too.
  consumed_ = fits && (*body_)([&](const char* bytes, size_t size) {
                fits = size <= most_bytes - body.size();
                if (fits) body.append(bytes, size);
                return fits;
              });
  if (consumed_) return body;
  return fits ? absl::InvalidArgumentError("the body is cut short, or not in its Content-Encoding")
              : absl::OutOfRangeError("the body is too large");
}

}  // namespace wend
