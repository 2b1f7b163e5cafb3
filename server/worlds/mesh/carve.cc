#include "worlds/mesh/carve.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wend::mesh {
namespace {

using Wide = __int128;

// Where two lines meet, as (x / w, y / w). The second turns left from the first, so w is positive.
struct Meeting {
  Wide x;
  Wide y;
  int64_t w;

  Meeting(const HalfPlane& in, const HalfPlane& out)
      : x(Wide{in.offset} * out.heading.x - Wide{out.offset} * in.heading.x),
        y(Wide{in.offset} * out.heading.y - Wide{out.offset} * in.heading.y),
        w(Cross(in.heading, out.heading)) {}

  Lattice Nearest() const {
    return {static_cast<int32_t>((2 * x + w) / (2 * Wide{w})),
            static_cast<int32_t>((2 * y + w) / (2 * Wide{w}))};
  }

  Wide DepthIn(const HalfPlane& plane) const {
    return y * plane.heading.x - x * plane.heading.y - Wide{plane.offset} * w;
  }
};

// A side of a shard. It starts where the one before meets it, which `from` is the nearest point to.
struct Bound {
  HalfPlane plane;
  Lattice from;
  uint32_t line;
};

// A strictly convex polygon. Empty if there is nothing.
using Shard = absl::InlinedVector<Bound, 8>;
using Signs = absl::InlinedVector<int, 16>;

// On which side of `plane` each corner lies. The rounded corner tells, unless it is close.
Signs SignsOf(const Shard& shard, const HalfPlane& plane) {
  const int64_t close = int64_t{std::abs(plane.heading.x)} + std::abs(plane.heading.y);
  Signs signs;
  const Bound* before = &shard.back();
  for (const Bound& bound : shard) {
    const int64_t rough = plane.Depth(bound.from);
    const Wide depth =
        std::abs(rough) > close ? rough : Meeting(before->plane, bound.plane).DepthIn(plane);
    signs.push_back(static_cast<int>(depth > 0) - static_cast<int>(depth < 0));
    before = &bound;
  }
  return signs;
}

// The part of `shard` whose corners have the sign `keep`. It has corners of both signs.
Shard PartOf(const Shard& shard, const Signs& signs, int keep, const HalfPlane& plane,
             uint32_t line) {
  Shard part;
  for (size_t i = 0; i < shard.size(); ++i) {
    const size_t next = i + 1 == shard.size() ? 0 : i + 1;
    if (signs[i] != keep && signs[next] != keep) continue;
    part.push_back(shard[i]);
    if (signs[i] == -keep) part.back().from = Meeting(plane, shard[i].plane).Nearest();
    if (signs[next] == keep) continue;
    const Lattice leaves =
        signs[next] == 0 ? shard[next].from : Meeting(shard[i].plane, plane).Nearest();
    part.push_back({plane, leaves, line});
  }
  return part;
}

class Carver {
 public:
  Carver(uint32_t face, AreaId area, const AreaSet& blocked, std::vector<Fragment>& fragments)
      : face_(face), area_(area), blocked_(blocked), fragments_(fragments) {}

  // Appends to `used`, unless it is null, the stencil of each fragment that has one.
  void Run(const Shard& whole, std::span<const Stencil* const> stencils,
           std::vector<const Stencil*>* used = nullptr) {
    used_ = used;
    Finish(whole, stencils);
    while (!pending_.empty()) {
      auto [shard, rest] = std::move(pending_.back());
      pending_.pop_back();
      Finish(shard, rest);
    }
  }

 private:
  // Cuts out the first stencil that overlaps `shard`, and queues what lies round it.
  void Finish(const Shard& shard, std::span<const Stencil* const> stencils) {
    for (size_t i = 0; i < stencils.size(); ++i) {
      outside_.clear();
      const Shard inside = Clip(shard, *stencils[i]);
      if (inside.empty()) continue;
      Emit(inside, stencils[i]->area);
      if (used_ != nullptr) used_->push_back(stencils[i]);
      for (Shard& part : outside_) Queue(std::move(part), stencils.subspan(i + 1));
      return;
    }
    Emit(shard, area_);
  }

