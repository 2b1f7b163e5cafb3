#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "tests/mesh/random_mesh.h"

namespace wend {

// Shortest paths by brute force: Dijkstra's search over every place where a path could bend, with
// every pair tried for a clear line. It shares no code with the mesh world.
class MeshOracle {
 public:
  using Place = RandomMesh::Place;

  // Only a mesh of one floor may have a `radius`. Its arcs are sampled, from outside.
  MeshOracle(const RandomMesh& mesh, std::vector<Zone> obstacles, double radius = 0);

  // Infinite if there is no path.
  double Shortest(const Place& start, const Place& goal) const;

  // From `from`, the faces that hold `to` at the end of a straight line over the mesh. The line may
  // be off by `slack`.
  std::vector<size_t> Follow(const Place& from, Point to, double slack) const;

  // How far the segment keeps from walls and obstacles. Negative if it enters an obstacle.
  double Clearance(Point a, Point b) const;

  double HeightOf(size_t face, Point point) const;

 private:
  bool Holds(size_t face, Point point, double slack) const;
  bool Sees(const Place& from, const Place& to) const;

  const RandomMesh& mesh_;
  std::vector<Zone> obstacles_;
  double radius_;
  std::vector<std::pair<Point, Point>> walls_;
  std::vector<Place> bends_;
  std::vector<std::vector<double>> lengths_;  // Between bends.
};

}  // namespace wend
