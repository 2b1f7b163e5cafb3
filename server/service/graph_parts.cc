#include "service/graph_parts.h"

#include <utility>

#include "worlds/graph/graph_map.h"

namespace wend {
namespace {

// A graph speaks in the engine's own axes.
Point GraphPoint(const v1::Point& point) { return {point.x(), point.y(), point.z()}; }

template <typename Message>
Place ReadPlaceFields(const Message& message, absl::FunctionRef<Point(const v1::Point&)> read) {
  Place place = {.name = message.name(), .tags = {message.tags().begin(), message.tags().end()}};
  for (const v1::Point& slot : message.slots().positions()) place.slots.push_back(read(slot));
  if (message.slots().has_capacity()) place.capacity = message.slots().capacity();
  if (message.slots().has_spacing()) place.spacing = message.slots().spacing();
  return place;
}

}  // namespace

GraphNode ReadNode(const v1::Node& message) {
  GraphNode node = {message.id(), GraphPoint(message.position())};
  if (!message.area().empty()) node.area = message.area();
  return node;
}

GraphEdge ReadEdge(const v1::Edge& message) {
  GraphEdge edge = {.from = message.from(),
                    .to = message.to(),
                    .one_way = message.one_way(),
                    .area = message.area()};
  if (message.has_cost()) edge.cost = message.cost();
  return edge;
}

Room ReadRoom(const v1::Room& message) {
  Room room = {ReadPlaceFields(message, GraphPoint),
               {GraphPoint(message.box().min()), GraphPoint(message.box().max())}};
  if (message.has_open()) {
    const v1::Sides& open = message.open();
    room.open_sides = (open.left() ? kLeftSide : 0) | (open.right() ? kRightSide : 0) |
                      (open.down() ? kDownSide : 0) | (open.up() ? kUpSide : 0);
  }
  if (message.has_floor_height()) room.floor_height = message.floor_height();
  if (!message.area().empty()) room.area = message.area();
  return room;
}

Place PlaceOver(std::optional<Zone> region, const v1::Place& message, const Axes& axes) {
  Place place =
      ReadPlaceFields(message, [&axes](const v1::Point& point) { return axes.Read(point); });
  place.region = std::move(region);
  // A zone does not keep the height of a circle's centre or of a polygon's corners.
  if (message.has_circle()) place.position = axes.Read(message.circle().centre());
  if (message.has_polygon()) {
    place.position = MiddleOf(*place.region);
    place.position->z = axes.Read(message.polygon().corners(0)).z;
  }
  if (message.has_position()) place.position = axes.Read(message.position());
  return place;
}

absl::StatusOr<std::shared_ptr<const World>> BuildGraph(const v1::Graph& graph,
                                                        std::span<const Area> areas) {
  GraphMap map;
  for (const Area& area : areas) {
    if (const auto id = map.areas.Define(area); !id.ok()) return id.status();
  }
  map.nodes.reserve(graph.nodes_size());
  map.edges.reserve(graph.edges_size());
  for (const v1::Node& node : graph.nodes()) map.nodes.push_back(ReadNode(node));
  for (const v1::Edge& edge : graph.edges()) map.edges.push_back(ReadEdge(edge));
  for (const v1::Room& room : graph.rooms()) map.rooms.push_back(ReadRoom(room));
  return MakeGraphWorld(map);
}

}  // namespace wend
