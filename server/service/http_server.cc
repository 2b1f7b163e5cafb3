#include "service/http_server.h"

#include <httplib.h>

#include "absl/strings/str_cat.h"

namespace wend {

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(const Address& listen,
                                                              Metrics& metrics) {
  std::unique_ptr<HttpServer> http(new HttpServer(metrics));
  httplib::Server& server = *http->server_;
  if (listen.port == 0) {
    http->port_ = server.bind_to_any_port(listen.host);
  } else if (server.bind_to_port(listen.host, listen.port)) {
    http->port_ = listen.port;
  }
  if (http->port_ <= 0) {
    return absl::UnavailableError(
        absl::StrCat("cannot listen on ", listen.ToString(),
                     " (--http_listen): the port is taken or not this machine's"));
  }
  http->listener_ = std::thread([&server] { server.listen_after_bind(); });
  while (!server.is_running()) std::this_thread::yield();  // Until then, stop() would be lost.
  return http;
}

HttpServer::HttpServer(Metrics& metrics) : server_(std::make_unique<httplib::Server>()) {
  // The library's default is SO_REUSEPORT, with which a second server would share the port.
  server_->set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof(on));
  });
  server_->set_tcp_nodelay(true);
  server_->set_keep_alive_timeout(1);  // An idle connection holds a thread, and delays the exit.
  server_->set_payload_max_length(0);

  server_->Get("/metrics", [&metrics](const httplib::Request&, httplib::Response& response) {
    response.set_content(metrics.Scrape(), "text/plain; version=0.0.4; charset=utf-8");
  });
  server_->Get("/healthz", [](const httplib::Request&, httplib::Response& response) {
    response.set_content("ok\n", "text/plain");
  });
  server_->Get("/readyz", [this](const httplib::Request&, httplib::Response& response) {
    const bool ready = ready_;
    response.status = ready ? 200 : 503;
    response.set_content(ready ? "ready\n" : "not ready\n", "text/plain");
  });
}

HttpServer::~HttpServer() {
  server_->stop();
  if (listener_.joinable()) listener_.join();
}

}  // namespace wend
