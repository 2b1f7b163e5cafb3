// How a GraphWorld is loaded and edited.
#include <algorithm>
#include <cmath>
#include <utility>

#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "worlds/graph/graph_world.h"
#include "worlds/graph/rooms.h"

namespace wend {
namespace {

// Nodes and rooms are named apart.
std::string NodeKey(const std::string& id) { return "n" + id; }
std::string RoomKey(const std::string& name) { return "r" + name; }

absl::Status TooManyNodes() {
  return absl::ResourceExhaustedError(
      absl::StrCat("a graph has ", Vertices::kMost, " nodes at most"));
}

absl::Status InPart(const char* part, size_t index, const absl::Status& status) {
  return {status.code(), absl::StrCat(part, " ", index, ": ", status.message())};
}

absl::Status BadId(const char* cause, const std::string& id) {
  return absl::InvalidArgumentError(absl::StrCat(cause, " \"", absl::Utf8SafeCEscape(id), "\""));
}

void EraseEdges(Vertex& vertex, absl::FunctionRef<bool(const EdgeEnd&)> unwanted) {
  vertex.edges.erase(std::remove_if(vertex.edges.begin(), vertex.edges.end(), unwanted),
                     vertex.edges.end());
}

double FloorArea(const Box& box) { return (box.max.x - box.min.x) * (box.max.y - box.min.y); }

double FarthestOf(Point point) {
  return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
}

}  // namespace

absl::Status GraphWorld::Load(const GraphMap& map) {
  if (map.nodes.size() + map.rooms.size() > Vertices::kMost) return TooManyNodes();
  Vertices::Loaded loaded;
  loaded.vertices.reserve(map.nodes.size());  // So that their keys never move.
  loaded.numbers.reserve(map.nodes.size());
  for (size_t i = 0; i < map.nodes.size(); ++i) {
    const absl::Status status = LoadNode(map.nodes[i], loaded);
    if (!status.ok()) return InPart("node", i, status);
  }
  for (size_t i = 0; i < map.edges.size(); ++i) {
    const absl::Status status = LoadEdge(map.edges[i], loaded);
    if (!status.ok()) return InPart("edge", i, status);
  }
  vertices_ = Vertices(std::move(loaded));
  for (size_t i = 0; i < map.rooms.size(); ++i) {
    const std::string& name = map.rooms[i].place.name;
    const absl::Status status = places().Find(name) != nullptr
                                    ? BadId("an earlier room has the name", name)
                                    : Change(map.rooms[i]);
    if (!status.ok()) return InPart("room", i, status);
  }
  return absl::OkStatus();
}

absl::Status GraphWorld::LoadNode(GraphNode node, Vertices::Loaded& loaded) {
  const size_t number = loaded.vertices.size();
  if (node.id.empty()) node.id = std::to_string(number);
  absl::StatusOr<Vertex> vertex = VertexOf(node);
  if (!vertex.ok()) return vertex.status();
  const std::string& key = loaded.vertices.emplace_back(*std::move(vertex)).key;
  if (loaded.numbers.try_emplace(key, number).second) return absl::OkStatus();
  return BadId("an earlier node has the id", node.id);
}

absl::Status GraphWorld::LoadEdge(const GraphEdge& edge, Vertices::Loaded& loaded) {
  auto& [vertices, numbers] = loaded;
  const auto from = numbers.find(NodeKey(edge.from));
  const auto to = numbers.find(NodeKey(edge.to));
  if (from == numbers.end() || to == numbers.end()) {
    return BadId("there is no node", from == numbers.end() ? edge.from : edge.to);
  }
  absl::StatusOr<EdgeEnd> end = EdgeEndOf(edge);
  if (!end.ok() || from == to) return end.status();
  end->other = to->second;
  vertices[from->second].edges.push_back(*end);
  vertices[to->second].edges.push_back(end->Mirrored(from->second));
  Measure(vertices[from->second].position, vertices[to->second].position, *end);
  return absl::OkStatus();
}

bool GraphWorld::HasNode(const std::string& id) const {
  const std::optional<uint32_t> number = vertices_.Find(NodeKey(id));
  return number && vertices_[*number].present;
}

absl::Status GraphWorld::EditGraph(const GraphEdit& edit) {
  return std::visit([this](const auto& part) { return Change(part); }, edit);
}

absl::Status GraphWorld::Change(const GraphNode& node) {
  const absl::StatusOr<Vertex> fresh = VertexOf(node);
  if (!fresh.ok()) return fresh.status();
  const std::optional<uint32_t> number = vertices_.Claim(fresh->key);
  if (!number) return TooManyNodes();
  vertices_.Change(*number, [&](Vertex& vertex) {
    auto edges = std::move(vertex.edges);
    vertex = *fresh;
    vertex.edges = std::move(edges);
  });
  MeasureEdges(*number);
  return absl::OkStatus();
}

absl::Status GraphWorld::Change(const RemoveNode& removal) {
  if (const std::optional<uint32_t> number = vertices_.Find(NodeKey(removal.id))) {
    vertices_.Change(*number, [](Vertex& vertex) { vertex.present = false; });
  }
  return absl::OkStatus();
}

absl::Status GraphWorld::Change(const GraphEdge& edge) {
  absl::StatusOr<EdgeEnd> end = EdgeEndOf(edge);
  if (!end.ok() || edge.from == edge.to) return end.status();  // A loop shortens no path.
  const std::optional<uint32_t> from = vertices_.Claim(NodeKey(edge.from));
  const std::optional<uint32_t> to = vertices_.Claim(NodeKey(edge.to));
  if (!from || !to) return TooManyNodes();
  end->other = *to;
  Connect(*from, *end);
  return absl::OkStatus();
}

absl::Status GraphWorld::Change(const RemoveEdge& removal) {
  const std::optional<uint32_t> from = vertices_.Find(NodeKey(removal.from));
  const std::optional<uint32_t> to = vertices_.Find(NodeKey(removal.to));
  if (from && to && from != to) {
    Disconnect(*from, *to);
    Disconnect(*to, *from);
  }
  return absl::OkStatus();
}

absl::Status GraphWorld::Change(const Room& room) {
  if (absl::Status status = CheckRoom(room); !status.ok()) return status;
  const absl::StatusOr<AreaId> area = Use(room.area);
  if (!area.ok()) return area.status();
  RemoveRoom(room.place.name);
  const std::optional<uint32_t> number = vertices_.Claim(RoomKey(room.place.name));
  if (!number) return TooManyNodes();
  Place place = PlaceOf(room);
  const auto shape = std::make_shared<const RoomShape>(ShapeOf(room));
  std::vector<uint32_t> neighbours;
  vertices_.by_bounds().ForEachOverlap(shape->box.Grown(2 * SeamOf(shape->box)),
                                       [&](uint32_t other) {
                                         const auto& beside = vertices_[other].room;
                                         if (beside != nullptr && OpenToEachOther(*shape, *beside))
                                           neighbours.push_back(other);
                                       });
  vertices_.Change(*number, [&](Vertex& vertex) {
    vertex = {*place.position, *area, true, {}, shape, vertex.key};
  });
  for (const uint32_t other : neighbours) Connect(*number, {.other = other});
  farthest_ = std::max({farthest_, FarthestOf(room.box.min), FarthestOf(room.box.max)});
  room_area_ += FloorArea(shape->box);
  return AddPlace(std::move(place));
}

bool GraphWorld::RemoveRoom(const std::string& name) {
  const std::optional<uint32_t> number = vertices_.Find(RoomKey(name));
  if (!number) return false;
  const Vertex room = vertices_[*number];
  for (const EdgeEnd& end : room.edges) Disconnect(end.other, *number);
  room_area_ -= FloorArea(room.room->box);
  vertices_.Change(*number, [](Vertex& vertex) { vertex = {.key = vertex.key}; });
  return true;
}

absl::StatusOr<Vertex> GraphWorld::VertexOf(const GraphNode& node) {
  if (node.id.empty()) return absl::InvalidArgumentError("a node needs an id");
  constexpr double kFarthest = 1e12;
  if (!IsFinite(node.position) || FarthestOf(node.position) > kFarthest) {
    return absl::InvalidArgumentError("a node's coordinates must be numbers within 1e12 of zero");
  }
  const absl::StatusOr<AreaId> area = Use(node.area);
  if (!area.ok()) return area.status();
  farthest_ = std::max(farthest_, FarthestOf(node.position));
  return Vertex{.position = node.position, .area = *area, .present = true, .key = NodeKey(node.id)};
}

absl::StatusOr<EdgeEnd> GraphWorld::EdgeEndOf(const GraphEdge& edge) {
  constexpr double kMostEdgeCost = 1e12;
  if (const double cost = edge.cost.value_or(0);
      std::isnan(cost) || cost < 0 || cost > kMostEdgeCost) {
    return absl::InvalidArgumentError(absl::StrCat("an edge must cost from 0 to 1e12, not ", cost));
  }
  EdgeEnd end = {.cost = edge.cost.value_or(EdgeEnd::kByLength), .in = !edge.one_way};
  one_way_edges_ = one_way_edges_ || edge.one_way;
  priced_edges_ = priced_edges_ || edge.cost.has_value();
  if (edge.area.empty()) return end;
  const absl::StatusOr<AreaId> area = Use(edge.area);
  if (!area.ok()) return area.status();
  end.area = *area;
  return end;
}

absl::StatusOr<AreaId> GraphWorld::Use(const std::string& area) {
  absl::StatusOr<AreaId> id = AreaCalled(area);
  if (id.ok()) used_areas_.set(*id);
  return id;
}

void GraphWorld::Connect(uint32_t from, const EdgeEnd& end) {
  const auto hold = [this](uint32_t number, const EdgeEnd& added) {
    vertices_.Change(number, [&](Vertex& vertex) {
      const auto replaced = [&](const EdgeEnd& old) {
        return old.other == added.other && ((old.out && added.out) || (old.in && added.in));
      };
      EraseEdges(vertex, replaced);
      vertex.edges.push_back(added);
    });
  };
  hold(from, end);
  hold(end.other, end.Mirrored(from));
  const Vertex* one = vertices_.Present(from);
  const Vertex* other = vertices_.Present(end.other);
  if (one != nullptr && other != nullptr) Measure(one->position, other->position, end);
}

void GraphWorld::Disconnect(uint32_t from, uint32_t to) {
  vertices_.Change(from, [to](Vertex& vertex) {
    EraseEdges(vertex, [to](const EdgeEnd& end) { return end.other == to; });
  });
}

void GraphWorld::Measure(Point from, Point to, const EdgeEnd& end) {
  const double length = Distance3d(from, to);
  longest_edge_ = std::max(longest_edge_, length);
  if (end.cost != EdgeEnd::kByLength && length > 0)
    least_rate_ = std::min(least_rate_, end.cost / length);
}

void GraphWorld::MeasureEdges(uint32_t number) {
  const Vertex& vertex = vertices_[number];
  for (const EdgeEnd& end : vertex.edges) {
    if (const Vertex* other = vertices_.Present(end.other))
      Measure(vertex.position, other->position, end);
  }
}

}  // namespace wend
