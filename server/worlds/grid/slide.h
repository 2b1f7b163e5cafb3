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
    const double per_row = 1 / std::max(std::abs(step_.y), 1e-9);
    const int first = CellIndex(from_.y - way * reach);
    // The share at which the square enters each row, and the span of x that it covers there.
    double enters = ((way > 0 ? first - from_.y : from_.y - first - 1) - reach) * per_row;
    const double across = (1 + 2 * reach + 1e-8) * per_row * step_.x;
    const double least = std::min(from_.x, from_.x + step_.x) - reach + kPositive;
    const double most = std::max(from_.x, from_.x + step_.x) + reach + kPositive;
    const double left = from_.x + std::min(across, 0.) - reach + kPositive;
    const double right = from_.x + std::max(across, 0.) + reach + kPositive;
    double stop = kInfinity;
    for (int y = first; y != last + way && enters <= stop; y += way, enters += per_row) {
      const Run run = {
          static_cast<int>(std::clamp(left + step_.x * enters, least, most)) - kPositive,
          static_cast<int>(std::clamp(right + step_.x * enters, least, most)) - kPositive};
      const uint64_t walls = ~words_(TileOf(run.first), y) >> InTile(run.first);
      const int clear = std::min(std::countr_zero(walls), kTileSide - InTile(run.first));
      if (clear <= run.last - run.first) stop = std::min(stop, StopInRow(run, y));
    }
    return stop;
  }

 private:
  // Added to a coordinate so that cutting off its fraction rounds it down.
  static constexpr int kPositive = 1 << 17;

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
