#include "worlds/grid/step_ties.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "absl/container/inlined_vector.h"
#include "worlds/grid/grid_space.h"
#include "worlds/grid/step_bearings.h"

namespace wend {
namespace {

using Turns = absl::InlinedVector<NodeId, 16>;

// The cells that can be reached from one cell by the two kinds of step that lead to another, which
// must not lie to its left.
class OneWayFlood {
 public:
  OneWayFlood(const Footing& footing, bool four_way, Cell from, Cell to)
      : footing_(footing),
        from_(from),
        to_(to),
        down_(to.y < from.y ? -1 : 1),
        first_column_(TileOf(from.x)),
        columns_(TileOf(to.x) - first_column_ + 1),
        goes_across_(four_way || to.x - from.x > std::abs(to.y - from.y)),
        goes_down_(four_way || to.x - from.x < std::abs(to.y - from.y)) {}

  // Returns whether it comes to the end.
  bool Run() {
    const int rows = std::abs(to_.y - from_.y) + 1;
    words_.resize(static_cast<size_t>(rows) * columns_);
    for (int row = 0; row < rows; ++row) {
      if (!FloodRow(row)) return false;
    }
    return Holds(&Word::reached, to_);
  }

  // The cells between the ends where a way turns, last first. It keeps straight on while it can.
  Turns Retrace() const {
    const Cell last_step = goes_across_ ? Cell{1, 0} : Cell{0, down_};
    const Cell other_step = goes_across_ && goes_down_ ? Cell{0, down_} : Cell{1, down_};
    Turns turns;
    Cell step = last_step;
    for (Cell cell = to_; cell != from_; cell = cell - step) {
      if (CameBy(cell, step)) continue;
      step = step == last_step ? other_step : last_step;
      if (cell != to_) turns.push_back(NodeOf(cell));
    }
    return turns;
  }

 private:
  struct Word {
    uint64_t free;
    uint64_t reached;
  };

  // Returns whether any of its cells is reached.
  bool FloodRow(int row) {
    Word* const words = &words_[static_cast<size_t>(row) * columns_];
    uint64_t any = 0;
    uint64_t slant_carry = 0;
    uint64_t across_carry = 0;
    for (int column = 0; column < columns_; ++column) {
      const uint64_t free = footing_.Word(first_column_ + column, from_.y + row * down_);
      uint64_t reached = 0;
      if (row > 0) {
        const Word above = words[column - columns_];
        const uint64_t below = above.reached & free;
        if (goes_down_) reached = below;
        if (!goes_down_ || !goes_across_) reached |= (below << 1 | slant_carry) & above.free & free;
        slant_carry = below >> (kTileSide - 1);
      } else if (column == 0) {
        reached = uint64_t{1} << InTile(from_.x) & free;
      }
      if (goes_across_) {
        // A sum's carry runs along the free cells from each that is reached.
        reached |= across_carry & free;
        reached |= ((reached + free) ^ free) & free;
        across_carry = reached >> (kTileSide - 1);
      }
      words[column] = {free, reached};
      any |= reached;
    }
    return any != 0;
  }

  bool Holds(uint64_t Word::*set, Cell cell) const {
    const int row = (cell.y - from_.y) * down_;
    return row >= 0 && cell.x >= from_.x &&
           BitAt(words_[row * columns_ + TileOf(cell.x) - first_column_].*set, InTile(cell.x));
  }

  bool CameBy(Cell cell, Cell step) const {
    const Cell last = cell - step;
    return Holds(&Word::reached, last) &&
           (step.x == 0 || step.y == 0 ||
            (Holds(&Word::free, {cell.x, last.y}) && Holds(&Word::free, {last.x, cell.y})));
  }

  const Footing& footing_;
  Cell from_;
  Cell to_;
  int down_;  // The way that y goes.
  int first_column_;
  int columns_;
  bool goes_across_;
  bool goes_down_;
  absl::InlinedVector<Word, 512> words_;  // By row, then by column of tiles.
};

// The turns, in order, of a way that costs what it would on open ground.
std::optional<Turns> TurnsBetween(const Footing& footing, bool four_way, Cell from, Cell to) {
  const bool leftwards = to.x < from.x;
  OneWayFlood flood(footing, four_way, leftwards ? to : from, leftwards ? from : to);
  if (!flood.Run()) return std::nullopt;
  Turns turns = flood.Retrace();
  if (!leftwards) std::ranges::reverse(turns);
  return turns;
}

}  // namespace

std::optional<size_t> FindStepTie(const Footing& footing, bool four_way, Cell start,
                                  std::vector<NodeId>& nodes, Cell goal, size_t hop) {
  const auto cell_before = [&](size_t i) {
    return i == 0 ? start : i > nodes.size() ? goal : CellOf(nodes[i - 1]);
  };
  const auto offset_of = [&](size_t i) { return cell_before(i + 1) - cell_before(i); };
  // A fan is the sectors that two directions can mix. A hop in one direction is in two fans.
  const int width = four_way ? 4 : 2;
  const int sector = SectorOf(offset_of(hop));
  for (int fan = sector / width * width; fan + width >= sector; fan -= width) {
    const auto is_in_fan = [&](size_t i) {
      return offset_of(i) == Cell{} || (SectorOf(offset_of(i)) - fan + 16) % 16 <= width;
    };
    size_t first = hop;
    size_t end = hop + 1;
    while (first > 0 && is_in_fan(first - 1)) --first;
    while (end <= nodes.size() && is_in_fan(end)) ++end;
    const auto turns = TurnsBetween(footing, four_way, cell_before(first), cell_before(end));
    if (!turns) continue;
    const auto inner = nodes.begin() + static_cast<ptrdiff_t>(first);
    nodes.insert(nodes.erase(inner, inner + static_cast<ptrdiff_t>(end - first - 1)),
                 turns->begin(), turns->end());
    return first + turns->size() + 1;
  }
  return std::nullopt;
}

}  // namespace wend
