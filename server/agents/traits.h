#pragma once

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "agents/commands.h"
#include "agents/mover_table.h"

namespace wend {

// What an agent is like. TraitChanges says what each field means.
struct Traits {
  std::shared_ptr<const SharedMover> mover;
  double speed = 1;
  double acceleration = 0;
  double height = 2;
  double sight_range = 0;
  double hearing_range = 0;
  double attack_range = 0;
  double search_seconds = 3;
  uint32_t team = 0;

  // These traits with `changes` made, or an error that names the field at fault.
  absl::StatusOr<Traits> With(const TraitChanges& changes, MoverTable& movers) const;
};

}  // namespace wend
