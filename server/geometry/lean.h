#pragma once

#include <cmath>

namespace wend {

// A lean says how a straight line leaves a corner. Its sign is the way round the corner, and its
// size is how far the line is from hugging the wall, up to 1. A cheapest path that passes a corner
// is taut there: its two lines have leans of opposite signs whose sizes add up to 1 at most. A lean
// of zero says nothing, and goes with any other.

// What rounding may add to the sum.
inline constexpr float kLeanSlack = 0.01F;

inline bool MayFollow(float arrival, float leaving) {
  return arrival * leaving == 0 ||
         (arrival * leaving < 0 && std::abs(arrival) + std::abs(leaving) <= 1 + kLeanSlack);
}

}  // namespace wend
