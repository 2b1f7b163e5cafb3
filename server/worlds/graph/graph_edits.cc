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

void EraseTies(Vertex& vertex, absl::FunctionRef<bool(const Tie&)> unwanted) {
  vertex.ties.erase(std::remove_if(vertex.ties.begin(), vertex.ties.end(), unwanted),
                    vertex.ties.end());
}

double FloorArea(const Box& box) { return (box.max.x - box.min.x) * (box.max.y - box.min.y); }

double FarthestOf(Point point) {
  return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)});
}

}  // namespace

absl::Status GraphWorld::Load(const GraphMap& map) {
  if (map.nodes.size() + map.rooms.size() > Vertices::kMost) return TooManyNodes();
  std::vector<Vertex> vertices;
  Vertices::Numbers numbers(map.nodes.size());
  for (GraphNode node : map.nodes) {
    if (node.id.empty()) node.id = std::to_string(vertices.size());
    absl::StatusOr<Vertex> vertex = VertexOf(node);
    if (vertex.ok() && !numbers.try_emplace(vertex->key, vertices.size()).second) {
      vertex = BadId("an earlier node has the id", node.id);
    }
    if (!vertex.ok()) return InPart("node", vertices.size(), vertex.status());
    vertices.push_back(*std::move(vertex));
  }
  for (size_t i = 0; i < map.edges.size(); ++i) {
    const absl::Status status = LoadEdge(map.edges[i], numbers, vertices);
    if (!status.ok()) return InPart("edge", i, status);
  }
  vertices_ = Vertices(std::move(vertices), std::move(numbers));
  for (size_t i = 0; i < map.rooms.size(); ++i) {
    const std::string& name = map.rooms[i].place.name;
    const absl::Status status = places().Find(name) != nullptr
                                    ? BadId("an earlier room has the name", name)
                                    : Change(map.rooms[i]);
    if (!status.ok()) return InPart("room", i, status);
  }
  return absl::OkStatus();
}

absl::Status GraphWorld::LoadEdge(const GraphEdge& edge, const Vertices::Numbers& numbers,
                                  std::vector<Vertex>& vertices) {
  const auto from = numbers.find(NodeKey(edge.from));
  const auto to = numbers.find(NodeKey(edge.to));
  if (from == numbers.end() || to == numbers.end()) {
    return BadId("there is no node", from == numbers.end() ? edge.from : edge.to);
  }
  absl::StatusOr<Tie> tie = TieOf(edge);
  if (!tie.ok() || from == to) return tie.status();
  tie->other = to->second;
  vertices[from->second].ties.push_back(*tie);
  vertices[to->second].ties.push_back(tie->Mirrored(from->second));
  Measure(vertices[from->second].position, vertices[to->second].position, *tie);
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
    auto ties = std::move(vertex.ties);
    vertex = *fresh;
    vertex.ties = std::move(ties);
  });
  MeasureTies(*number);
  return absl::OkStatus();
}

absl::Status GraphWorld::Change(const RemoveNode& removal) {
  if (const std::optional<uint32_t> number = vertices_.Find(NodeKey(removal.id))) {
    vertices_.Change(*number, [](Vertex& vertex) { vertex.present = false; });
  }
  return absl::OkStatus();
}

absl::Status GraphWorld::Change(const GraphEdge& edge) {
  absl::StatusOr<Tie> tie = TieOf(edge);
  if (!tie.ok() || edge.from == edge.to) return tie.status();  // A loop shortens no path.
  const std::optional<uint32_t> from = vertices_.Claim(NodeKey(edge.from));
  const std::optional<uint32_t> to = vertices_.Claim(NodeKey(edge.to));
  if (!from || !to) return TooManyNodes();
  tie->other = *to;
  Join(*from, *tie);
  return absl::OkStatus();
}

