#pragma once

#include <array>
#include <cstdlib>

#include "geometry/lean.h"
#include "worlds/grid/cells.h"

namespace wend {

// The eight directions of steps, in order round.
inline constexpr std::array<Cell, 8> kHeadings = {
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

// Twice the heading of a hop that has one, or the odd number between the two that it mixes.
inline int SectorOf(Cell hop) {
  const int across = std::abs(hop.x);
  const int down = std::abs(hop.y);
  const int in_quadrant = Sign(down) + 2 + Sign(down - across) - Sign(across);
  const int in_half = hop.x >= 0 ? in_quadrant : 8 - in_quadrant;
  return hop.y >= 0 ? in_half : 16 - in_half;
}

inline Bearing BearingOfHop(Cell hop) {
  return hop == Cell{} ? kAnyBearing : static_cast<Bearing>(1 + SectorOf(hop));
}

// The bearings of the sectors from `first` to `last`, which may be up to a turn too low or high.
inline Bearings BearingsBetween(int first, int last) {
  const uint32_t run = ((2U << (last - first)) - 1) << (first + 16) % 16;
  return Bearings{(run | run >> 16) & 0xffff} << 1;
}

// The hops that go back on neither axis of `hop`.
inline Bearings BearingsNotAgainst(Cell hop) {
  const Cell way = {Sign(hop.x), Sign(hop.y)};
  const int reach = way.x != 0 && way.y != 0 ? 2 : 4;
  return BearingsBetween(SectorOf(way) - reach, SectorOf(way) + reach) | Bearings{1} << kAnyBearing;
}

// The hops that may follow one in `sector`, if the steps of each can be taken in any order. Two
// steps in a row have a shorter way unless they turn by an eighth at most, or are straight ones
// round a wall. is_wall(offset) tells of a cell beside the place where they meet.
template <typename IsWall>
Bearings BearingsAfterSector(int sector, const IsWall& is_wall) {
  const int straight = (sector + 1) / 4 * 4;  // The sector of its straight steps, if it has any.
  const auto limit = [&](int way) {
    const int turned = straight + 4 * way;
    const bool can_round = sector % 4 != 2 && (sector - straight) * way >= 0 &&
                           is_wall(kHeadings[(turned + 16) / 2 % 8] - kHeadings[straight / 2 % 8]);
    return can_round ? turned : sector + way * (2 - sector % 2);
  };
  return BearingsBetween(limit(-1), limit(1)) | Bearings{1} << kAnyBearing;
}

}  // namespace wend
