#include "worlds/mesh/floorplan.h"

#include <algorithm>
#include <bit>

#include "absl/container/flat_hash_set.h"
#include "search/disjoint_sets.h"
#include "worlds/mesh/arc.h"

namespace wend::mesh {
namespace {

// The faces that share a vertex with any of `faces`, those included.
absl::flat_hash_set<uint32_t> FacesRound(const Surface& surface, std::span<const uint32_t> faces) {
  absl::flat_hash_set<uint32_t> vertices;
  absl::flat_hash_set<uint32_t> round;
  for (const uint32_t face : faces) {
    for (const Surface::Edge& edge : surface.EdgesOf(face)) {
      if (!vertices.insert(edge.vertex).second) continue;
      surface.ForEachEdgeFrom(edge.vertex, [&](uint32_t e) { round.insert(surface.edge(e).face); });
    }
  }
  return round;
}

}  // namespace

Floorplan::Floorplan(std::shared_ptr<const Surface> surface)
    : surface_(std::move(surface)),
      overlay_(std::make_shared<Overlay>(*surface_)),
      ready_((surface_->faces().size() + kChunkFaces - 1) / kChunkFaces),
      index_bits_(std::countl_zero(chunk_count())),
      chunks_(FreshChunks(chunk_count())),
      scout_(std::ssize(surface_->faces()) / 2) {}

Floorplan::Floorplan(std::shared_ptr<const Overlay> overlay, const AreaSet& blocked,
                     const Floorplan& previous)
    : surface_(previous.surface_),
      overlay_(std::move(overlay)),
      blocked_(blocked),
      ready_(previous.chunk_count()),
      index_bits_(previous.index_bits_),
      chunks_(previous.chunks_),
      scout_(previous.scout_) {
  Forget(FacesChangedSince(previous));
}

Floorplan::Floorplan(std::shared_ptr<const Floorplan> inner, double margin,
                     const Floorplan* previous)
    : surface_(inner->surface_),
      overlay_(inner->overlay_),
      blocked_(inner->blocked_),
      inner_(std::move(inner)),
      margin_(margin),
      ready_(inner_->chunk_count()),
      index_bits_(inner_->index_bits_),
      chunks_(previous != nullptr ? previous->chunks_ : FreshChunks(chunk_count())),
      scout_(previous != nullptr ? previous->scout_ : Scout(std::ssize(surface_->faces()) / 2)) {
  if (previous == nullptr) return;
  // A change can move the ends of walls in the faces round it, and with them their margins.
  absl::flat_hash_set<uint32_t> near;
  for (const uint32_t face : FacesRound(*surface_, FacesChangedSince(*previous))) {
    const LatticeBox reach = surface_->faces()[face].bounds.Grown(margin * (1 + kArcExcess) + 2);
    surface_->tree().ForEachOverlap(reach, [&](uint32_t other) { near.insert(other); });
  }
  Forget(std::vector(near.begin(), near.end()));
}

// They are made in two blocks, because a query for a new radius waits for them all.
SharedTable<Floorplan::Chunk> Floorplan::FreshChunks(uint32_t count) {
  const auto fragments = std::make_shared<std::vector<Lazy<Fragments>>>(count);
  const auto chunks = std::make_shared<std::vector<Chunk>>(count);
  return {count, [&](size_t i) {
            (*chunks)[i].fragments = {fragments, &(*fragments)[i]};
            return std::shared_ptr<const Chunk>(chunks, &(*chunks)[i]);
          }};
}

// Plans with other blocked areas are compared only when `previous` has no edits.
std::vector<uint32_t> Floorplan::FacesChangedSince(const Floorplan& previous) const {
  std::vector<uint32_t> faces;
  const auto add = [&faces](size_t face) { faces.push_back(face); };
  overlay_->paint().ForEachDifference(previous.overlay_->paint(), add);
  overlay_->obstacles().ForEachDifference(previous.overlay_->obstacles(), add);
  const AreaSet differing = (blocked_ ^ previous.blocked_) & surface_->areas();
  if (differing.none()) return faces;
  for (uint32_t face = 0; face < surface_->faces().size(); ++face) {
    if (differing[surface_->faces()[face].area]) add(face);
  }
  return faces;
}

// Cutting a chunk again renumbers its regions, which those round it refer to.
void Floorplan::Forget(std::span<const uint32_t> faces) {
  absl::flat_hash_set<uint32_t> forgotten;
  std::vector<uint32_t> renumbered;
  const auto renew = [this](uint32_t chunk, std::shared_ptr<const Lazy<Fragments>> fragments) {
    auto fresh = std::make_shared<Chunk>();
    fresh->fragments = std::move(fragments);
    chunks_.Set(chunk, std::move(fresh));
  };
  for (const uint32_t face : faces) {
    const uint32_t chunk = face / kChunkFaces;
    if (!forgotten.insert(chunk).second) continue;
    renew(chunk, std::make_shared<Lazy<Fragments>>());
    const size_t end = std::min<size_t>((chunk + 1) * kChunkFaces, surface_->faces().size());
    for (uint32_t other = chunk * kChunkFaces; other < end; ++other) renumbered.push_back(other);
  }
  for (const uint32_t face : FacesRound(*surface_, renumbered)) {
    const uint32_t chunk = face / kChunkFaces;
    if (forgotten.insert(chunk).second) renew(chunk, chunks_[chunk]->fragments);
  }
}

const Fragments& Floorplan::PrepareFragments(uint32_t chunk) const {
  const Fragments& fragments =
      chunks_[chunk]->fragments->Get([&] { return CutChunk(*this, chunk); });
  ready_[chunk].fragments.store(&fragments, std::memory_order_release);
  return fragments;
}

const Outlines& Floorplan::OutlinesOf(uint32_t chunk) const {
  return chunks_[chunk]->outlines.Get([&] { return OutlineChunk(*this, chunk); });
}

const Outline* Floorplan::PrepareOutlines(uint32_t chunk) const {
  const Outline* first = OutlinesOf(chunk).outlines.data();
  ready_[chunk].outlines.store(first, std::memory_order_release);
  return first;
}

const Region* Floorplan::PrepareRegions(uint32_t chunk) const {
  const Region* first =
      chunks_[chunk]->regions.Get([&] { return FinishChunk(*this, chunk); }).regions.data();
  ready_[chunk].regions.store(first, std::memory_order_release);
  return first;
}

uint32_t Floorplan::IslandOf(uint32_t region) const {
  const Islands& islands = islands_.Get([this] { return FindIslands(); });
  return islands.of_parts[islands.first_parts[ChunkOf(region)] + OutlineOf(region).part];
}

bool Floorplan::FindsAWay(const Spot& from, const Spot& to) const {
  return scout_.Finds(from.piece, to.piece, [&](uint32_t region, const auto& meet) {
    for (const Side& side : SidesOf(region)) {
      if (side.beyond != kNone) meet(side.beyond, Length(AsPoint(side.from - to.at)));
    }
  });
}

void Floorplan::RenumberedSince(const Floorplan& old, std::vector<Box>& boxes) const {
  chunks_.ForEachDifference(old.chunks_, [&](size_t chunk) {
    if (chunks_[chunk]->fragments == old.chunks_[chunk]->fragments) return;
    const std::span<const Surface::Face> rest = surface_->faces().subspan(chunk * kChunkFaces);
    for (const Surface::Face& face : rest.first(std::min<size_t>(rest.size(), kChunkFaces)))
      boxes.push_back(surface_->frame().ToWorld(face.bounds));
  });
}

Floorplan::Islands Floorplan::FindIslands() const {
  scout_.Retire();
  std::vector<uint32_t> first_parts = {0};
  for (uint32_t chunk = 0; chunk < chunk_count(); ++chunk) {
    first_parts.push_back(first_parts.back() + OutlinesOf(chunk).part_count);
  }
  DisjointSets parts(first_parts.back());
  for (uint32_t chunk = 0; chunk < chunk_count(); ++chunk) {
    for (const Join& join : chunks_[chunk]->joins.Get([&] { return JoinsOf(*this, chunk); })) {
      parts.Join(first_parts[chunk] + join.part, first_parts[join.other_chunk] + join.other_part);
    }
  }
  return {std::move(first_parts), std::move(parts).Finish().set_of};
}

}  // namespace wend::mesh
