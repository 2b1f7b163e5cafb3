#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "engine/snapshot.h"
#include "worlds/mover.h"
#include "worlds/world.h"

namespace wend {

inline constexpr size_t kLongestWorldName = 255;

// How to make a named world. WorldSettings says what the options mean.
struct WorldPlan {
  std::string name;
  bool replace = false;  // If the name is taken, become that world's next version.

  std::shared_ptr<const World> world;
  std::string copy_of;                       // Used if `world` is null.
  std::shared_ptr<const Snapshot> original;  // Stands in for a `copy_of` that is not in the engine.
  std::string source_record;  // Where `world` or `original` came from, in the journal's terms.

  std::map<std::string, Mover> movers;  // A copy adds these to its source's.
  std::optional<bool> repeatable;       // Unset: false, or as the source of a copy.
  std::chrono::duration<double> lease{0};
  bool read_only = false;
};

}  // namespace wend
