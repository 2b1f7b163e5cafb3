#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "geometry/point.h"
#include "worlds/space.h"

namespace wend {

// A place that a flood reached: a cell of a grid, a node of a graph, or the middle of a convex
// piece of a mesh.
struct ReachedSpot {
  Spot spot;
  double cost = 0;
};

// How far a flood need go.
struct FloodLimit {
  double budget = kInfinity;
  // It may also give too high a cost for a place from which a straight walk to `focus` would bring
  // the total over `budget_to_focus`. That must be infinite in a network with cheap links.
  Point focus;
  double budget_to_focus = kInfinity;
};

// The outcome of one search by Dijkstra's algorithm, outwards from some origins or backwards from
// them, as far as a budget. For one thread.
class Flood {
 public:
  virtual ~Flood() = default;

  // Infinite if the spot is out of reach, or past the budget.
  virtual double CostAt(const Spot& spot) const = 0;

  // Shows `visit` the places that cost `least` or more.
  virtual void ForEachReached(double least,
                              absl::FunctionRef<void(const ReachedSpot&)> visit) const = 0;

  // The most that a place costs, if that is known without visiting them, or else 0.
  virtual double highest() const = 0;

  // The nodes of a cheapest route between a spot that was reached and an origin, from that spot on.
  // The same world gives the same route.
  virtual std::vector<NodeId> NodesBack(const Spot& spot) const = 0;
};

}  // namespace wend
