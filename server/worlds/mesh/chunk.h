#pragma once

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "worlds/mesh/carve.h"
#include "worlds/regions.h"

// A floorplan is worked out a chunk of faces at a time, in three stages. Each stage needs only the
// one before, of the chunk itself and of those that it touches.
namespace wend::mesh {

class Floorplan;

inline constexpr uint32_t kChunkFaces = 8;

// The first stage: the faces cut into fragments. A fragment and the region made of it have one
// number.
struct Fragments {
  // An edge of a fragment.
  struct Stretch {
    uint32_t face;
    uint32_t line;
    uint32_t region;
    Lattice from;
    Lattice to;
  };

  std::vector<Fragment> fragments;
  std::array<uint32_t, kChunkFaces + 1> first_fragments;  // For each face.
  std::vector<Stretch> stretches;                         // By face, then line.
};

// Runs anticlockwise round a region, from `from` to the next side's start.
struct Side {
  Lattice from;
  uint32_t beyond;  // The region that has this side the other way round, or kNone at a wall.
};

struct Outline {
  std::span<const Side> sides;  // None if rounding has shrunk the region to a point.
  uint32_t face;
  uint32_t part;  // Regions that are joined within the chunk have the same.
  AreaId area;
  bool is_hairline;  // It has no width but rounding, so a cone of sight may miss it.
};

// The second stage: what lies beyond each part of each fragment's edge.
struct Outlines {
  std::vector<Outline> outlines;  // They point into the next.
  std::vector<Side> sides;
  uint32_t part_count = 0;
};

// The third stage: what the sweep needs.
struct Regions {
  std::vector<Region> regions;  // They point into the next two.
  std::vector<Portal> portals;
  std::vector<Corner> corners;
};

// Where a part of a chunk meets a part of an earlier one. Only the search for islands needs these.
struct Join {
  uint32_t part;
  uint32_t other_chunk;
  uint32_t other_part;

  friend bool operator==(const Join&, const Join&) = default;
};

Fragments CutChunk(const Floorplan& plan, uint32_t chunk);
Outlines OutlineChunk(const Floorplan& plan, uint32_t chunk);
Regions FinishChunk(const Floorplan& plan, uint32_t chunk);
std::vector<Join> JoinsOf(const Floorplan& plan, uint32_t chunk);

}  // namespace wend::mesh
