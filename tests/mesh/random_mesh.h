#pragma once

#include <array>
#include <random>
#include <vector>

#include "geometry/zone.h"
#include "worlds/mesh/mesh_map.h"

namespace wend {

// `p` as a file or a call would carry it.
Point AsFloats(Point p);

// Triangles with random holes, that know their neighbours by shared vertex numbers.
struct RandomMesh {
  enum class Layout {
    kSquares,  // On whole numbers, so that many edges lie in line.
    kRough,    // Shaken, and hilly.
    kSpiral,   // A ramp that winds over itself twice.
  };

  RandomMesh(Layout layout, Point origin, std::mt19937& random);

  Triangle CornersOf(size_t face) const;

  // The same ground with no shared vertex, either winding, and some triangles cut into slivers that
  // meet their neighbours in T-junctions. Coordinates are floats.
  MeshMap Export(std::mt19937& random) const;

  struct Place {
    size_t face;
    Point point;
  };
  Place AnyPlace(std::mt19937& random) const;

  // A rectangle at any angle, through all floors.
  Zone AnyZone(std::mt19937& random) const;

  std::vector<Point> vertices;
  std::vector<std::array<int, 3>> faces;  // Anticlockwise.
  // For each face's edge from its corner i, the face beyond, or -1.
  std::vector<std::array<int, 3>> neighbours;
};

}  // namespace wend
