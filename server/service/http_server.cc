#include "service/http_server.h"

#include <string>
#include <utility>

#include "absl/strings/str_cat.h"
#include "service/http/origin.h"
#include "viewer/files.h"

namespace wend {
namespace {

// No other site may embed a reply or guess at its type, and the viewer may neither load from
// elsewhere nor turn text into markup.
HttpReply Confined(HttpReply reply) {
  reply.headers.insert(
      reply.headers.end(),
      {{"Cache-Control", "no-store"},
       {"Content-Security-Policy",
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"},
       {"Cross-Origin-Opener-Policy", "same-origin"},
       {"Cross-Origin-Resource-Policy", "same-origin"},
       {"X-Content-Type-Options", "nosniff"}});
  return reply;
}

}  // namespace

absl::StatusOr<std::unique_ptr<HttpServer>> HttpServer::Start(const Address& listen,
                                                              const AccessOptions& options,
                                                              Access access, Backend& backend,
                                                              Dispatcher& dispatcher) {
  std::unique_ptr<HttpServer> http(
      new HttpServer(listen, options, std::move(access), backend, dispatcher));
  auto listener = HttpListener::Start(
      {listen.host, listen.port, options.tls_cert, options.tls_key, options.tls_client_ca},
      [&server = *http](HttpRequest& request) { return Confined(server.Route(request)); });
  if (!listener.ok()) {
    return absl::Status(listener.status().code(),
                        absl::StrCat("cannot listen on ", listen.ToString(),
                                     " (--http_listen): ", listener.status().message()));
  }
  http->listener_ = *std::move(listener);
  return http;
}

HttpServer::HttpServer(const Address& listen, const AccessOptions& options, Access access,
                       Backend& backend, Dispatcher& dispatcher)
    : on_loopback_(listen.IsLoopback()),
      has_tls_(!options.tls_cert.empty()),
      access_(std::move(access)),
      metrics_(backend.metrics),
      calls_(backend, dispatcher, access_) {}

HttpReply HttpServer::Route(HttpRequest& request) {
  const std::string& path = request.path();
  if (path == "/healthz") return {.body = "ok\n"};
  if (path == "/readyz") {
    return ready_ ? HttpReply{.body = "ready\n"} : HttpReply{.status = 503, .body = "not ready\n"};
  }
  // The viewer's files hold no secret, and a link on any site may lead to them.
  const PageFile* file = FindPageFile(path);
  if (const absl::Status status = CheckSender(request); !status.ok() && file == nullptr) {
    return RefusalReply(status);
  }
  if (path == "/metrics") {
    return {.content_type = "text/plain; version=0.0.4; charset=utf-8", .body = metrics_.Scrape()};
  }
  if (has_tls_ && !request.over_tls()) {
    return RefusalReply(absl::PermissionDeniedError("this server has TLS: use https on this port"));
  }
  if (file != nullptr) {
    return {.content_type = std::string(file->content_type()), .body = std::string(file->content)};
  }
  if (!ready_) {
    return RefusalReply(absl::UnavailableError(
        "the server is starting, stopping or cut off from its store: try again"));
  }
  return calls_.Answer(request);
}

absl::Status HttpServer::CheckSender(const HttpRequest& request) const {
  if (absl::Status status = CheckOrigin(request); !status.ok()) return status;
  // Where a call needs the token, a page that has rebound its name gains nothing.
  if (!access_.open() && request.path().starts_with(kCallsPath)) return absl::OkStatus();
  return CheckHost(request, on_loopback_);
}

}  // namespace wend
