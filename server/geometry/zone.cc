#include "geometry/zone.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "absl/strings/str_cat.h"
#include "geometry/angle.h"

namespace wend {
namespace {

constexpr size_t kMostCorners = 256;

using Stretch = Zone::Stretch;

std::optional<Stretch> ClipToDisc(Point a, Point b, Point centre, double radius) {
  const double length = Distance(a, b);
  if (length == 0)
    return Distance(a, centre) <= radius ? std::optional(Stretch{0, 1}) : std::nullopt;
  const double aside = Cross(b - a, centre - a) / length;
  if (std::abs(aside) > radius) return std::nullopt;
  const double middle = Dot(b - a, centre - a) / length;
  const double half = std::sqrt(radius * radius - aside * aside);
  const Stretch inside = {std::max(0., (middle - half) / length),
                          std::min(1., (middle + half) / length)};
  return inside.enters <= inside.leaves ? std::optional(inside) : std::nullopt;
}

std::optional<Stretch> ClipToPolygon(Point a, Point b, std::span<const Point> corners) {
  Stretch inside = {0, 1};
  Point from = corners.back();
  for (const Point to : corners) {
    const double at_a = Cross(to - from, a - from);
    const double at_b = Cross(to - from, b - from);
    if (at_a < 0 && at_b < 0) return std::nullopt;
    if (at_a < 0) inside.enters = std::max(inside.enters, at_a / (at_a - at_b));
    if (at_b < 0) inside.leaves = std::min(inside.leaves, at_a / (at_a - at_b));
    from = to;
  }
  return inside.enters <= inside.leaves ? std::optional(inside) : std::nullopt;
}

}  // namespace

absl::StatusOr<Zone> Zone::FromBox(const Box& box) {
  if (!IsFinite(box.min) || !IsFinite(box.max)) {
    return absl::InvalidArgumentError("a box has a coordinate that is not a finite number");
  }
  if (box.min.x > box.max.x || box.min.y > box.max.y || box.min.z > box.max.z) {
    return absl::InvalidArgumentError("a box has its min beyond its max");
  }
  return Around(box);
}

absl::StatusOr<Zone> Zone::FromCircle(Point centre, double radius) {
  if (!IsFinite(centre) || !std::isfinite(radius) || radius <= 0) {
    return absl::InvalidArgumentError("a circle needs a finite centre and a radius above 0");
  }
  return Zone{.core = {{centre.x, centre.y}}, .radius = radius};
}

absl::StatusOr<Zone> Zone::FromPolygon(std::span<const Point> corners) {
  if (corners.size() > kMostCorners) {
    return absl::InvalidArgumentError(
        absl::StrCat("a polygon has more than ", kMostCorners, " corners"));
  }
  Zone zone;
  for (const Point corner : corners) {
    if (!IsFinite(corner)) {
      return absl::InvalidArgumentError("a polygon has a coordinate that is not a finite number");
    }
    const Point flat = {corner.x, corner.y};
    if (zone.core.empty() || (flat != zone.core.back() && flat != zone.core.front())) {
      zone.core.push_back(flat);
    }
  }
  // A convex polygon turns one way only, through one full circle. Floats bend a straight edge.
  constexpr double kSlack = 1e-4;
  double turned = 0;
  double turned_either_way = 0;
  double area = 0;
  const size_t count = zone.core.size();
  for (size_t i = 0; i < count; ++i) {
    const Point in = zone.core[(i + 1) % count] - zone.core[i];
    const Point out = zone.core[(i + 2) % count] - zone.core[(i + 1) % count];
    const double turn = AngleBetween(in, out);
    turned += turn;
    turned_either_way += std::abs(turn);
    area += Cross(zone.core[i] - zone.core[0], in);
  }
  if (area == 0) return absl::InvalidArgumentError("a polygon needs three corners not in line");
  if (turned_either_way > 2 * std::numbers::pi + kSlack) {
    return absl::InvalidArgumentError("a polygon is not convex: send it as several convex ones");
  }
  if (turned < 0) std::ranges::reverse(zone.core);
  return zone;
}

Zone Zone::Around(const Box& box) {
  Zone zone = {.core = {{box.min.x, box.min.y}}, .bottom = box.min.z, .top = box.max.z};
  const bool wide = box.max.x > box.min.x;
  const bool deep = box.max.y > box.min.y;
  if (wide && deep) zone.core.push_back({box.max.x, box.min.y});
  if (wide || deep) zone.core.push_back({box.max.x, box.max.y});
  if (wide && deep) zone.core.push_back({box.min.x, box.max.y});
  return zone;
}

Box Zone::Bounds() const {
  Box bounds;
  for (const Point corner : core) bounds.Include(corner);
  bounds.min.z = bottom;
  bounds.max.z = top;
  return bounds.Grown(radius);
}

Point Zone::Nearest(Point p) const {
  bool inside = core.size() >= 3;
  Point nearest = core.back();
  Point from = core.back();
  for (const Point to : core) {
    inside = inside && Cross(to - from, p - from) >= 0;
    const Point candidate = NearestOnSegment(p, from, to);
    if (Dot(candidate - p, candidate - p) < Dot(nearest - p, nearest - p)) nearest = candidate;
    from = to;
  }
  const double distance = Distance(p, nearest);
  if (inside || distance <= radius) return p;
  nearest.z = p.z;
  return Lerp(nearest, p, radius / distance);
}

// The zone is the union of its core, a disc at each corner and a strip along each edge.
std::optional<Stretch> Zone::Clip(Point a, Point b) const {
  std::optional<Stretch> whole;
  const auto include = [&whole](std::optional<Stretch> part) {
    if (!part) return;
    whole = whole ? Stretch{std::min(whole->enters, part->enters),
                            std::max(whole->leaves, part->leaves)}
                  : *part;
  };
  if (core.size() >= 3) include(ClipToPolygon(a, b, core));
  if (radius == 0) return whole;
  Point from = core.back();
  for (const Point to : core) {
    include(ClipToDisc(a, b, to, radius));
    if (from != to) {
      const Point out = Point{to.y - from.y, from.x - to.x} * (radius / Distance(from, to));
      include(ClipToPolygon(a, b, std::array{from, from + out, to + out, to}));
    }
    from = to;
  }
  return whole;
}

bool Pierces(Point from, Point to, const Zone& zone) {
  // A zone that is a point or a line still has to be met.
  const bool thin = zone.core.size() < 3 && zone.radius == 0;
  constexpr double kHair = 1e-9;
  const std::optional<Zone::Stretch> inside =
      thin ? Zone{zone.core, kHair}.Clip(from, to) : zone.Clip(from, to);
  if (!inside) return false;
  const double one = Lerp(from, to, inside->enters).z;
  const double other = Lerp(from, to, inside->leaves).z;
  return std::min(one, other) <= zone.top && std::max(one, other) >= zone.bottom;
}

}  // namespace wend
