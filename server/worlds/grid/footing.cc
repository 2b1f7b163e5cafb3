#include "worlds/grid/footing.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

namespace wend {

int BodySpan(const Body& body, const GridFrame& frame) {
  const double span = std::ceil(2 * (body.radius / frame.cell_size - kTouch));
  return static_cast<int>(std::clamp(span, 1., kLongestGridSide + 1.));
}

Footing::Footing(std::shared_ptr<const GridWorld> world, const Body& body, const Footing* previous)
    : world_(std::move(world)),
      tiling_(world_->tiling()),
      costs_(CostsOf(body, world_->areas())),
      avoids_(std::ranges::count(std::span(costs_).first(world_->areas().size()), kInfinity) > 1),
      span_(BodySpan(body, world_->frame())),
      margin_(std::min(body.radius / world_->frame().cell_size - (span_ - 1) / 2., .5)),
      frame_{world_->frame().ToWorld({(span_ - 1) / 2., (span_ - 1) / 2.}),
             world_->frame().cell_size},
      stale_tiles_(StaleSince(previous)),
      free_(tiling_.count(), previous != nullptr ? &previous->free_ : nullptr, stale_tiles_) {}

Footing::FreeTile::FreeTile(const TileBits& free) : rows(free) {
  bands.fill(~uint64_t{0});
  for (int row = 0; row < kTileSide; ++row) bands[row / kBandRows] &= rows[row];
}

std::vector<int> Footing::StaleSince(const Footing* previous) const {
  std::vector<int> stale;
  if (previous == nullptr) return stale;
  world_->ForEachChange(*previous->world_, [&](const CellBox& changed) {
    const CellBox felt = {changed.low - Cell{span_ + 1, span_ + 1}, changed.high + Cell{1, 1}};
    tiling_.ForEachTile(felt, [&](int tile) { stale.push_back(tile); });
  });
  std::ranges::sort(stale);
  stale.erase(std::ranges::unique(stale).begin(), stale.end());
  return stale;
}

TileBits Footing::Erode(int tile) const {
  const Cell first = tiling_.FirstCell(tile);
  TileBits free{};
  if (first.x + span_ > tiling_.width || first.y + span_ > tiling_.height) return free;
  free.fill(~uint64_t{0});
  for (int below = 0; below < kTileSide + span_ - 1; ++below) {
    const uint64_t word = ErodeRow(TileOf(first.x), first.y + below);
    if (word == ~uint64_t{0}) continue;
    for (int row = std::max(below - span_ + 1, 0); row <= std::min(below, kTileSide - 1); ++row) {
      free[row] &= word;
    }
    if (below >= kTileSide && free == TileBits{}) break;
  }
  return free;
}

// The cells that start a run of `span_` open ones.
uint64_t Footing::ErodeRow(int column, int y) const {
  const uint64_t open = OpenWord(column, y);
  if (span_ == 1) return open;
  uint64_t starts = 0;
  ForEachRun(open, [&](Run run) {
    for (int next = 1; run.last == next * kTileSide - 1 && run.last < kTileSide + span_; ++next) {
      run.last += std::countr_one(OpenWord(column + next, y));
    }
    starts |= BitsOf({run.first, run.last - span_ + 1});
  });
  return starts;
}

Window::Window(const Footing& footing, int tile) {
  const Cell first = footing.tiling().FirstCell(tile);
  const int column = TileOf(first.x);
  for (int y = -1; y <= kTileSide + 1; ++y) {
    rows_[y + 1] = footing.Word(column - 1, first.y + y) >> (kTileSide - 1) |
                   Row{footing.Word(column, first.y + y)} << 1 |
                   Row{footing.Word(column + 1, first.y + y) & 3} << (kTileSide + 1);
  }
}

Window::Row Window::BesideCorner(int y, Cell wall) const {
  const auto along = [&](int row) { return rows_[row + 1] >> (1 + wall.x); };
  const Row columns = (Row{1} << (kTileSide + 1)) - 1;
  return Free(y) & along(y) & Free(y + wall.y) & ~along(y + wall.y) & columns;
}

}  // namespace wend
