#include "worlds/mesh/weld.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "worlds/mesh/box_tree.h"
#include "worlds/mesh/polygon.h"

namespace wend::mesh {
namespace {

uint64_t KeyOf(Lattice at) { return uint64_t{static_cast<uint32_t>(at.x)} << 32 | at.y; }

Ring RingOf(const FacePart& part) {
  Ring ring;
  for (const Knot& knot : part.knots) ring.push_back(knot.at);
  return ring;
}

template <typename Item, typename Bound>
BoxTree SortIntoTree(std::vector<Item>& items, const Bound& bound) {
  std::vector<LatticeBox> boxes(items.size());
  std::ranges::transform(items, boxes.begin(), bound);
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const uint32_t i : SpatialOrder(boxes)) sorted.push_back(std::move(items[i]));
  items = std::move(sorted);
  std::ranges::transform(items, boxes.begin(), bound);
  return BoxTree(boxes);
}

// Moves each point onto the first one that came within `reach` of it.
class PointMerger {
 public:
  explicit PointMerger(double reach) : reach_(static_cast<int32_t>(std::min(reach, 1e8))) {}

  Lattice Merge(Lattice at) {
    const Lattice low = BucketOf(at - Lattice{reach_, reach_});
    const Lattice high = BucketOf(at + Lattice{reach_, reach_});
    for (int32_t y = low.y; y <= high.y; ++y) {
      for (int32_t x = low.x; x <= high.x; ++x) {
        const auto bucket = buckets_.find(KeyOf({x, y}));
        if (bucket == buckets_.end()) continue;
        for (const Lattice earlier : bucket->second) {
          if (std::max(std::abs(earlier.x - at.x), std::abs(earlier.y - at.y)) <= reach_) {
            return earlier;
          }
        }
      }
    }
    buckets_[KeyOf(BucketOf(at))].push_back(at);
    return at;
  }

 private:
  Lattice BucketOf(Lattice at) const { return {at.x / (8 * reach_), at.y / (8 * reach_)}; }

  int32_t reach_;
  absl::flat_hash_map<uint64_t, absl::InlinedVector<Lattice, 2>> buckets_;
};

struct HalfEdge {
  Knot from;
  Knot to;
  uint32_t part;
  uint32_t number;

  LatticeBox Bounds() const { return LatticeBox::Spanning(from.at, to.at); }
};

class Welder {
 public:
  Welder(const MeshMap& map, std::span<const Relief> reliefs, const Frame& frame)
      : map_(map),
        reliefs_(reliefs),
        frame_(frame),
        width_(frame.ToUnits(std::max(frame.tolerance(), map.seam_width))) {}

  Welded Run() && {
    JoinCorners();
    SplitAtJunctions();
    MakeConvex();
    SortIntoTree(parts_, [](const FacePart& part) {
      LatticeBox bounds;
      for (const Knot& knot : part.knots) bounds.Include(knot.at);
      return bounds;
    });
    std::vector<uint32_t> twins = Pair(HalfEdges());
    return {std::move(parts_), std::move(twins)};
  }

 private:
  void JoinCorners() {
    PointMerger merger(width_);
    absl::flat_hash_set<std::vector<std::pair<uint64_t, double>>> seen;
    for (uint32_t source = 0; source < map_.faces.size(); ++source) {
      FacePart part = {.source = source};
      Ring before;
      for (const Point corner : map_.faces[source].corners) {
        before.push_back(frame_.ToLattice(corner));
        part.knots.push_back({merger.Merge(before.back()), corner.z});
      }
      DropUprightEdges(part);
      // A sliver that the move turned over would lie on its neighbours.
      const int64_t area = TwiceArea(RingOf(part));
      if (area == 0 || (area < 0) != (TwiceArea(before) < 0)) continue;
      if (area < 0) std::ranges::reverse(part.knots);
      std::vector<std::pair<uint64_t, double>> shape;
      for (const Knot& knot : part.knots) shape.emplace_back(KeyOf(knot.at), knot.height);
      std::ranges::sort(shape);
      if (seen.insert(std::move(shape)).second) parts_.push_back(std::move(part));
    }
  }

  void DropUprightEdges(FacePart& part) {
    decltype(part.knots) kept;
    for (size_t i = 0; i < part.knots.size(); ++i) {
      const Knot& knot = part.knots[i];
      const Knot& next = part.knots[(i + 1) % part.knots.size()];
      if (knot.at != next.at) {
        kept.push_back(knot);
      } else if (knot.height != next.height) {
        risers_[KeyOf(knot.at)].emplace_back(std::minmax(knot.height, next.height));
      }
    }
    part.knots = std::move(kept);
  }

  // Whether one can step between two heights at a place.
  bool Level(Lattice at, double one, double other) const {
    const double slack = std::max({map_.seam_height, 4 * frame_.tolerance(), 5e-7 * std::abs(one)});
    if (std::abs(one - other) <= slack) return true;
    const auto found = risers_.find(KeyOf(at));
    return found != risers_.end() && std::ranges::any_of(found->second, [&](const auto& riser) {
             return riser.first - slack <= std::min(one, other) &&
                    std::max(one, other) <= riser.second + slack;
           });
  }

  std::vector<HalfEdge> HalfEdges() const {
    std::vector<HalfEdge> edges;
    for (uint32_t part = 0; part < parts_.size(); ++part) {
      const auto& knots = parts_[part].knots;
      for (size_t i = 0; i < knots.size(); ++i) {
        edges.push_back(
            {knots[i], knots[(i + 1) % knots.size()], part, static_cast<uint32_t>(edges.size())});
      }
    }
    return edges;
  }

