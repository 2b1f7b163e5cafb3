#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <string>

#include "absl/status/statusor.h"
#include "service/http/exchange.h"

namespace wend {

// Serves HTTP/1.1 on one port until it is destroyed, with a thread for each connection. Given a
// certificate it serves TLS on that port too, and the handler chooses what plain HTTP may have.
class HttpListener {
 public:
  struct Options {
    std::string host;
    int port = 0;  // Zero picks a free one.
    std::filesystem::path tls_cert;
    std::filesystem::path tls_key;
    std::filesystem::path tls_client_ca;
  };

  // Called on many threads at once.
  using Handler = std::function<HttpReply(HttpRequest&)>;

  // UNAVAILABLE if the port cannot be had, and INVALID_ARGUMENT for TLS files that do not load.
  static absl::StatusOr<std::unique_ptr<HttpListener>> Start(const Options& options,
                                                             Handler handler);
  virtual ~HttpListener() = default;

  virtual int port() const = 0;
};

}  // namespace wend
