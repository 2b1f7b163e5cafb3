#include "service/http/origin.h"

#include <arpa/inet.h>

#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"

namespace wend {
namespace {

bool CanBeRebound(const std::string& host) {
  if (host.empty() || host.starts_with('[')) return false;
  const std::string name = absl::AsciiStrToLower(host.substr(0, host.find(':')));
  in_addr number;
  return name != "localhost" && inet_pton(AF_INET, name.c_str(), &number) != 1;
}

bool FromBrowser(const HttpRequest& request) {
  return !request.Header("Origin").empty() || !request.Header("Referer").empty() ||
         request.Header("User-Agent").starts_with("Mozilla/");
}

}  // namespace

absl::Status CheckOrigin(const HttpRequest& request) {
  const std::string site = request.Header("Sec-Fetch-Site");
  const std::string origin = request.Header("Origin");
  const std::string host = request.Header("Host");
  // The scheme is not compared, since a proxy may have ended TLS.
  const bool own = site.empty()
                       ? origin.empty() || absl::EqualsIgnoreCase(origin, "http://" + host) ||
                             absl::EqualsIgnoreCase(origin, "https://" + host)
                       : site == "same-origin" || site == "none";
  if (own) return absl::OkStatus();
  return absl::PermissionDeniedError("a page of another origin may not use this server");
}

absl::Status CheckHost(const HttpRequest& request, bool on_loopback) {
  if (request.over_tls() || !CanBeRebound(request.Header("Host")) ||
      !(on_loopback || FromBrowser(request))) {
    return absl::OkStatus();
  }
  return absl::PermissionDeniedError(
      "the Host header is a name that another site could own: use a numeric address or localhost, "
      "or TLS, or for calls a token");
}

}  // namespace wend
