// The `wend` command: it connects to a server, and runs what the arguments chose.
#include <cstdio>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "cli/arguments.h"
#include "cli/text.h"
#include "formats/disk.h"

namespace wend::cli {
namespace {

absl::StatusOr<Client> ConnectTo(const ServerArgs& args) {
  client::Options options = args.options;
  client::TlsOptions tls;
  for (const auto& [path, text] :
       {std::pair{args.token_file, &options.token}, std::pair{args.tls_ca, &tls.root_certificates},
        std::pair{args.tls_cert, &tls.certificate_chain},
        std::pair{args.tls_key, &tls.private_key}}) {
    if (path.empty()) continue;
    absl::StatusOr<std::string> content = ReadLocalFile(path);
    if (!content.ok()) return content.status();
    *text = *std::move(content);
  }
  absl::StripAsciiWhitespace(&options.token);
  if (args.tls || !args.tls_ca.empty() || !args.tls_cert.empty()) options.tls = tls;
  options.timeout = std::chrono::ceil<std::chrono::milliseconds>(Seconds(args.timeout_seconds));
  options.retry_for = std::chrono::seconds(1);
  return Client::Connect(options);
}

int Fail(const absl::Status& status, const ServerArgs& server) {
  std::fflush(stdout);
  absl::FPrintF(stderr, "wend: %s\n", status.message());
  if (absl::IsUnavailable(status)) {
    absl::FPrintF(stderr, "Is wend-server running at %s? --server names another address.\n",
                  server.options.address);
  } else if (absl::IsUnauthenticated(status)) {
    absl::FPrintF(stderr, "Give the server's token with --token_file, or in WEND_TOKEN.\n");
  } else if (absl::IsDeadlineExceeded(status)) {
    absl::FPrintF(stderr, "--timeout waits longer.\n");
  }
  return 1;
}

int Main(int argc, char** argv) {
  Arguments args;
  if (const std::optional<int> status = ParseArguments(argc, argv, args)) return *status;
  const absl::StatusOr<Client> client = ConnectTo(args.server);
  const absl::Status status = client.ok() ? args.chosen(*client) : client.status();
  return status.ok() ? 0 : Fail(status, args.server);
}

}  // namespace
}  // namespace wend::cli

int main(int argc, char** argv) { return wend::cli::Main(argc, argv); }
