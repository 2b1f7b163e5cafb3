#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "routing/network/network.h"
#include "runtime/job.h"
#include "search/frontier.h"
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
               double budget, Job& job);

  double CostAt(const Spot& spot) const override { return ArrivalAt(spot).cost; }
  void ForEachStation(double least, absl::FunctionRef<void(const Station&)> visit) const override;
  double highest() const override { return 0; }
  std::vector<NodeId> NodesBack(const Spot& spot) const override;

  // On a mesh: shows `visit` every convex piece that the budget may reach, with its middle.
  void ForEachPiece(absl::FunctionRef<void(const Zone&, const Spot&)> visit) const;

  // The first other point on the way back from a spot that was reached; its own at an origin.
  Point StepBack(const Spot& spot) const;

 private:
  struct Arrival {
    double cost = kInfinity;
    uint32_t last = kNoNode;  // The visit that it comes from, or else
    uint32_t origin = 0;      // the origin.
  };

  // These two leave the hops in `hops_`.
  void Attach(const Spot& spot, const Arrival& arrival);
  void Expand(const Arrival& arrival);
  void Relax(const Hop& hop, double cost_before, uint32_t parent, uint32_t origin);
  Arrival ArrivalAt(const Spot& spot) const;
  // Holds every spot within the budget.
  Box Reach() const;

  const Network& network_;
  std::vector<Spot> origins_;
  Direction direction_;
  double budget_;
  Job& job_;
  absl::flat_hash_map<NodeId, uint32_t> visit_of_;
  std::vector<std::pair<NodeId, uint32_t>> visits_;  // Each with its origin.
  Frontier frontier_;
  std::optional<mesh::PathMap> map_;
  std::vector<Arrival> sources_;  // Of the map.
  mutable std::vector<Hop> hops_;
};

}  // namespace wend
