#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>

namespace wend::client {

// Each is the text of a PEM file.
struct TlsOptions {
  std::string root_certificates;  // Empty: the system's.
  std::string certificate_chain;  // With `private_key`, for a server that asks who is calling.
  std::string private_key;
};

struct Options {
  std::string address = "127.0.0.1:7470";
  std::string token;              // Sent as a bearer token, unless it is empty.
  std::optional<TlsOptions> tls;  // Unset: plain text.

  // The deadline of a call that gives none. It covers retries, and all parts of a split tick.
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  // For how long a call that is safe to repeat is sent again while the server is UNAVAILABLE.
  std::chrono::milliseconds retry_for = std::chrono::seconds(5);
  // A larger tick is split. The default is gRPC's own limit, so it passes any proxy.
  size_t max_tick_bytes = size_t{4} << 20;
};

}  // namespace wend::client
