#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "worlds/areas.h"
#include "worlds/graph/graph_parts.h"
#include "worlds/world.h"

namespace wend {

// A graph as a file or a caller gives it. It may be empty. Here, unlike in edits, two nodes may
// have many edges between them.
struct GraphMap {
  std::vector<GraphNode> nodes;  // One with no id has its index, in decimal, for one.
  std::vector<GraphEdge> edges;
  std::vector<Room> rooms;
  Areas areas;
};

// INVALID_ARGUMENT names the node, edge or room at fault; RESOURCE_EXHAUSTED, the limit on nodes.
absl::StatusOr<std::shared_ptr<const World>> MakeGraphWorld(const GraphMap& map);

// Whether `world` is a graph with that node.
bool HasNode(const World& world, const std::string& id);

// INVALID_ARGUMENT if `edits` add an edge to a node that neither they nor `world` have. A world
// itself takes such an edge, so that a log of edits can be compacted, but a caller has mistyped.
absl::Status CheckEdgeEnds(const World& world, std::span<const Edit> edits);

}  // namespace wend
