#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace wend {

// A lean says how a straight line leaves a corner. Its sign is the way round the corner, and its
// size is how far the line is from hugging the wall, up to 1. A cheapest path that passes a corner
// is taut there: its two lines have leans of opposite signs whose sizes add up to 1 at most. A lean
// of zero says nothing, and goes with any other.

// What rounding may add to the sum.
inline constexpr float kLeanSlack = 0.01F;

// One of 64 classes of the ways to leave a node, and a set of them.
using Bearing = uint8_t;
using Bearings = uint64_t;
inline constexpr Bearing kAnyBearing = 0;  // It is in every set.
inline constexpr Bearings kAllBearings = ~Bearings{0};

inline bool Has(Bearings set, Bearing bearing) { return (set >> bearing & 1) != 0; }

// Leans make 31 bearings on each side.
inline Bearing BearingOfLean(float lean) {
  constexpr int kEachSide = 31;
  if (lean == 0) return kAnyBearing;
  const int size = std::min(static_cast<int>(std::abs(lean) * kEachSide), kEachSide - 1);
  return static_cast<Bearing>(1 + size + (lean > 0 ? kEachSide : 0));
}

// The bearings that may follow a line with this lean.
inline Bearings BearingsAfterLean(float lean) {
  if (lean == 0) return kAllBearings;
  const Bearing first = BearingOfLean(std::copysign(1e-6F, -lean));
  const Bearing last = BearingOfLean(std::copysign(1 + kLeanSlack - std::abs(lean), -lean));
  return ((Bearings{2} << last) - (Bearings{1} << first)) | Bearings{1} << kAnyBearing;
}

}  // namespace wend
