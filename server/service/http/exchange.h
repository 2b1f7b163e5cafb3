#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"

namespace wend {

// A request whose head has come. Its body is read only if the handler asks for it.
class HttpRequest {
 public:
  virtual ~HttpRequest() = default;

  virtual const std::string& method() const = 0;
  virtual const std::string& path() const = 0;
  virtual bool over_tls() const = 0;

  // Empty if absent. The name's letter case does not matter.
  virtual std::string Header(const std::string& name) const = 0;

  // Call it once at most. OUT_OF_RANGE past `most_bytes`, which counts them as decompressed.
  virtual absl::StatusOr<std::string> ReadBody(size_t most_bytes) = 0;

  // Whether the caller has hung up, or the server is stopping.
  virtual bool Abandoned() const = 0;
};

struct HttpReply {
  int status = 200;
  std::string content_type = "text/plain; charset=utf-8";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;
};

}  // namespace wend
