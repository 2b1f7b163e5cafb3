#pragma once

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <numbers>

#include "geometry/angle.h"
#include "geometry/point.h"

// Who makes way for whom. Of two turns, or two ranks, the lower goes first.
namespace wend {

// When agents set off, to a few seconds, and then which way they are bound, in 256ths of a circle.
// Where two streams meet, all of one then go before any of the other. If they took turns one at a
// time, each would have to push through the whole queue on the far side.
using Turn = uint32_t;
inline constexpr Turn kNoTurn = std::numeric_limits<Turn>::max();
inline constexpr int kDirectionBits = 8;

inline Turn TurnOf(double clock, Point way) {
  constexpr double kSecondsTogether = 4;
  const auto direction =
      static_cast<uint8_t>(std::lround(AngleBetween({1, 0}, way) * 128 / std::numbers::pi));
  return static_cast<Turn>(static_cast<uint64_t>(clock / kSecondsTogether)) << kDirectionBits |
         direction;
}

// Whether the two set off together, and are bound within a quarter circle of each other.
inline bool IsOneStream(Turn one, Turn other) {
  return one >> kDirectionBits == other >> kDirectionBits &&
         std::abs(static_cast<int8_t>(one - other)) < 64;
}

// A turn, then an agent's index, and then how many agents the rank has been passed on through.
using Rank = uint64_t;
inline constexpr Rank kLastRank = std::numeric_limits<Rank>::max();
inline constexpr int kPassedOnBits = 3;

inline Rank RankOf(Turn turn, uint32_t index) {
  constexpr int kIndexBits = 28;
  return (Rank{turn} << kIndexBits | index) << kPassedOnBits;
}

}  // namespace wend
