#pragma once

#include <httplib.h>
#include <openssl/ssl.h>

#include <chrono>
#include <cstddef>
#include <memory>
#include <string>

namespace wend {

// One caller's socket, as the stream that httplib reads requests from.
class HttpConnection final : public httplib::Stream {
 public:
  // It speaks TLS if `tls` is not null and the caller starts a handshake, and otherwise plain HTTP.
  // The socket stays the caller's to close.
  HttpConnection(int socket, SSL_CTX* tls);

  bool over_tls() const { return over_tls_; }

  // Sends what has been written, and returns whether a request starts to come within `patience`.
  bool AwaitRequest(std::chrono::milliseconds patience);

  // Reads fail after this many more bytes.
  void Allow(size_t bytes) { allowance_ = bytes; }

  bool HungUp() const;

  // Sends what has been written, and for a short while discards what still comes. A socket that is
  // closed with bytes unread is reset, and the caller may then never see the last reply.
  void Linger();

  bool is_readable() const override { return true; }
  bool is_writable() const override { return true; }
  ssize_t read(char* bytes, size_t size) override;
  ssize_t write(const char* bytes, size_t size) override;
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  socket_t socket() const override { return socket_; }

 private:
  bool Poll(int events, std::chrono::milliseconds patience) const;
  bool Flush();

  int socket_;
  bool over_tls_;
  size_t allowance_ = 0;
  std::unique_ptr<BIO, decltype(&BIO_free_all)> stream_;
};

}  // namespace wend
