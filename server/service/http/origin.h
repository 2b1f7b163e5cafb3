#pragma once

#include "absl/status/status.h"
#include "service/http/exchange.h"

// Keeps other sites' pages from using the browser of someone who can reach the server. Both give
// PERMISSION_DENIED. Programs other than browsers pass with no special header.
namespace wend {

// Refuses what a browser says that a page of another origin asked for. A browser sends Origin with
// every POST, and a page can neither forge nor remove it.
absl::Status CheckOrigin(const HttpRequest& request);

// Refuses DNS rebinding, in which a site points its own name at the server and so becomes its
// origin. Nobody can do that with a numeric address or `localhost`, or past a certificate. Any
// other name is refused `on_loopback`, where it has no honest use, and elsewhere when a browser
// sends it.
absl::Status CheckHost(const HttpRequest& request, bool on_loopback);

}  // namespace wend
