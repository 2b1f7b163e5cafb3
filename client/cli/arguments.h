#pragma once

#include <functional>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "cli/commands.h"

namespace wend::cli {

using Action = std::function<absl::Status(const Client&)>;

struct ServerArgs {
  client::Options options;
  std::string token_file;
  bool tls = false;
  std::string tls_ca;
  std::string tls_cert;
  std::string tls_key;
  double timeout_seconds = 600;
};

// What the user typed. `chosen` refers to the other members, so this must stay where it is.
struct Arguments {
  Action chosen;
  ServerArgs server;
  LoadArgs load;
  WorldsArgs worlds;
  std::string source;  // Of `copy`.
  std::string name;    // Of `copy` and `delete`.
  PathArgs path;
  FormationArgs formation;
  BenchArgs bench;
};

// Returns an exit status if there is nothing to run, having printed the help or the mistake.
std::optional<int> ParseArguments(int argc, const char* const* argv, Arguments& args);

}  // namespace wend::cli
