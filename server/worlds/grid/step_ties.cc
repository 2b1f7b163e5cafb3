#include "worlds/grid/step_ties.h"

#include <algorithm>
#include <array>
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
        slants_(!four_way),
        goes_across_(four_way || to.x - from.x > std::abs(to.y - from.y)),
        goes_down_(four_way || to.x - from.x < std::abs(to.y - from.y)) {}

  // Returns whether it comes to the end.
  bool Run() {
    // The first row of words lies above the start, and is empty.
    thread_local std::vector<Word> words;
    const int rows = std::abs(to_.y - from_.y) + 1;
    words.resize(std::max(words.size(), static_cast<size_t>(rows + 1) * columns_));
    std::fill_n(words.begin(), columns_, Word{});
    words_ = words.data() + columns_;
    for (int row = 0; row < rows; ++row) {
      if (!FloodRow(row)) return false;
    }
    return BitAt(WordAt(to_).reached, InTile(to_.x));
  }

  // The cells between the ends where a way turns, last first. It keeps straight on while it can.
  Turns Retrace() const {
    const std::array<Cell, 2> steps = {goes_across_ ? Cell{1, 0} : Cell{0, down_},
                                       Cell{slants_ ? 1 : 0, down_}};
    Turns turns;
    Cell cell = to_;
    for (size_t kind = 0; cell != from_; kind = 1 - kind) {
      const Cell last = cell;
      while (BitAt(WordAt(cell).entered[kind], InTile(cell.x))) cell = cell - steps[kind];
      if (cell != last && cell != from_) turns.push_back(NodeOf(cell));
    }
    return turns;
  }

 private:
  struct Word {
    uint64_t free;
    uint64_t reached;
    std::array<uint64_t, 2> entered;  // From a cell that is reached, by each kind of step.
  };

  const Word& WordAt(Cell cell) const {
    return words_[(cell.y - from_.y) * down_ * columns_ + TileOf(cell.x) - first_column_];
  }

  // Returns whether any of its cells is reached.
  bool FloodRow(int row) {
    constexpr int kLastBit = kTileSide - 1;
    Word* const words = words_ + static_cast<ptrdiff_t>(row) * columns_;
    uint64_t start = row == 0 ? uint64_t{1} << InTile(from_.x) : 0;
    uint64_t slant_carry = 0;
    uint64_t across_carry = 0;
    uint64_t any = 0;
    for (int column = 0; column < columns_; ++column, start = 0) {
      const Word& above = words[column - columns_];
      const bool is_near = (start | above.reached | slant_carry | across_carry) != 0;
      // A diagonal step in the next row may pass the first cell of a word that is not reached.
      if (!is_near && (column == 0 || words[column - 1].reached >> kLastBit == 0)) {
        words[column] = {};
        continue;
      }
      const uint64_t free = footing_.Word(first_column_ + column, from_.y + row * down_);
      const uint64_t below = above.reached & free;
      const uint64_t slanted = slants_ ? (below << 1 | slant_carry) & above.free & free : 0;
      slant_carry = below >> kLastBit;
      uint64_t reached = (start & free) | slanted | (goes_down_ ? below : 0);
      uint64_t straight = goes_down_ ? below : 0;
      if (goes_across_) {
        // A sum's carry runs along the free cells from each that is reached.
        reached |= across_carry & free;
        reached |= ((reached + free) ^ free) & free;
        straight = (reached << 1 | across_carry) & free;
        across_carry = reached >> kLastBit;
      }
      words[column] = {free, reached, {straight, slants_ ? slanted : below}};
      any |= reached;
    }
    return any != 0;
  }

  const Footing& footing_;
  Cell from_;
  Cell to_;
  int down_;  // The way that y goes.
  int first_column_;
  int columns_;
  bool slants_;
  bool goes_across_;
  bool goes_down_;
  Word* words_ = nullptr;  // By row, then by column of tiles.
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
