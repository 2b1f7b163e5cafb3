#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "wend/client.h"

// The commands of `wend`. Each prints its result to standard output. arguments.cc describes the
// arguments.
namespace wend::cli {

using client::Client;
using client::Position;

struct LoadArgs {
  std::string file;
  v1::CreateWorldRequest request;  // All but its files.
  bool json = false;
};
absl::Status Load(const Client& client, LoadArgs args);

struct WorldsArgs {
  std::string prefix;
  bool json = false;
};
absl::Status ListWorlds(const Client& client, const WorldsArgs& args);
absl::Status CopyWorld(const Client& client, const std::string& source, const std::string& name);
absl::Status DeleteWorld(const Client& client, const std::string& name);

struct PathArgs {
  std::string world;
  v1::PathQuery query;
  bool smooth = false;
  bool json = false;
};
// Fails unless there is a path, whole or partial.
absl::Status ShowPath(const Client& client, const PathArgs& args);

struct FormationArgs {
  std::string world;
  v1::Mover mover;
  v1::FormationQuery query;
  bool json = false;
};
absl::Status ShowFormation(const Client& client, const FormationArgs& args);

struct BenchArgs {
  std::string world;
  std::string scenario_file;
  v1::Mover mover;
  int pairs = 100'000;
  int batch = 100;
  uint32_t seed = 1;
  bool smooth = false;
  bool json = false;
};
// Fails if a length is not the scenario's.
absl::Status Bench(const Client& client, const BenchArgs& args);

}  // namespace wend::cli
