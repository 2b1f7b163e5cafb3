#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "geometry/lattice.h"
#include "geometry/lattice_box.h"

namespace wend {

using Cell = Lattice;        // A cell, or a step between cells.
using CellBox = LatticeBox;  // A block of cells, both ends included.

inline int Sign(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

// The cells from `first` to `last` of a row; none if `last` is less.
struct Run {
  int first = 0;
  int last = -1;

  friend bool operator==(const Run&, const Run&) = default;
};

// A grid is kept in square tiles, so that an edit replaces only those that it touches. A row of a
// tile is one word, with its first cell in the lowest bit.
inline constexpr int kTileSide = 64;
using TileBits = std::array<uint64_t, kTileSide>;

// Rows are also taken together, in bands of this many.
inline constexpr int kBandRows = 8;

inline int TileOf(int coordinate) { return coordinate >> 6; }
inline int InTile(int coordinate) { return coordinate & (kTileSide - 1); }
inline bool BitAt(uint64_t word, int bit) { return ((word >> bit) & 1) != 0; }

// The bits that `run` covers in the word of tile column `column`.
inline uint64_t BitsOf(Run run, int column = 0) {
  const int first = std::max(run.first - column * kTileSide, 0);
  const int last = std::min(run.last - column * kTileSide, kTileSide - 1);
  return first > last ? 0 : (~uint64_t{0} << first) & (~uint64_t{0} >> (kTileSide - 1 - last));
}

// Calls visit(Run) for each run of set bits, lowest first.
template <typename Visit>
void ForEachRun(uint64_t word, const Visit& visit) {
  while (word != 0) {
    const int first = std::countr_zero(word);
    visit(Run{first, first + std::countr_one(word >> first) - 1});
    word &= word + (uint64_t{1} << first);
  }
}

// Calls visit(Cell) for each cell of `part`, which lies in one tile, that word(row of the tile)
// marks.
template <typename Word, typename Visit>
void ForEachMarked(const CellBox& part, const Word& word, const Visit& visit) {
  const int column = TileOf(part.low.x);
  for (int y = part.low.y; y <= part.high.y; ++y) {
    uint64_t marked = word(InTile(y)) & BitsOf({part.low.x, part.high.x}, column);
    for (; marked != 0; marked &= marked - 1)
      visit(Cell{column * kTileSide + std::countr_zero(marked), y});
  }
}

// How a grid is cut into tiles, numbered row by row.
struct Tiling {
  int width = 0;  // In cells.
  int height = 0;

  int columns() const { return TileOf(width + kTileSide - 1); }
  int rows() const { return TileOf(height + kTileSide - 1); }
  int count() const { return columns() * rows(); }

  bool Holds(Cell cell) const {
    return static_cast<unsigned>(cell.x) < static_cast<unsigned>(width) &&
           static_cast<unsigned>(cell.y) < static_cast<unsigned>(height);
  }
  int TileAt(Cell cell) const { return TileOf(cell.y) * columns() + TileOf(cell.x); }
  Cell FirstCell(int tile) const { return Cell{tile % columns(), tile / columns()} * kTileSide; }

  CellBox Clip(const CellBox& box) const {
    return box.Intersection({{0, 0}, {width - 1, height - 1}});
  }

  // Calls visit(tile) for each tile that holds a cell of `box`.
  template <typename Visit>
  void ForEachTile(const CellBox& box, const Visit& visit) const {
    const CellBox inside = Clip(box);
    if (inside.empty()) return;
    for (int row = TileOf(inside.low.y); row <= TileOf(inside.high.y); ++row) {
      for (int column = TileOf(inside.low.x); column <= TileOf(inside.high.x); ++column) {
        visit(row * columns() + column);
      }
    }
  }
};

}  // namespace wend
