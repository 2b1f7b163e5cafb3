#pragma once

#include <algorithm>
#include <bit>
#include <cmath>

#include "geometry/point.h"
#include "worlds/grid/cells.h"
#include "worlds/grid/grid_frame.h"

namespace wend {

// Slides a square of half-width `margin`, at most half a cell, along a segment in cell units, and
// finds the first wall that it overlaps by more than `touch`. `Words` gives the free cells of a row
// as words(tile column, y), and none outside the map. Whole words are passed over at a time.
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
    const double per_row = 1 / std::max(std::abs(step_.y), 1e-100);
    double stop = kInfinity;
    for (int y = CellIndex(from_.y - way * reach); y != last + way; y += way) {
      const double near_edge = way > 0 ? y - from_.y : from_.y - y - 1;
      const double enters = std::clamp((near_edge - reach) * per_row, 0., 1.);
      if (enters > stop) break;
      const double leaves = std::clamp((near_edge + 1 + reach) * per_row, 0., 1.);
      const double one = from_.x + step_.x * enters;
      const double other = from_.x + step_.x * leaves;
      const Run run = {CellIndex(std::min(one, other) - reach),
                       CellIndex(std::max(one, other) + reach)};
      stop = std::min(stop, StopInRow(run, y));
    }
    return stop;
  }

 private:
  double StopInRow(Run run, int y) const {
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
        if (share > 0 && share < 1) stop = std::min({stop, share, Enters(wall, touch_)});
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