absl::Status GraphWorld::Change(const RemoveEdge& removal) {
  const std::optional<uint32_t> from = vertices_.Find(NodeKey(removal.from));
  const std::optional<uint32_t> to = vertices_.Find(NodeKey(removal.to));
  if (from && to && from != to) {
    Untie(*from, *to);
    Untie(*to, *from);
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
  const auto chamber = std::make_shared<const Chamber>(ChamberOf(room));
  std::vector<uint32_t> neighbours;
  vertices_.by_bounds().ForEachOverlap(
      chamber->box.Grown(2 * SeamOf(chamber->box)), [&](uint32_t other) {
        const auto& beside = vertices_[other].room;
        if (beside != nullptr && OpenToEachOther(*chamber, *beside)) neighbours.push_back(other);
      });
  vertices_.Change(*number, [&](Vertex& vertex) {
    vertex = {*place.position, *area, true, {}, chamber, vertex.key};
  });
  for (const uint32_t other : neighbours) Join(*number, {.other = other});
  farthest_ = std::max({farthest_, FarthestOf(room.box.min), FarthestOf(room.box.max)});
  room_area_ += FloorArea(chamber->box);
  return AddPlace(std::move(place));
}

bool GraphWorld::RemoveRoom(const std::string& name) {
  const std::optional<uint32_t> number = vertices_.Find(RoomKey(name));
  if (!number) return false;
  const Vertex room = vertices_[*number];
  for (const Tie& tie : room.ties) Untie(tie.other, *number);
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

absl::StatusOr<Tie> GraphWorld::TieOf(const GraphEdge& edge) {
  constexpr double kMostEdgeCost = 1e12;
  if (const double cost = edge.cost.value_or(0);
      std::isnan(cost) || cost < 0 || cost > kMostEdgeCost) {
    return absl::InvalidArgumentError(absl::StrCat("an edge must cost from 0 to 1e12, not ", cost));
  }
  Tie tie = {.cost = edge.cost.value_or(Tie::kByLength), .in = !edge.one_way};
  one_way_edges_ = one_way_edges_ || edge.one_way;
  priced_edges_ = priced_edges_ || edge.cost.has_value();
  if (edge.area.empty()) return tie;
  const absl::StatusOr<AreaId> area = Use(edge.area);
  if (!area.ok()) return area.status();
  tie.area = *area;
  return tie;
}

absl::StatusOr<AreaId> GraphWorld::Use(const std::string& area) {
  absl::StatusOr<AreaId> id = AreaCalled(area);
  if (id.ok()) used_areas_.set(*id);
  return id;
}

void GraphWorld::Join(uint32_t from, const Tie& tie) {
  const auto hold = [this](uint32_t number, const Tie& added) {
    vertices_.Change(number, [&](Vertex& vertex) {
      const auto replaced = [&](const Tie& old) {
        return old.other == added.other && ((old.out && added.out) || (old.in && added.in));
      };
      EraseTies(vertex, replaced);
      vertex.ties.push_back(added);
    });
  };
  hold(from, tie);
  hold(tie.other, tie.Mirrored(from));
  const Vertex* one = vertices_.Present(from);
  const Vertex* other = vertices_.Present(tie.other);
  if (one != nullptr && other != nullptr) Measure(one->position, other->position, tie);
}

void GraphWorld::Untie(uint32_t from, uint32_t to) {
  vertices_.Change(from, [to](Vertex& vertex) {
    EraseTies(vertex, [to](const Tie& tie) { return tie.other == to; });
  });
}

void GraphWorld::Measure(Point from, Point to, const Tie& tie) {
  const double length = Distance3d(from, to);
  longest_edge_ = std::max(longest_edge_, length);
  if (tie.cost != Tie::kByLength && length > 0)
    least_rate_ = std::min(least_rate_, tie.cost / length);
}

void GraphWorld::MeasureTies(uint32_t number) {
  const Vertex& vertex = vertices_[number];
  for (const Tie& tie : vertex.ties) {
    if (const Vertex* other = vertices_.Present(tie.other))
      Measure(vertex.position, other->position, tie);
  }
}

}  // namespace wend
