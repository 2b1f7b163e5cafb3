#include "tests/mesh/random_mesh.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

namespace wend {
namespace {

double Uniform(std::mt19937& random, double least, double most) {
  return std::uniform_real_distribution(least, most)(random);
}

Point VertexAt(RandomMesh::Layout layout, int column, int row, std::mt19937& random) {
  if (layout == RandomMesh::Layout::kSquares) return {2. * column, 2. * row};
  const Point p = {column + Uniform(random, -.2, .2), row + Uniform(random, -.2, .2)};
  if (layout == RandomMesh::Layout::kRough) return {2 * p.x, 2 * p.y, Uniform(random, 0, .8)};
  const double angle = -p.x * .55;
  const double radius = 2.5 + 2 * p.y;
  return {radius * std::cos(angle), radius * std::sin(angle), .5 * p.x};
}

}  // namespace

Point AsFloats(Point p) {
  // Volatile, or GCC's vectoriser drops the rounding.
  const auto round = [](double v) -> double {
    const volatile auto f = static_cast<float>(v);
    return f;
  };
  return {round(p.x), round(p.y), round(p.z)};
}

RandomMesh::RandomMesh(Layout layout, Point origin, std::mt19937& random) {
  const int columns = layout == Layout::kSpiral ? 24 : 8;
  const int rows = layout == Layout::kSpiral ? 3 : 7;
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      vertices.push_back(AsFloats(origin + VertexAt(layout, column, row, random)));
    }
  }
  const double holes = Uniform(random, 0, layout == Layout::kSpiral ? .12 : .25);
  for (int cell = 0; cell < rows * columns; ++cell) {
    const int a = cell + cell / columns;
    std::array quad = {a, a + 1, a + columns + 2, a + columns + 1};
    std::ranges::rotate(quad, quad.begin() + random() % 2);
    for (const auto& face :
         {std::array{quad[0], quad[1], quad[2]}, std::array{quad[0], quad[2], quad[3]}}) {
      if (Uniform(random, 0, 1) >= holes) faces.push_back(face);
    }
  }
  std::map<std::pair<int, int>, int> owners;
  for (size_t face = 0; face < faces.size(); ++face) {
    for (int i = 0; i < 3; ++i)
      owners[{faces[face][i], faces[face][(i + 1) % 3]}] = static_cast<int>(face);
  }
  for (const auto& face : faces) {
    auto& beyond = neighbours.emplace_back();
    for (int i = 0; i < 3; ++i) {
      const auto owner = owners.find({face[(i + 1) % 3], face[i]});
      beyond[i] = owner == owners.end() ? -1 : owner->second;
    }
  }
}

Triangle RandomMesh::CornersOf(size_t face) const {
  return {vertices[faces[face][0]], vertices[faces[face][1]], vertices[faces[face][2]]};
}

MeshMap RandomMesh::Export(std::mt19937& random) const {
  MeshMap map;
  const auto add = [&](Point a, Point b, Point c) {
    if (random() % 2 == 0) std::swap(b, c);
    map.faces.push_back({.corners = {a, b, c}});
  };
  for (size_t face = 0; face < faces.size(); ++face) {
    Triangle t = CornersOf(face);
    std::ranges::rotate(t, t.begin() + random() % 3);
    if (random() % 4 != 0) {
      add(t[0], t[1], t[2]);
      continue;
    }
    const double share = std::array{.5, Uniform(random, 0, 1), 1e-2, 1e-4}[random() % 4];
    const Point cut = AsFloats(Lerp(t[0], t[1], share));
    add(t[0], cut, t[2]);
    add(cut, t[1], t[2]);
  }
  std::ranges::shuffle(map.faces, random);
  return map;
}

RandomMesh::Place RandomMesh::AnyPlace(std::mt19937& random) const {
  const size_t face = random() % faces.size();
  const Triangle t = CornersOf(face);
  return {face, Lerp(Lerp(t[0], t[1], Uniform(random, .05, .95)), t[2], Uniform(random, .05, .9))};
}

Zone RandomMesh::AnyZone(std::mt19937& random) const {
  const Point middle = AnyPlace(random).point;
  const double angle = Uniform(random, 0, 7);
  const Point u = Point{std::cos(angle), std::sin(angle)} * Uniform(random, .2, 2);
  const Point v = Point{-std::sin(angle), std::cos(angle)} * Uniform(random, .1, 1);
  return Zone::FromPolygon(
             std::array{middle - u - v, middle + u - v, middle + u + v, middle - u + v})
      .value();
}

}  // namespace wend
