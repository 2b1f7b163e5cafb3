#pragma once

#include <memory>
#include <optional>
#include <span>

#include "absl/status/statusor.h"
#include "service/axes.h"
#include "wend/v1/graph.pb.h"
#include "wend/v1/place.pb.h"
#include "worlds/world.h"

// Graphs, rooms and places, from their messages. The world that takes them checks them.
namespace wend {

GraphNode ReadNode(const v1::Node& message);
GraphEdge ReadEdge(const v1::Edge& message);
Room ReadRoom(const v1::Room& message);

// `region` is the message's shape.
Place PlaceOver(std::optional<Zone> region, const v1::Place& message, const Axes& axes);

absl::StatusOr<std::shared_ptr<const World>> BuildGraph(const v1::Graph& graph,
                                                        std::span<const Area> areas);

}  // namespace wend
