#include "service/flags.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"

namespace wend {
namespace {

// Declares flags in groups, each with its variable in the environment.
class FlagTable {
 public:
  explicit FlagTable(CLI::App& app) : app_(app) {}

  void Group(const std::string& heading) { app_.option_defaults()->group(heading); }

  CLI::Option* Text(const std::string& name, std::string& value, const std::string& help) {
    return Bind(name, app_.add_option("--" + name, value, help)->capture_default_str());
  }

  CLI::Option* Path(const std::string& name, std::filesystem::path& value,
                    const std::string& help) {
    const auto set = [&value](const std::string& text) { value = text; };
    return Bind(name, app_.add_option_function<std::string>("--" + name, set, help)
                          ->type_name("PATH")
                          ->default_str(value.string()));
  }

  void Count(const std::string& name, size_t& value, const std::string& help, int64_t least = 1,
             int64_t most = int64_t{1} << 32) {
    Bind(name, app_.add_option("--" + name, value, help))
        ->type_name("N")
        ->capture_default_str()
        ->check(CLI::Range(least, most).description(""));
  }

  CLI::Option* Switch(const std::string& name, bool& value, const std::string& help) {
    return Bind(name, app_.add_flag("--" + name, value, help));
  }

  // `choices` are in the order of the enum, whose first value is the default.
  template <typename Enum>
  void Choice(const std::string& name, Enum& value, const std::vector<std::string>& choices,
              const std::string& help) {
    const auto set = [&value, choices](const std::string& text) {
      value = static_cast<Enum>(std::ranges::find(choices, text) - choices.begin());
    };
    Bind(name, app_.add_option_function<std::string>("--" + name, set, help))
        ->default_str(choices.front())
        ->check(CLI::IsMember(choices));
  }

 private:
  static CLI::Option* Bind(const std::string& name, CLI::Option* option) {
    return option->envname("WEND_" + absl::AsciiStrToUpper(name));
  }

  CLI::App& app_;
};

// As the XDG Base Directory Specification has it, where a relative path does not count.
std::filesystem::path DefaultStateDir() {
  const auto absolute = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value != nullptr && value[0] == '/' ? value : "");
  };
  if (const auto state = absolute("XDG_STATE_HOME"); !state.empty()) return state / "wend";
  return absolute("HOME") / ".local/state/wend";
}

void DeclareNetwork(FlagTable& flags, ServerOptions& options) {
  AccessOptions& access = options.access;
  flags.Group("Network and access");
  flags.Text("listen", options.listen, "HOST:PORT for gRPC. Off loopback, calls need a token");
  flags.Text("http_listen", options.http_listen,
             "HOST:PORT for HTTP: calls, the viewer, metrics and probes; or none");
  auto* token = flags.Text("token", access.token, "The bearer token that calls must carry");
  flags.Path("token_file", access.token_file, "A file that holds the token")->excludes(token);
  flags.Switch("no_auth", access.no_auth, "Need no token, whatever the address");
  auto* cert = flags.Path("tls_cert", access.tls_cert, "Serve calls over TLS with this PEM chain");
  auto* key = flags.Path("tls_key", access.tls_key, "The chain's private key, in PEM");
  flags.Path("tls_client_ca", access.tls_client_ca, "Callers need a certificate that these signed")
      ->needs(cert);
  cert->needs(key);
  key->needs(cert);
}

void DeclareWork(FlagTable& flags, ServerOptions& options) {
  flags.Group("Worlds and work");
  flags.Path("worlds_dir", options.worlds_dir, "Serve the maps here as read-only templates");
  flags.Text("store", options.store,
             "Where worlds outlive the process: sqlite, none or redis://...");
  flags.Path("state_dir", options.state_dir, "For the store, and a token that the server makes");
  flags.Count("threads", options.threads, "Threads that answer queries", 1, 4096);
  flags.Count("route_cache_mb", options.route_cache_mb, "Memory for cached routes; 0 is off", 0);
  flags.Count("index_memory_mb", options.index_memory_mb, "Memory for indexes; 0 is off", 0);
  flags.Count("drain_seconds", options.drain_seconds, "How long calls may go on after SIGTERM", 0);

  flags.Group("Log");
  flags.Choice("log_format", options.log_format, {"text", "json"}, "How events are written");
  flags.Choice("log_level", options.log_level, {"info", "warning", "error"}, "The least to log");
  flags.Count("slow_tick_ms", options.slow_tick_ms, "Log a tick that takes longer", 0);
}

void DeclareLimits(FlagTable& flags, ServerOptions& options) {
  constexpr int64_t kLargestMessageMb = 2047;  // Protobuf's own limit.
  Limits& limits = options.limits;
  flags.Group("Limits");
  flags.Count("max_worlds", limits.max_worlds, "Worlds, copies included");
  flags.Count("max_named_movers", limits.max_named_movers, "Named movers of a world");
  flags.Count("max_cells", limits.max_cells, "Cells of a grid, or columns of voxels in a bake");
  flags.Count("max_polygons", limits.max_polygons,
              "Polygons of a mesh; a level may have 8 times as many");
  flags.Count("max_batch", limits.max_batch, "Edits, queries and commands in a call");
  flags.Count("max_formation_units", limits.max_formation_units, "Units of a formation");
  flags.Count("max_agents", limits.max_agents, "Agents of a world");
  flags.Count("max_request_mb", limits.max_request_mb, "Size of a request", 1, kLargestMessageMb);
  flags.Count("max_unpacked_mb", limits.max_unpacked_mb, "Size that a map's files unpack to");
  flags.Count("max_reply_mb", limits.max_reply_mb, "Size of a reply", 1, kLargestMessageMb);
  flags.Count("max_queued_calls", options.max_queued_calls, "Calls running or waiting");
  flags.Count("max_queued_mb", options.max_queued_mb, "Size of the requests running or waiting");
  flags.Count("max_queue_ms", options.max_queue_ms, "How long a world's queue may take to clear");
  flags.Count("max_memory_mb", options.max_memory_mb, "Past this, worlds are not made or added to");
}

}  // namespace

std::optional<int> ParseFlags(int argc, const char* const* argv, ServerOptions& options) {
  CLI::App app("Wend: a pathfinding server for games.", "wend-server");
  app.set_version_flag("--version", "wend-server " WEND_VERSION);
  options.state_dir = DefaultStateDir();
  FlagTable flags(app);
  DeclareNetwork(flags, options);
  DeclareWork(flags, options);
  DeclareLimits(flags, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    constexpr int kUsageError = 2;
    return app.exit(error) == 0 ? 0 : kUsageError;
  }
  return std::nullopt;
}

}  // namespace wend