  // Sorting brings each edge next to its twin; of several, that of the flattest face. Exact twins
  // pair first, and then those a step apart.
  std::vector<uint32_t> Pair(std::vector<HalfEdge> edges) const {
    std::ranges::sort(edges, {}, [this](const HalfEdge& edge) {
      const uint64_t from = KeyOf(edge.from.at);
      const uint64_t to = KeyOf(edge.to.at);
      const Relief& relief = reliefs_[parts_[edge.part].source];
      const double tilt = (from < to ? 1 : -1) * (1 + relief.highest() - relief.lowest());
      return std::tuple(std::min(from, to), std::max(from, to), edge.from.height + edge.to.height,
                        tilt, edge.number);
    });
    std::vector<uint32_t> twins(edges.size(), kNone);
    for (const bool exact : {true, false}) {
      for (size_t i = 1; i < edges.size(); ++i) {
        const HalfEdge& a = edges[i - 1];
        const HalfEdge& b = edges[i];
        const auto meet = [&](const Knot& one, const Knot& other) {
          return one.at == other.at &&
                 (exact ? one.height == other.height : Level(one.at, one.height, other.height));
        };
        if (twins[a.number] == kNone && meet(a.from, b.to) && meet(a.to, b.from)) {
          twins[a.number] = b.number;
          twins[b.number] = a.number;
        }
      }
      std::erase_if(edges, [&](const HalfEdge& edge) { return twins[edge.number] != kNone; });
    }
    return twins;
  }

  // The knot that `edge` gains if `knot` lies on it, between its ends.
  std::optional<Knot> Junction(const HalfEdge& edge, const Knot& knot) const {
    const Lattice along = edge.to.at - edge.from.at;
    const Lattice offset = knot.at - edge.from.at;
    if (Dot(offset, along) <= 0 || Dot(offset, along) >= Dot(along, along)) return std::nullopt;
    const double length = Length(AsPoint(along));
    if (static_cast<double>(std::abs(Cross(along, offset))) > width_ * length) return std::nullopt;
    const uint32_t source = parts_[edge.part].source;
    const double share = static_cast<double>(Dot(offset, along)) / (length * length);
    const double height = map_.faces[source].detail.empty()
                              ? std::lerp(edge.from.height, edge.to.height, share)
                              : reliefs_[source].HeightAt(frame_.ToWorld(knot.at));
    if (!Level(knot.at, height, knot.height)) return std::nullopt;
    return Knot{knot.at, height};
  }

  void SplitAtJunctions() {
    const std::vector<HalfEdge> edges = HalfEdges();
    const std::vector<uint32_t> twins = Pair(edges);
    std::vector<HalfEdge> open = edges;
    std::erase_if(open, [&](const HalfEdge& edge) { return twins[edge.number] != kNone; });
    const BoxTree tree = SortIntoTree(open, [](const HalfEdge& edge) { return edge.Bounds(); });
    for (FacePart& part : parts_) part.knots.clear();
    for (const HalfEdge& edge : edges) {
      auto& knots = parts_[edge.part].knots;
      knots.push_back(edge.from);
      if (twins[edge.number] != kNone) continue;
      const Lattice along = edge.to.at - edge.from.at;
      const size_t first = knots.size();
      tree.ForEachOverlap(edge.Bounds().Grown(width_), [&](uint32_t item) {
        const HalfEdge& other = open[item];
        if (other.part == edge.part || Dot(along, other.to.at - other.from.at) >= 0) return;
        for (const Knot& end : {other.from, other.to}) {
          if (const std::optional<Knot> knot = Junction(edge, end)) knots.push_back(*knot);
        }
      });
      const std::span added = std::span(knots).subspan(first);
      std::ranges::stable_sort(added, {}, [&](const Knot& knot) { return Dot(along, knot.at); });
      const auto same = [](const Knot& a, const Knot& b) { return a.at == b.at; };
      knots.erase(std::unique(knots.begin() + first, knots.end(), same), knots.end());
    }
  }

  void MakeConvex() {
    for (const FacePart& part : std::exchange(parts_, {})) {
      for (const Picks& picks : ConvexParts(RingOf(part))) {
        FacePart convex = {.source = part.source};
        for (const uint32_t pick : picks) convex.knots.push_back(part.knots[pick]);
        if (IsSound(RingOf(convex))) parts_.push_back(std::move(convex));
      }
    }
  }

  // A ring that never turns right may still double back, or wind round twice.
  static bool IsSound(const Ring& ring) {
    for (size_t i = 0; i < ring.size(); ++i) {
      const Lattice in = ring[(i + 1) % ring.size()] - ring[i];
      const Lattice out = ring[(i + 2) % ring.size()] - ring[(i + 1) % ring.size()];
      if (Cross(in, out) == 0 && Dot(in, out) <= 0) return false;
    }
    return TwiceArea(ring) == TwiceArea(HullOf(ring));
  }

  const MeshMap& map_;
  std::span<const Relief> reliefs_;
  const Frame& frame_;
  double width_;  // Of a seam, in lattice units.
  std::vector<FacePart> parts_;
  absl::flat_hash_map<uint64_t, std::vector<std::pair<double, double>>> risers_;
};

}  // namespace

Welded Weld(const MeshMap& map, std::span<const Relief> reliefs, const Frame& frame) {
  return Welder(map, reliefs, frame).Run();
}

}  // namespace wend::mesh
