#include "service/search_graph.h"

#include <span>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "routing/network/network.h"
#include "routing/router.h"
#include "service/cancelled.h"
#include "service/movers.h"
#include "service/sighting.h"

namespace wend {
namespace {

constexpr size_t kMostNodesShown = 50'000;
constexpr size_t kMostEdgesShown = 100'000;

// Appends both ends of each edge of `nodes`, once. Returns false if they are too many.
bool ListEdges(const Network& network, std::span<const NodeId> nodes, const Box& window, Job& job,
               std::vector<Point>& ends) {
  const bool directed = network.directed();
  std::vector<Hop> hops;
  for (const NodeId node : nodes) {
    if (!job.Continue()) return false;
    hops.clear();
    network.Expand(node, nullptr, Direction::kOut, hops);
    absl::flat_hash_set<NodeId> seen;  // A hop may come twice.
    for (const Hop& hop : hops) {
      if (!seen.insert(hop.node).second) continue;
      const Point other = network.PointOf(hop.node);
      if (!directed && hop.node < node && window.Contains(other)) continue;
      ends.insert(ends.end(), {network.PointOf(node), other});
    }
    if (ends.size() > 2 * kMostEdgesShown) return false;
  }
  return true;
}

void WriteGraph(const Network& network, const Sighting& sighting, Job& job,
                v1::GetSearchGraphResponse& response) {
  std::vector<NodeId> nodes;
  job.Aside([&] {
    nodes = network.Nodes();
    response.set_node_count(nodes.size());
    std::erase_if(nodes,
                  [&](NodeId node) { return !sighting.window.Contains(network.PointOf(node)); });
  });
  std::vector<Point> points;
  const size_t stride = (nodes.size() + kMostNodesShown - 1) / kMostNodesShown;
  for (size_t i = 0; i < nodes.size(); i += stride) {
    points.push_back(network.PointOf(nodes[i]));
    response.add_node_areas(network.world().AreaUnder(points.back()).value_or(kGround));
  }
  sighting.axes.AppendFlat(points, *response.mutable_nodes());
  points.clear();
  response.set_truncated(stride > 1 || !ListEdges(network, nodes, sighting.window, job, points));
  if (!response.truncated()) sighting.axes.AppendFlat(points, *response.mutable_edges());
}

}  // namespace

absl::Status HandleGetSearchGraph(Backend& backend, const v1::GetSearchGraphRequest& request,
                                  v1::GetSearchGraphResponse& response, Job& job) {
  const absl::StatusOr<Sighting> sighting = Sighting::Of(backend, request, job);
  if (!sighting.ok()) return sighting.status();
  const Snapshot& snapshot = *sighting->snapshot;
  const absl::StatusOr<MoverReader> movers = MoverReader::Create(snapshot, request.mover());
  if (!movers.ok()) return movers.status();
  const auto router = snapshot.navigator->RouterFor(
      movers->common(), request.steps() ? PathKind::kSteps : PathKind::kSmooth);
  if (!router.ok()) return router.status();
  response.set_version(snapshot.version);
  response.set_dimensions(sighting->axes.dimensions());
  WriteGraph((*router)->network(), *sighting, job, response);
  return job.Continue() ? absl::OkStatus() : CancelledStatus();
}

}  // namespace wend
