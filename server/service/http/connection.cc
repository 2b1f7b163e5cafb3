#include "service/http/connection.h"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>

namespace wend {
namespace {

using std::chrono::milliseconds;

constexpr size_t kLongestTransfer = size_t{1} << 20;

bool StartsHandshake(int socket) {
  unsigned char first = 0;
  return recv(socket, &first, 1, MSG_PEEK) == 1 && first == SSL3_RT_HANDSHAKE;
}

BIO* OpenStream(int socket, SSL_CTX* tls) {
  constexpr int kBufferBytes = 1 << 16;
  BIO* stream = BIO_new_socket(socket, BIO_NOCLOSE);
  if (tls != nullptr) stream = BIO_push(BIO_new_ssl(tls, /*client=*/0), stream);
  stream = BIO_push(BIO_new(BIO_f_buffer()), stream);
  BIO_set_buffer_size(stream, kBufferBytes);
  return stream;
}

}  // namespace

HttpConnection::HttpConnection(int socket, SSL_CTX* tls)
    : socket_(socket),
      over_tls_(tls != nullptr && StartsHandshake(socket)),
      stream_(OpenStream(socket, over_tls_ ? tls : nullptr), BIO_free_all) {}

bool HttpConnection::AwaitRequest(milliseconds patience) {
  return Flush() && (BIO_pending(stream_.get()) > 0 || Poll(POLLIN, patience));
}

bool HttpConnection::HungUp() const { return Poll(POLLRDHUP, milliseconds(0)); }

void HttpConnection::Linger() {
  if (!Flush()) return;
  if (over_tls_) BIO_ssl_shutdown(stream_.get());
  shutdown(socket_, SHUT_WR);
  const auto end = std::chrono::steady_clock::now() + std::chrono::seconds(5);
  std::array<char, 1 << 14> discarded;
  while (std::chrono::steady_clock::now() < end && Poll(POLLIN, milliseconds(1000))) {
    if (recv(socket_, discarded.data(), discarded.size(), 0) <= 0) return;
  }
}

ssize_t HttpConnection::read(char* bytes, size_t size) {
  // The caller may be waiting for "100 Continue".
  if (allowance_ == 0 || (BIO_wpending(stream_.get()) > 0 && !Flush())) return -1;
  const int count = BIO_read(stream_.get(), bytes,
                             static_cast<int>(std::min({size, allowance_, kLongestTransfer})));
  allowance_ -= std::max(count, 0);
  return count;
}

ssize_t HttpConnection::write(const char* bytes, size_t size) {
  const int count =
      BIO_write(stream_.get(), bytes, static_cast<int>(std::min(size, kLongestTransfer)));
  return count > 0 ? count : -1;
}

bool HttpConnection::Poll(int events, milliseconds patience) const {
  pollfd watched = {.fd = socket_, .events = static_cast<int16_t>(events)};
  return poll(&watched, 1, static_cast<int>(patience.count())) > 0;
}

bool HttpConnection::Flush() { return BIO_flush(stream_.get()) > 0; }

}  // namespace wend
