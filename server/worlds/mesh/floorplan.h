#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "runtime/lazy.h"
#include "runtime/shared_table.h"
#include "worlds/mesh/chunk.h"
#include "worlds/mesh/overlay.h"
#include "worlds/mesh/surface.h"
#include "worlds/regions.h"
#include "worlds/scout.h"

namespace wend::mesh {

// Where one body's centre can be on one version of a mesh, as convex regions: a RegionMap. It is
// worked out where queries look, and shares with the floorplan it was made from every chunk that
// lies away from their differences. Thread-safe.
class Floorplan {
 public:
  static constexpr int kRounding = 2;  // In lattice units: see RegionMap.

  // The whole surface, with no edits and no area left out.
  explicit Floorplan(std::shared_ptr<const Surface> surface);
  // A point's plan. `previous` is another point's, of the same surface.
  Floorplan(std::shared_ptr<const Overlay> overlay, const AreaSet& blocked,
            const Floorplan& previous);
  // The part of `inner` that is `margin` lattice units from its walls. `previous`, if not null, has
  // the same margin.
  Floorplan(std::shared_ptr<const Floorplan> inner, double margin, const Floorplan* previous);

  const Surface& surface() const { return *surface_; }
  const Overlay& overlay() const { return *overlay_; }
  const AreaSet& blocked() const { return blocked_; }
  double margin() const { return margin_; }
  // The plan for a point: this one, unless it has a margin.
  const Floorplan& inner() const { return inner_ == nullptr ? *this : *inner_; }

  Point ToWorld(Lattice at) const { return surface_->frame().ToWorld(at); }
  Lattice ToLattice(Point point) const { return surface_->frame().ToLattice(point); }

  Region RegionAt(uint32_t region) const {
    const Region* first = ready_[ChunkOf(region)].regions.load(std::memory_order_acquire);
    return (first != nullptr ? first : PrepareRegions(ChunkOf(region)))[IndexOf(region)];
  }
  const Outline& OutlineOf(uint32_t region) const {
    const Outline* first = ready_[ChunkOf(region)].outlines.load(std::memory_order_acquire);
    return (first != nullptr ? first : PrepareOutlines(ChunkOf(region)))[IndexOf(region)];
  }
  std::span<const Side> SidesOf(uint32_t region) const { return OutlineOf(region).sides; }
  // The regions of `face` are those from the first number up to the second.
  std::pair<uint32_t, uint32_t> RegionsOf(uint32_t face) const {
    const uint32_t chunk = face / kChunkFaces;
    const uint32_t* first = &FragmentsOf(chunk).first_fragments[face % kChunkFaces];
    return {FirstRegion(chunk) + first[0], FirstRegion(chunk) + first[1]};
  }

  // Calls visit(region) for each, in order.
  template <typename Visit>
  void ForEachRegion(const Visit& visit) const {
    for (uint32_t chunk = 0; chunk < chunk_count(); ++chunk) {
      for (uint32_t i = 0; i < FragmentsOf(chunk).fragments.size(); ++i)
        visit(FirstRegion(chunk) + i);
    }
  }

  // The same for the regions of each face whose bounds overlap `box`.
  template <typename Visit>
  void ForEachRegionNear(const LatticeBox& box, const Visit& visit) const {
    surface_->tree().ForEachOverlap(box, [&](uint32_t face) {
      for (auto [region, end] = RegionsOf(face); region < end; ++region) visit(region);
    });
  }

  // Regions with a way between them have the same island, and no others.
  uint32_t IslandOf(uint32_t region) const;
  // As Space's.
  bool FindsAWay(const Spot& from, const Spot& to) const;
  void RenumberedSince(const Floorplan& old, std::vector<Box>& boxes) const;

  uint32_t chunk_count() const { return static_cast<uint32_t>(ready_.size()); }
  uint32_t ChunkOf(uint32_t region) const { return region >> index_bits_; }
  uint32_t IndexOf(uint32_t region) const { return region & most_regions(); }
  uint32_t FirstRegion(uint32_t chunk) const { return chunk << index_bits_; }
  uint32_t most_regions() const { return (uint32_t{1} << index_bits_) - 1; }  // In a chunk.

  const Fragments& FragmentsOf(uint32_t chunk) const {
    const Fragments* fragments = ready_[chunk].fragments.load(std::memory_order_acquire);
    return fragments != nullptr ? *fragments : PrepareFragments(chunk);
  }
  const Outlines& OutlinesOf(uint32_t chunk) const;

 private:
  struct Chunk {
    std::shared_ptr<const Lazy<Fragments>> fragments;
    Lazy<Outlines> outlines;
    Lazy<Regions> regions;
    Lazy<std::vector<Join>> joins;
  };

  // Short cuts to a chunk's stages, each set when this plan first uses it.
  struct Ready {
    std::atomic<const Fragments*> fragments;
    std::atomic<const Outline*> outlines;
    std::atomic<const Region*> regions;
  };

  struct Islands {
    std::vector<uint32_t> first_parts;  // For each chunk.
    std::vector<uint32_t> of_parts;
  };

  static SharedTable<Chunk> FreshChunks(uint32_t count);

  std::vector<uint32_t> FacesChangedSince(const Floorplan& previous) const;
  void Forget(std::span<const uint32_t> faces);
  const Fragments& PrepareFragments(uint32_t chunk) const;
  const Outline* PrepareOutlines(uint32_t chunk) const;
  const Region* PrepareRegions(uint32_t chunk) const;
  Islands FindIslands() const;

  std::shared_ptr<const Surface> surface_;
  std::shared_ptr<const Overlay> overlay_;
  AreaSet blocked_;
  std::shared_ptr<const Floorplan> inner_;
  double margin_ = 0;
  mutable std::vector<Ready> ready_;
  int index_bits_;
  SharedTable<Chunk> chunks_;
  Lazy<Islands> islands_;
  Scout scout_;
};

}  // namespace wend::mesh
