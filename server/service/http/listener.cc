#include "service/http/listener.h"

#include <httplib.h>
#include <sys/socket.h>

#include <atomic>
#include <chrono>
#include <limits>
#include <mutex>
#include <optional>
#include <set>
#include <thread>
#include <utility>

#include "runtime/thread_pool.h"
#include "service/http/connection.h"
#include "service/http/request.h"

namespace wend {
namespace {

using TlsContext = std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)>;

constexpr size_t kMostConnections = 1024;
constexpr size_t kLongestHead = size_t{64} << 10;
constexpr std::chrono::seconds kLongestIdle(75);
constexpr std::chrono::seconds kLongestStall(10);  // Within a request or a reply.

// Null if the files do not load.
TlsContext LoadTls(const HttpListener::Options& options) {
  TlsContext tls(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX_set_min_proto_version(tls.get(), TLS1_2_VERSION);
  bool loaded =
      SSL_CTX_use_certificate_chain_file(tls.get(), options.tls_cert.c_str()) == 1 &&
      SSL_CTX_use_PrivateKey_file(tls.get(), options.tls_key.c_str(), SSL_FILETYPE_PEM) == 1 &&
      SSL_CTX_check_private_key(tls.get()) == 1;
  if (loaded && !options.tls_client_ca.empty()) {
    SSL_CTX_set_verify(tls.get(), SSL_VERIFY_PEER | SSL_VERIFY_FAIL_IF_NO_PEER_CERT, nullptr);
    const unsigned char context = 0;  // Without one, a caller that resumes a session is refused.
    SSL_CTX_set_session_id_context(tls.get(), &context, 1);
    loaded = SSL_CTX_load_verify_file(tls.get(), options.tls_client_ca.c_str()) == 1;
  }
  if (!loaded) tls.reset();
  return tls;
}

// httplib's own pool is of a fixed size, so a few idle connections would shut out the probes.
class ThreadEach final : public httplib::TaskQueue {
 public:
  void enqueue(std::function<void()> task) override { threads_->Run(std::move(task)); }
  void shutdown() override { threads_.reset(); }

 private:
  std::optional<ThreadPool> threads_{std::in_place, 2};
};

// httplib parses and writes messages, and this runs the loop of each connection in its place.
// httplib's loop would take a body that was refused unread for the next request, which lets a page
// of any origin smuggle a call in a form post.
class RunningListener final : public HttpListener, private httplib::Server {
 public:
  RunningListener(TlsContext tls, HttpListener::Handler handler)
      : tls_(std::move(tls)), handler_(std::move(handler)) {
    new_task_queue = [] { return new ThreadEach; };
    // The library's default is SO_REUSEPORT, with which a second server would share the port.
    set_socket_options([](int socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
    });
    set_tcp_nodelay(true);
    set_read_timeout(kLongestStall);
    set_write_timeout(kLongestStall);
    set_keep_alive_timeout(kLongestIdle.count());
    set_keep_alive_max_count(std::numeric_limits<int>::max());
    set_pre_routing_handler([this](const httplib::Request& head, httplib::Response& response) {
      if (head.method == "POST") return HandlerResponse::Unhandled;
      Answer(head, nullptr, response);
      return HandlerResponse::Handled;
    });
    Post(".*", [this](const httplib::Request& head, httplib::Response& response,
                      const httplib::ContentReader& body) { Answer(head, &body, response); });
  }

  ~RunningListener() override {
    stop();
    {
      const std::lock_guard lock(mutex_);
      stopping_ = true;
      for (const int socket : sockets_) ::shutdown(socket, SHUT_RD);
    }
    if (acceptor_.joinable()) acceptor_.join();
  }

  bool Listen(const std::string& host, int port) {
    port_ = port == 0 ? bind_to_any_port(host) : (bind_to_port(host, port) ? port : 0);
    if (port_ <= 0) return false;
    ::listen(svr_sock_, SOMAXCONN);  // The library's backlog is 5.
    acceptor_ = std::thread([this] { listen_after_bind(); });
    while (!is_running()) std::this_thread::yield();  // Until then, stop() would be lost.
    return true;
  }

  int port() const override { return port_; }

 private:
  // What the loop and the handlers share, since httplib passes nothing from one to the other.
  struct Turn {
    HttpConnection* connection;
    bool reusable;
  };
  static inline thread_local Turn turn = {};

  bool process_and_close_socket(socket_t socket) override {
    if (Admit(socket)) Converse(socket);
    const std::lock_guard lock(mutex_);
    sockets_.erase(socket);
    return close(socket) == 0;
  }

  bool Admit(int socket) {
    const std::lock_guard lock(mutex_);
    return !stopping_ && sockets_.size() < kMostConnections && sockets_.insert(socket).second;
  }

  void Converse(int socket) {
    // httplib would cut replies into ranges, and compress them far more slowly than they are sent.
    const auto simplify = [](httplib::Request& head) {
      head.ranges.clear();
      head.headers.erase("Accept-Encoding");
    };
    HttpConnection connection(socket, tls_.get());
    bool closed = false;
    while (!closed && !stopping_ && connection.AwaitRequest(kLongestIdle)) {
      turn = {.connection = &connection, .reusable = false};
      connection.Allow(kLongestHead);
      if (!process_request(connection, false, closed, simplify) || !turn.reusable) break;
    }
    turn = {};
    connection.Linger();
  }

  void Answer(const httplib::Request& head, const httplib::ContentReader* body,
              httplib::Response& response) const {
    ParsedRequest request(head, body, *turn.connection);
    HttpReply reply = handler_(request);
    turn.reusable = request.consumed();
    response.status = reply.status;
    response.body = std::move(reply.body);
    response.headers.insert(reply.headers.begin(), reply.headers.end());
    response.set_header("Content-Type", reply.content_type);
    if (!turn.reusable) response.set_header("Connection", "close");
  }

  const TlsContext tls_;  // Null with no certificate.
  const HttpListener::Handler handler_;
  int port_ = 0;
  std::thread acceptor_;
  std::mutex mutex_;
  std::atomic<bool> stopping_ = false;
  std::set<int> sockets_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<HttpListener>> HttpListener::Start(const Options& options,
                                                                  Handler handler) {
  TlsContext tls(nullptr, SSL_CTX_free);
  if (!options.tls_cert.empty()) {
    tls = LoadTls(options);
    if (tls == nullptr) {
      return absl::InvalidArgumentError("the --tls files are not a readable, matching set in PEM");
    }
  }
  auto listener = std::make_unique<RunningListener>(std::move(tls), std::move(handler));
  if (listener->Listen(options.host, options.port)) return listener;
  return absl::UnavailableError("the port is taken or not this machine's");
}

}  // namespace wend
