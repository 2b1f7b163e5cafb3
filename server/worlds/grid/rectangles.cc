#include "worlds/grid/rectangles.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "worlds/grid/corner_nodes.h"
#include "worlds/grid/grid_space.h"

namespace wend {
namespace {

constexpr int kStrips = 2 * kTileSide;
using StripRow = __uint128_t;
using StripBits = std::array<StripRow, kStrips>;

// Opposite sides differ in their lowest bit.
constexpr std::array<Cell, 4> kSides = {{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

int LowestStrip(StripRow row) {
  const auto low = static_cast<uint64_t>(row);
  return low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(static_cast<uint64_t>(row >> 64));
}

StripRow StripsBetween(int first, int last) {
  return (~StripRow{0} << first) & (~StripRow{0} >> (kStrips - 1 - last));
}

// The free strips along a row of cells: each free cell's core, and a bridge where the next is too.
StripRow StripsOf(Window::Row cells) {
  StripRow strips = 0;
  ForEachRun(static_cast<uint64_t>(cells), [&](Run run) {
    const bool goes_on = ((cells >> (run.last + 1)) & 1) != 0;
    strips |= StripsBetween(2 * run.first, 2 * run.last + (goes_on ? 1 : 0));
  });
  return strips;
}

// Grows `box` through `free` as far as it will go, a strip on each side in turn.
CellBox Inflated(CellBox box, const StripBits& free) {
  StripRow common = ~StripRow{0};
  for (int y = box.low.y; y <= box.high.y; ++y) common &= free[y];
  const auto takes_row = [&](int y) {
    const StripRow wanted = StripsBetween(box.low.x, box.high.x);
    if (y < 0 || y >= kStrips || (free[y] & wanted) != wanted) return false;
    common &= free[y];
    return true;
  };
  const auto takes_column = [&](int x) {
    return x >= 0 && x < kStrips && ((common >> x) & 1) != 0;
  };
  for (CellBox before; box != before;) {
    before = box;
    if (takes_column(box.high.x + 1)) ++box.high.x;
    if (takes_row(box.high.y + 1)) ++box.high.y;
    if (takes_column(box.low.x - 1)) --box.low.x;
    if (takes_row(box.low.y - 1)) --box.low.y;
  }
  return box;
}

// Takes rectangles out of `free`, each grown from a square, the largest squares first. Fat pieces
// keep a sweep's cones whole.
std::vector<CellBox> Carve(StripBits free) {
  std::vector<CellBox> boxes;
  for (int side = kStrips / 2; side > 0; side /= 2) {
    StripBits starts = free;  // Of free squares of this side.
    for (int known = 1; known < side; known *= 2) {
      for (int y = 0; y < kStrips; ++y) {
        const StripRow both = y + known < kStrips ? starts[y] & starts[y + known] : 0;
        starts[y] = both & both >> known;
      }
    }
    for (int y = 0; y < kStrips; ++y) {
      while (starts[y] != 0) {
        const Cell first = {LowestStrip(starts[y]), y};
        const CellBox box = Inflated({first, first + Cell{side - 1, side - 1}}, free);
        const StripRow taken = StripsBetween(box.low.x, box.high.x);
        const StripRow spoilt = StripsBetween(std::max(box.low.x - side + 1, 0), box.high.x);
        for (int row = box.low.y; row <= box.high.y; ++row) free[row] &= ~taken;
        for (int row = y; row <= box.high.y; ++row) starts[row] &= ~spoilt;
        boxes.push_back(box);
      }
    }
  }
  return boxes;
}

}  // namespace

// Works in strips counted from the tile's first, and numbers the boxes after the four flat regions.
class Rectangles::Builder {
 public:
  Builder(const Footing& footing, int lattice_margin, int tile)
      : tiling_(footing.tiling()),
        window_(footing, tile),
        margin_(lattice_margin),
        tile_(tile),
        first_(tiling_.FirstCell(tile)) {
    StripBits free;
    for (int y = 0; y < kStrips; ++y) {
      free[y] = StripsOf(window_.Free(y / 2) & window_.Free((y + 1) / 2));
    }
    boxes_ = Carve(free);
    boxes_.insert(boxes_.begin(), kSides.size(), CellBox{});
    portals_.resize(boxes_.size());
    corners_.resize(boxes_.size());
    for (size_t local = kSides.size(); local < boxes_.size(); ++local) {
      const CellBox& box = boxes_[local];
      for (int y = box.low.y; y <= box.high.y; ++y) {
        std::fill(&owners_[y][box.low.x], &owners_[y][box.high.x] + 1, local);
      }
    }
  }

  void Build(Rectangles& made) {
    for (uint32_t local = kSides.size(); local < boxes_.size(); ++local) {
      for (uint32_t side = 0; side < kSides.size(); ++side) FindPortals(local, side);
    }
    for (const Cell wall : kDiagonals) FindCorners(wall);
    for (size_t local = 0; local <= boxes_.size(); ++local) {
      const bool flat = local < kSides.size() || local == boxes_.size();
      LatticeBox bounds;
      if (!flat) bounds = {Where(boxes_[local].low), Where(boxes_[local].high + Cell{1, 1})};
      made.shapes_.push_back({bounds, static_cast<uint32_t>(made.portals_.size()),
                              static_cast<uint32_t>(made.corners_.size())});
      if (local == boxes_.size()) break;
      made.portals_.append_range(portals_[local]);
      made.corners_.append_range(corners_[local]);
    }
    ListRows(made);
    made.shapes_.shrink_to_fit();
    made.portals_.shrink_to_fit();
    made.corners_.shrink_to_fit();
  }

 private:
  static bool Inside(Cell strip) { return Tiling{kStrips, kStrips}.Holds(strip); }
  static uint32_t Id(int tile, uint32_t local) { return tile << kLocalBits | local; }

  // Where a strip starts.
  Lattice Where(Cell strip) const {
    const auto start = [&](int index) {
      return (index + 1) / 2 * kLatticePerCell + (index % 2 == 0 ? margin_ : -margin_);
    };
    return LatticeOf(first_, 0) + Lattice{start(strip.x), start(strip.y)};
  }

  // The portal out of the strips from `low` to `high` in the direction `out`.
  Portal Facing(Cell low, Cell high, Cell out, uint32_t beyond) const {
    const Cell end = high + Cell{1, 1};
    const Lattice one = Where({out.x > 0 ? end.x : low.x, out.y > 0 ? end.y : low.y});
    const Lattice other = Where({out.x < 0 ? low.x : end.x, out.y < 0 ? low.y : end.y});
    return out.x > 0 || out.y < 0 ? Portal{one, other, beyond} : Portal{other, one, beyond};
  }

  void FindPortals(uint32_t local, uint32_t side) {
    const CellBox& box = boxes_[local];
    const Cell out = kSides[side];
    const Cell low = {out.x > 0 ? box.high.x : box.low.x, out.y > 0 ? box.high.y : box.low.y};
    const Cell high = {out.x < 0 ? box.low.x : box.high.x, out.y < 0 ? box.low.y : box.high.y};
    if (!Inside(low + out)) {
      const Cell neighbour = first_ + out * kTileSide;
      if (!tiling_.Holds(neighbour)) return;
      const Portal portal = Facing(low, high, out, Id(tiling_.TileAt(neighbour), side ^ 1));
      portals_[local].push_back(portal);
      portals_[side].push_back({portal.left, portal.right, Id(tile_, local)});
      return;
    }
    const Cell along = {out.x == 0 ? 1 : 0, out.y == 0 ? 1 : 0};
    for (Cell strip = low; strip.x <= high.x && strip.y <= high.y; strip = strip + along) {
      const uint16_t other = owners_[strip.y + out.y][strip.x + out.x];
      if (other == 0) continue;
      const Cell from = strip;
      if (along.x != 0) strip.x = std::min(high.x, boxes_[other].high.x);
      if (along.y != 0) strip.y = std::min(high.y, boxes_[other].high.y);
      portals_[local].push_back(Facing(from, strip, out, Id(tile_, other)));
    }
  }

  // A corner touches the core of its cell and the two bridges that pass the wall.
  void FindCorners(Cell wall) {
    for (int y = 0; y <= kTileSide; ++y) {
      for (Window::Row row = window_.BesideCorner(y, wall); row != 0; row &= row - 1) {
        const Cell cell = {LowestStrip(row), y};
        const Corner corner = CornerOf(CornerNode(first_ + cell, wall), margin_);
        for (const Cell offset : {Cell{}, Cell{wall.x, 0}, Cell{0, wall.y}}) {
          const Cell strip = cell * 2 + offset;
          if (!Inside(strip)) continue;
          auto& listed = corners_[owners_[strip.y][strip.x]];
          if (listed.empty() || listed.back().node != corner.node) listed.push_back(corner);
        }
      }
    }
  }

  void ListRows(Rectangles& made) const {
    for (int row = 0; row < kTileSide; ++row) {
      const size_t first = made.in_row_.size();
      for (const int y : {2 * row, 2 * row + 1}) {
        for (int x = 0; x < kStrips; ++x) {
          const uint16_t owner = owners_[y][x];
          if (owner == 0) continue;
          if (y % 2 == 0 || boxes_[owner].low.y == y) made.in_row_.push_back(owner);
          x = boxes_[owner].high.x;
        }
      }
      std::sort(made.in_row_.begin() + static_cast<ptrdiff_t>(first), made.in_row_.end());
      made.first_in_row_[row + 1] = static_cast<uint16_t>(made.in_row_.size());
    }
    made.in_row_.shrink_to_fit();
  }

  Tiling tiling_;
  Window window_;
  int margin_;
  int tile_;
  Cell first_;
  std::vector<CellBox> boxes_;
  std::array<std::array<uint16_t, kStrips>, kStrips> owners_{};  // 0 for a wall.
  std::vector<absl::InlinedVector<Portal, 6>> portals_;
  std::vector<absl::InlinedVector<Corner, 4>> corners_;
};

Rectangles::Rectangles(const Footing& footing, int lattice_margin, int tile) {
  Builder(footing, lattice_margin, tile).Build(*this);
}

uint32_t Rectangles::Locate(Lattice at, int row) const {
  const std::span<const uint16_t> listed = {in_row_.data() + first_in_row_[row],
                                            in_row_.data() + first_in_row_[row + 1]};
  return *std::ranges::find_if(listed, [&](uint16_t local) {
    const Lattice past_low = at - shapes_[local].bounds.low;
    const Lattice short_of_high = shapes_[local].bounds.high - at;
    return (past_low.x | past_low.y | short_of_high.x | short_of_high.y) >= 0;
  });
}

}  // namespace wend
