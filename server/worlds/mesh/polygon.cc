#include "worlds/mesh/polygon.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "geometry/lattice_box.h"
#include "worlds/mesh/frame.h"

namespace wend::mesh {
namespace {

int SideOf(Lattice a, Lattice b, Lattice p) {
  const int64_t cross = Cross(b - a, p - a);
  return static_cast<int>(cross > 0) - static_cast<int>(cross < 0);
}

bool SegmentsMeet(Lattice a, Lattice b, Lattice c, Lattice d) {
  return LatticeBox::Spanning(a, b).Overlaps(LatticeBox::Spanning(c, d)) &&
         SideOf(a, b, c) * SideOf(a, b, d) <= 0 && SideOf(c, d, a) * SideOf(c, d, b) <= 0;
}

// Part of a ring. Places count round it without end.
struct Loop {
  std::span<const Lattice> ring;
  const Picks& picks;

  size_t size() const { return picks.size(); }
  Lattice operator[](size_t i) const { return ring[picks[i % size()]]; }
  Lattice Before(size_t i) const { return (*this)[i + size() - 1]; }

  bool IsReflex(size_t i) const { return SideOf(Before(i), (*this)[i], (*this)[i + 1]) < 0; }

  bool LeadsInside(size_t i, Lattice target) const {
    const bool left_of_in = SideOf(Before(i), (*this)[i], target) > 0;
    const bool left_of_out = SideOf((*this)[i], (*this)[i + 1], target) > 0;
    return IsReflex(i) ? left_of_in || left_of_out : left_of_in && left_of_out;
  }

  bool IsDiagonal(size_t i, size_t j) const {
    const Lattice a = (*this)[i];
    const Lattice b = (*this)[j];
    if (!LeadsInside(i, b) || !LeadsInside(j, a)) return false;
    for (size_t k = 0; k < size(); ++k) {
      const Lattice c = (*this)[k];
      const Lattice d = (*this)[k + 1];
      if (c != a && c != b && d != a && d != b && SegmentsMeet(a, b, c, d)) return false;
    }
    return true;
  }

  // The far end of the diagonal that most nearly halves the reflex angle at `i`.
  std::optional<size_t> BestDiagonal(size_t i) const {
    const auto unit = [](Lattice v) { return AsPoint(v) * (1 / std::max(Length(AsPoint(v)), 1.)); };
    const Point in = unit((*this)[i] - Before(i));
    const Point out = unit((*this)[i + 1] - (*this)[i]);
    const Point inward = in - out + Point{-in.y - out.y, in.x + out.x};
    std::vector<std::pair<double, size_t>> ends;
    for (size_t j = i + 2; j + 1 < i + size(); ++j) {
      ends.emplace_back(-Dot(inward, unit((*this)[j] - (*this)[i])), j);
    }
    std::ranges::sort(ends);
    for (const auto& [score, j] : ends) {
      if (IsDiagonal(i, j)) return j;
    }
    return std::nullopt;
  }

  Picks Slice(size_t first, size_t last) const {
    Picks slice;
    for (size_t i = first; i <= last; ++i) slice.push_back(picks[i % size()]);
    return slice;
  }
};

// The corners as seen along the axis that shows most of the polygon, running anticlockwise.
Ring Flattened(std::span<const Point> corners) {
  Point normal;
  Point from = corners.back() - corners.front();
  for (const Point corner : corners) {
    const Point to = corner - corners.front();
    normal = normal + Point{from.y * to.z - from.z * to.y, from.z * to.x - from.x * to.z,
                            from.x * to.y - from.y * to.x};
    from = to;
  }
  const double most = std::max({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)});
  const auto flatten = [&](Point p) {
    if (std::abs(normal.z) == most) return normal.z > 0 ? Point{p.x, p.y} : Point{p.y, p.x};
    if (std::abs(normal.y) == most) return normal.y > 0 ? Point{p.z, p.x} : Point{p.x, p.z};
    return normal.x > 0 ? Point{p.y, p.z} : Point{p.z, p.y};
  };
  Box bounds;
  for (const Point corner : corners) bounds.Include(flatten(corner));
  const Frame frame(bounds, 0);
  Ring ring;
  for (const Point corner : corners) ring.push_back(frame.ToLattice(flatten(corner)));
  return ring;
}

}  // namespace

int64_t TwiceArea(std::span<const Lattice> ring) {
  uint64_t sum = 0;  // The terms may overflow where the total does not.
  for (size_t i = 2; i < ring.size(); ++i) sum += Cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return static_cast<int64_t>(sum);
}

std::vector<Picks> ConvexParts(std::span<const Lattice> ring) {
  std::vector<Picks> parts;
  std::vector<Picks> pending = {Picks(ring.size())};
  std::ranges::iota(pending[0], 0);
  while (!pending.empty()) {
    const Picks picks = std::move(pending.back());
    pending.pop_back();
    const Loop loop = {ring, picks};
    size_t reflex = 0;
    while (reflex < loop.size() && !loop.IsReflex(reflex)) ++reflex;
    if (reflex == loop.size()) {
      parts.push_back(picks);
    } else if (const std::optional<size_t> end = loop.BestDiagonal(reflex)) {
      pending.push_back(loop.Slice(reflex, *end));
      pending.push_back(loop.Slice(*end, reflex + loop.size()));
    }
  }
  return parts;
}

Ring HullOf(Ring points) {
  if (points.size() < 3) return points;
  std::ranges::sort(points, {}, [](Lattice p) { return std::pair(p.x, p.y); });
  Ring hull;
  for (int half = 0; half < 2; ++half) {
    const size_t first = hull.size();
    for (const Lattice point : points) {
      while (hull.size() >= first + 2 && SideOf(hull[hull.size() - 2], hull.back(), point) <= 0) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  return hull;
}

void ClipToSlab(Points& polygon, double Point::* axis, double least, double most) {
  for (const auto& [bound, sign] : {std::pair(least, 1.), std::pair(most, -1.)}) {
    Points kept;
    for (size_t i = 0; i < polygon.size(); ++i) {
      const Point from = polygon[i];
      const Point to = polygon[(i + 1) % polygon.size()];
      const bool inside = sign * (from.*axis - bound) >= 0;
      if (inside) kept.push_back(from);
      if (inside == (sign * (to.*axis - bound) >= 0)) continue;
      const auto [in, out] = inside ? std::pair(from, to) : std::pair(to, from);
      kept.push_back(Lerp(in, out, (bound - in.*axis) / (out.*axis - in.*axis)));
      kept.back().*axis = bound;
    }
    polygon = std::move(kept);
  }
}

void ClipFromAbove(Points& polygon, const Box& box) {
  ClipToSlab(polygon, &Point::x, box.min.x, box.max.x);
  ClipToSlab(polygon, &Point::y, box.min.y, box.max.y);
}

void Triangulate(std::span<const Point> corners, std::vector<Triangle>& triangles) {
  if (corners.size() == 3) triangles.push_back({corners[0], corners[1], corners[2]});
  if (corners.size() <= 3) return;
  const Ring flat = Flattened(corners);
  Ring ring;
  absl::InlinedVector<Point, 8> kept;
  for (uint32_t i = 0; i < flat.size(); ++i) {
    if (flat[i] == flat[(i + 1) % flat.size()]) continue;
    ring.push_back(flat[i]);
    kept.push_back(corners[i]);
  }
  for (const Picks& part : ConvexParts(ring)) {
    for (size_t i = 2; i < part.size(); ++i) {
      triangles.push_back({kept[part[0]], kept[part[i - 1]], kept[part[i]]});
    }
  }
}

}  // namespace wend::mesh
