#pragma once

#include <memory>
#include <random>
#include <vector>

#include "tests/oracles/dijkstra.h"
#include "worlds/edit.h"
#include "worlds/world.h"

namespace wend::oracle {

// A graph as plainly as it can be held. A node's id is its index, no two share a position, and the
// one area beside the ground is "mud".
struct PlainGraph {
  static constexpr double kMud = 3;

  struct Node {
    Point position;
    bool muddy = false;
    bool present = true;
  };
  struct Edge {
    int from = 0;
    int to = 0;
    std::optional<double> cost;
    bool one_way = false;
  };

  std::vector<Node> nodes;
  std::vector<Edge> edges;   // At most one for each pair.
  std::vector<Point> rocks;  // The centres of obstacles of radius 1.
  bool two_way = false;      // All new edges are.

  static PlainGraph Random(std::mt19937& random, int size);

  std::shared_ptr<const World> MakeWorld() const;

  // Changes this graph, and gives the edits that do the same to a world.
  std::vector<Edit> ChangeAtRandom(std::mt19937& random);

  bool IsFree(int node) const;
  // -1 if none is there.
  int NodeAt(Point point) const;
  Adjacency Arcs() const;

 private:
  Edge RandomEdge(std::mt19937& random) const;
  void Join(const Edge& edge);
  bool IsClear(Point from, Point to) const;
};

}  // namespace wend::oracle
