#pragma once

#include <optional>

#include "worlds/space.h"

namespace wend {

// The spot of `old` at which `end`, a spot of `now`, lies. Empty if there is none, and also where
// two walls touch at a corner, since one version cannot tell the other's sides apart.
inline std::optional<Spot> OldEnd(const Space& old, const Space& now, const Spot& end) {
  const std::optional<Spot> spot = old.Adopt(end);
  return spot && old.TwinsOf(*spot).empty() && now.TwinsOf(end).empty() ? spot : std::nullopt;
}

}  // namespace wend
