#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "agents/occupants.h"
#include "routing/navigator.h"
#include "tactics/bookings.h"
#include "worlds/mover.h"
#include "worlds/world.h"

namespace wend {

// What is chosen when a world is made, and no tick changes.
struct WorldSettings {
  std::map<std::string, Mover> movers;
  // The world is deleted once it has gone unused for this long. Zero: never.
  std::chrono::duration<double> lease{0};
  bool repeatable = false;
  bool read_only = false;

  Navigator::Options NavigatorOptions() const {
    Navigator::Options options = {.repeatable = repeatable};
    for (const auto& [name, mover] : movers) options.declared_movers.push_back(mover);
    return options;
  }
};

// One version of a named world. Holding it pins that version, whatever happens to the world.
struct Snapshot {
  uint64_t version = 0;
  std::shared_ptr<const Navigator> navigator;
  std::shared_ptr<const WorldSettings> settings;
  // These two change without a new version.
  Bookings bookings;
  std::shared_ptr<const Occupants> occupants;  // Null for none.

  const World& world() const { return navigator->world(); }
};

}  // namespace wend