  // The part of `shard` inside `stencil`. If there is one, the others are left in `outside_`.
  Shard Clip(const Shard& shard, const Stencil& stencil) {
    for (const HalfPlane& side : stencil.sides) {
      if (std::ranges::max(SignsOf(shard, side)) <= 0) return {};
    }
    Shard inside = shard;
    for (const HalfPlane& side : stencil.sides) {
      const Signs signs = SignsOf(inside, side);
      const auto [least, most] = std::ranges::minmax(signs);
      if (most <= 0) return {};
      if (least >= 0) continue;
      outside_.push_back(PartOf(inside, signs, -1, {-side.heading, -side.offset}, next_line_++));
      inside = PartOf(inside, signs, 1, side, next_line_++);
    }
    return inside;
  }

  void Queue(Shard shard, std::span<const Stencil* const> stencils) {
    LatticeBox bounds;
    for (const Bound& bound : shard) bounds.Include(bound.from);
    std::vector<const Stencil*> near;
    for (const Stencil* stencil : stencils) {
      if (stencil->bounds.Overlaps(bounds)) near.push_back(stencil);
    }
    pending_.emplace_back(std::move(shard), std::move(near));
  }

  void Emit(const Shard& shard, AreaId area) {
    if (blocked_[area]) return;
    Fragment& fragment = fragments_.emplace_back(Fragment{.face = face_, .area = area});
    for (const Bound& bound : shard) {
      fragment.edges.push_back({bound.from, bound.plane.heading, bound.line});
    }
  }

  uint32_t face_;
  AreaId area_;
  const AreaSet& blocked_;
  std::vector<Fragment>& fragments_;
  std::vector<const Stencil*>* used_ = nullptr;
  uint32_t next_line_ = Fragment::kFirstCut;
  std::vector<Shard> outside_;
  std::vector<std::pair<Shard, std::vector<const Stencil*>>> pending_;
};

Shard WholeFace(const Surface& surface, uint32_t face) {
  Shard whole;
  uint32_t number = surface.faces()[face].first_edge;
  for (const Surface::Edge& edge : surface.EdgesOf(face)) {
    if (edge.run != number++) continue;
    whole.push_back({HalfPlane::LeftOf(edge.from, surface.EndOf(edge)), edge.from, edge.run});
  }
  return whole;
}

}  // namespace

Stencil Stencil::Inside(std::span<const Lattice> outline, AreaId area) {
  Stencil stencil = {.area = area};
  for (size_t i = 0; i < outline.size(); ++i) {
    stencil.sides.push_back(HalfPlane::LeftOf(outline[i], outline[(i + 1) % outline.size()]));
    stencil.bounds.Include(outline[i]);
  }
  return stencil;
}

bool Stencil::Touches(Lattice a, Lattice b) const {
  double enters = 0;
  double leaves = 1;
  for (const HalfPlane& side : sides) {
    const int64_t slack = int64_t{std::abs(side.heading.x)} + std::abs(side.heading.y);
    const auto at_a = static_cast<double>(side.Depth(a) + slack);
    const auto at_b = static_cast<double>(side.Depth(b) + slack);
    if (at_a < 0 && at_b < 0) return false;
    if (at_a < 0) enters = std::max(enters, at_a / (at_a - at_b));
    if (at_b < 0) leaves = std::min(leaves, at_a / (at_a - at_b));
  }
  return enters <= leaves;
}

bool Stencil::MayOverlap(const Surface& surface, uint32_t face) const {
  return std::ranges::all_of(sides, [&](const HalfPlane& side) {
    return std::ranges::any_of(surface.EdgesOf(face),
                               [&](const auto& edge) { return side.Depth(edge.from) > 0; });
  });
}

void Carve(const Surface& surface, uint32_t face, std::span<const Stencil* const> stencils,
           const AreaSet& blocked, std::vector<Fragment>& fragments) {
  Carver(face, surface.faces()[face].area, blocked, fragments)
      .Run(WholeFace(surface, face), stencils);
}

std::vector<const Stencil*> StencilsThatShow(const Surface& surface, uint32_t face,
                                             std::span<const Stencil* const> stencils) {
  std::vector<const Stencil*> used;
  std::vector<Fragment> none;
  Carver(face, kWall, AreaSet().set(), none).Run(WholeFace(surface, face), stencils, &used);
  return used;
}

}  // namespace wend::mesh
