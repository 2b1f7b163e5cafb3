#include "tests/mesh/mesh_oracle.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace wend {
namespace {

constexpr double kHairline = 1e-9;

double Gap(Point a, Point b, Point c, Point d) {
  if (Cross(b - a, c - a) * Cross(b - a, d - a) < -kHairline &&
      Cross(d - c, a - c) * Cross(d - c, b - c) < -kHairline) {
    return 0;
  }
  const auto reach = [](Point p, Point u, Point v) {
    return Distance(p, NearestOnSegment(p, u, v));
  };
  return std::min({reach(a, c, d), reach(b, c, d), reach(c, a, b), reach(d, a, b)});
}

// How deep the segment goes into a convex polygon: its least overlap along any edge's normal.
double Depth(const Zone& zone, Point a, Point b) {
  double depth = kInfinity;
  double least = kInfinity;
  double most = -kInfinity;
  Point from = zone.core.back();
  for (const Point to : zone.core) {
    depth = std::min(depth, std::max(Cross(to - from, a - from), Cross(to - from, b - from)) /
                                Distance(from, to));
    least = std::min(least, Cross(b - a, to - a));
    most = std::max(most, Cross(b - a, to - a));
    from = to;
  }
  return Distance(a, b) == 0 ? depth : std::min(depth, std::min(most, -least) / Distance(a, b));
}

}  // namespace

MeshOracle::MeshOracle(const RandomMesh& mesh, std::vector<Zone> obstacles, double radius)
    : mesh_(mesh), obstacles_(std::move(obstacles)), radius_(radius) {
  std::vector<Point> corners;
  for (size_t face = 0; face < mesh.faces.size(); ++face) {
    const Triangle t = mesh.CornersOf(face);
    for (int i = 0; i < 3; ++i) {
      if (mesh.neighbours[face][i] != -1) continue;
      walls_.emplace_back(t[i], t[(i + 1) % 3]);
      if (radius == 0) bends_.push_back({face, t[i]});
      if (radius > 0) corners.push_back(t[i]);
    }
  }
  for (const Zone& zone : obstacles_) corners.append_range(zone.core);
  const int samples = radius > 0 ? 24 : 1;
  for (const Point corner : corners) {
    for (int i = 0; i < samples; ++i) {
      const double angle = 2 * std::numbers::pi * i / samples;
      const Point p = corner + Point{std::cos(angle), std::sin(angle)} * (radius * 1.009);
      for (size_t face = 0; face < mesh.faces.size(); ++face) {
        if (Holds(face, p, 0) && Sees({face, p}, {face, p})) bends_.push_back({face, p});
      }
    }
  }
  lengths_.assign(bends_.size(), std::vector(bends_.size(), kInfinity));
  for (size_t i = 0; i < bends_.size(); ++i) {
    for (size_t j = 0; j < i; ++j) {
      if (!Sees(bends_[i], bends_[j])) continue;
      lengths_[i][j] = lengths_[j][i] = Distance(bends_[i].point, bends_[j].point);
    }
  }
}

bool MeshOracle::Holds(size_t face, Point point, double slack) const {
  const auto [a, b, c] = mesh_.CornersOf(face);
  return std::min({Cross(b - a, point - a), Cross(c - b, point - b), Cross(a - c, point - c)}) >=
             0 ||
         std::min({Gap(point, point, a, b), Gap(point, point, b, c), Gap(point, point, c, a)}) <=
             slack;
}

double MeshOracle::HeightOf(size_t face, Point p) const {
  const auto [a, b, c] = mesh_.CornersOf(face);
  return (Cross(c - b, p - b) * a.z + Cross(a - c, p - c) * b.z + Cross(b - a, p - a) * c.z) /
         Cross(b - a, c - a);
}

std::vector<size_t> MeshOracle::Follow(const Place& from, Point to, double slack) const {
  std::vector<size_t> met = {from.face};
  for (size_t i = 0; i < met.size(); ++i) {
    const Triangle t = mesh_.CornersOf(met[i]);
    for (int edge = 0; edge < 3; ++edge) {
      const int beyond = mesh_.neighbours[met[i]][edge];
      if (beyond != -1 && !std::ranges::contains(met, beyond) &&
          Gap(from.point, to, t[edge], t[(edge + 1) % 3]) <= slack) {
        met.push_back(beyond);
      }
    }
  }
  std::erase_if(met, [&](size_t face) { return !Holds(face, to, slack); });
  return met;
}

double MeshOracle::Clearance(Point a, Point b) const {
  double least = kInfinity;
  for (const Zone& zone : obstacles_) {
    if (const double depth = Depth(zone, a, b); depth > 0) least = std::min(least, -depth);
    for (size_t i = 0; i < zone.core.size() && radius_ > 0; ++i) {
      least = std::min(least, Gap(a, b, zone.core[i], zone.core[(i + 1) % zone.core.size()]));
    }
  }
  for (size_t i = 0; i < walls_.size() && radius_ > 0; ++i) {
    least = std::min(least, Gap(a, b, walls_[i].first, walls_[i].second));
  }
  return least;
}

bool MeshOracle::Sees(const Place& from, const Place& to) const {
  return std::ranges::contains(Follow(from, to.point, kHairline), to.face) &&
         Clearance(from.point, to.point) >= radius_ - kHairline;
}

double MeshOracle::Shortest(const Place& start, const Place& goal) const {
  const auto direct = [this](const Place& a, const Place& b) {
    return Sees(a, b) ? Distance(a.point, b.point) : kInfinity;
  };
  double best = direct(start, goal);
  std::vector<double> open;
  open.reserve(bends_.size());
  for (const Place& bend : bends_) open.push_back(direct(start, bend));
  std::vector<bool> done(bends_.size());
  while (!open.empty() && std::ranges::min(open) < best) {
    const size_t next = std::ranges::min_element(open) - open.begin();
    const double length = std::exchange(open[next], kInfinity);
    done[next] = true;
    best = std::min(best, length + direct(bends_[next], goal));
    for (size_t i = 0; i < open.size(); ++i) {
      if (!done[i]) open[i] = std::min(open[i], length + lengths_[next][i]);
    }
  }
  return best;
}

}  // namespace wend
