#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "routing/network/network.h"
#include "routing/network/search_tree.h"
#include "runtime/job.h"
#include "runtime/pool.h"
#include "tactics/flood.h"
#include "worlds/mesh/path_map.h"

namespace wend {

// A flood over a network's own sparse graph. By that graph's promise, any other spot then costs the
// least of a hop from an origin and a hop from a node. Where finding those hops takes a sweep, a
// map of the flood's own sweeps stands in.
class NetworkFlood final : public Flood {
 public:
  // `network` and `job` must outlive this. If the job is cancelled the answers mean nothing.
  NetworkFlood(const Network& network, std::span<const Spot> origins, Direction direction,
               const FloodLimit& limit, Job& job);

  double CostAt(const Spot& spot) const override { return ArrivalAt(spot).cost; }
  void ForEachReached(double least,
                      absl::FunctionRef<void(const ReachedSpot&)> visit) const override;
  double highest() const override { return highest_; }
  std::vector<NodeId> NodesBack(const Spot& spot) const override;

  // On a mesh: shows `visit` every convex piece that a walk of `budget` may reach, with its middle.
  void ForEachPiece(double budget, absl::FunctionRef<void(const Zone&, const Spot&)> visit) const;

  // The first other point on the way back from a spot that was reached; its own at an origin.
  Point StepBack(const Spot& spot) const;

 private:
  using Arrival = SearchTree<>::Departure;

  // These two leave the hops in `hops_`.
  void Attach(const Spot& spot, const Arrival& arrival);
  void Expand(const Arrival& arrival);
  void Relax(const Arrival& from);
  Arrival ArrivalAt(const Spot& spot) const;

  const Network& network_;
  std::vector<Spot> origins_;
  Direction direction_;
  FloodLimit limit_;
  bool on_graph_;
  Job& job_;
  Pool<SearchTree<>>::Loan tree_;
  double highest_ = 0;
  Box landings_;  // Holds the origins, and the ends of links that were reached.
  std::optional<mesh::PathMap> map_;
  std::vector<Arrival> sources_;  // Of the map.
  mutable std::vector<Hop> hops_;
};

}  // namespace wend
