#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "geometry/point.h"
#include "worlds/grid/cells.h"
#include "worlds/grid/grid_frame.h"

namespace wend {

// A free cell within `touch` of a point in cell units, the later ones first. `words` is as for
// Slide.
template <typename Words>
std::optional<Cell> FreeCellTouched(const Words& words, Point cells, double touch) {
  for (const double down : {touch, -touch}) {
    for (const double across : {touch, -touch}) {
      const Cell cell = CellAt(cells + Point{across, down});
      if (BitAt(words(TileOf(cell.x), cell.y), InTile(cell.x))) return cell;
    }
  }
  return std::nullopt;
}

// Slides a square of half-width `margin`, at most half a cell, along a segment in cell units, and
// finds the first wall that it overlaps by more than `touch`. `Words` gives the free cells of a row
// as words(tile column, y), and none outside the map. Whole words are passed over at a time, and
// whole bands of rows if it also has Band(tile column, y).
template <typename Words>
class Slide {
 public:
  Slide(const Words& words, Point from, Point to, double margin, double touch)
      : words_(words), from_(from), step_(to - from), margin_(margin), touch_(touch) {}

  // The share of the way at which the square meets that wall, or infinity if there is none.
  double Stop() const {
    const double reach = margin_ > touch_ ? margin_ - touch_ : touch_;
    const int way = step_.y < 0 ? -1 : 1;
    const int last = CellIndex(from_.y + step_.y + way * reach);
    // A level line is in each of its rows all the way, as a nearly level one would be.
    const double per_row = 1 / std::max(std::abs(step_.y), 1e-9);
    const int first = CellIndex(from_.y - way * reach);
    // The share at which the square enters each row, and the span of x that it covers there.
    double enters = ((way > 0 ? first - from_.y : from_.y - first - 1) - reach) * per_row;
    const double across = (1 + 2 * reach + 1e-8) * per_row * step_.x;
    const double least = std::min(from_.x, from_.x + step_.x) - reach + kPositive;
    const double most = std::max(from_.x, from_.x + step_.x) + reach + kPositive;
    const double left = from_.x + std::min(across, 0.) - reach + kPositive;
    const double right = from_.x + std::max(across, 0.) + reach + kPositive;
    // The cells that it covers in some rows, the first entered at `enters`.
    const auto run_in = [&](int rows) {
      const double one = step_.x * enters;
      const double other = step_.x * (enters + (rows - 1) * per_row);
      return Run{
          static_cast<int>(std::clamp(left + std::min(one, other), least, most)) - kPositive,
          static_cast<int>(std::clamp(right + std::max(one, other), least, most)) - kPositive};
    };
    double stop = kInfinity;
    for (int y = first; way * y <= way * last && enters <= stop;) {
      const int in_band = y & (kBandRows - 1);
      int rows = std::min(way > 0 ? kBandRows - in_band : in_band + 1, way * (last - y) + 1);
      if constexpr (requires { words_.Band(0, 0); }) {
        if (AllFree(run_in(rows), [&](int column) { return words_.Band(column, y); })) {
          y += way * rows;
          enters += per_row * rows;
          continue;
        }
      }
      for (; rows > 0 && enters <= stop; --rows, y += way, enters += per_row) {
        const Run run = run_in(1);
        if (!AllFree(run, [&](int column) { return words_(column, y); }))
          stop = std::min(stop, StopInRow(run, y));
      }
    }
    return stop;
  }

 private:
  // Added to a coordinate so that cutting off its fraction rounds it down.
  static constexpr int kPositive = 1 << 17;

  template <typename Word>
  static bool AllFree(Run run, const Word& word) {
    uint64_t wanted = ~uint64_t{0} << InTile(run.first);
    int column = TileOf(run.first);
    for (; column < TileOf(run.last); ++column, wanted = ~uint64_t{0}) {
      if ((wanted & ~word(column)) != 0) return false;
    }
    return (wanted & ~word(column)) << (kTileSide - 1 - InTile(run.last)) == 0;
  }

  [[gnu::noinline]] double StopInRow(Run run, int y) const {
    const int way = step_.x < 0 ? -1 : 1;
    const int last = TileOf(way > 0 ? run.last : run.first);
    for (int column = TileOf(way > 0 ? run.first : run.last);; column += way) {
      for (uint64_t walls = ~words_(column, y) & BitsOf(run, column); walls != 0;) {
        const int bit = way > 0 ? std::countr_zero(walls) : kTileSide - 1 - std::countl_zero(walls);
        walls ^= uint64_t{1} << bit;
        const double stop = StopAt({column * kTileSide + bit, y});
        if (stop < kInfinity) return stop;
      }
      if (column == last) return kInfinity;
    }
  }

  double StopAt(Cell wall) const {
    if (Enters(wall, margin_ - touch_) < kInfinity) return Enters(wall, margin_);
    return margin_ > touch_ ? kInfinity : PassesBeside(wall);
  }

  // Where the segment enters the inside of `cell` grown by `growth`.
  double Enters(Cell cell, double growth) const {
    double enters = 0;
    double leaves = 1;
    const auto clip = [&](double low, double step) {
      const double high = low + 1 + 2 * growth;
      if (step == 0) {
        if (low >= 0 || high <= 0) leaves = 0;
        return;
      }
      enters = std::max(enters, (step > 0 ? low : high) / step);
      leaves = std::min(leaves, (step > 0 ? high : low) / step);
    };
    clip(cell.x - growth - from_.x, step_.x);
    clip(cell.y - growth - from_.y, step_.y);
    return enters < leaves ? enters : kInfinity;
  }

  // A point could slip between two walls that touch, along an edge or at a corner, without entering
  // either. It would have to cross the line between their centres.
  double PassesBeside(Cell wall) const {
    const Point centre = Point{wall.x + .5, wall.y + .5} - from_;
    double stop = kInfinity;
    for (int dy = -1; dy <= 1; ++dy) {
      for (int dx = -1; dx <= 1; ++dx) {
        const Point across = {1. * dx, 1. * dy};
        if (Cross(step_, centre) * Cross(step_, centre + across) >= 0) continue;
        if (BitAt(words_(TileOf(wall.x + dx), wall.y + dy), InTile(wall.x + dx))) continue;
        const double share = Cross(centre, across) / Cross(step_, across);
        if (share > 0 && share < 1) stop = std::min(stop, share);
      }
    }
    return stop;
  }

  const Words& words_;
  Point from_;
  Point step_;
  double margin_;
  double touch_;
};

}  // namespace wend
