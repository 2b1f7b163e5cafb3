#include "service/records.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "service/movers.h"
#include "wend/v1/edit.pb.h"
#include "worlds/graph/graph_map.h"

namespace wend {

std::string SourceRecord(v1::CreateWorldRequest request) {
  request.clear_world();
  request.clear_movers();
  request.clear_lease_seconds();
  request.clear_repeatable();
  request.clear_replace();
  return request.SerializeAsString();
}

void WriteSettings(const WorldSettings& settings, v1::World& message) {
  WriteNamedMovers(settings.movers, *message.mutable_movers());
  message.set_lease_seconds(static_cast<float>(settings.lease.count()));
  message.set_repeatable(settings.repeatable);
  message.set_read_only(settings.read_only);
}

absl::StatusOr<WorldSettings> ReadSettings(const v1::World& message) {
  absl::StatusOr<std::map<std::string, Mover>> movers = ReadNamedMovers(message.movers());
  if (!movers.ok()) return movers.status();
  return WorldSettings{.movers = *std::move(movers),
                       .lease = std::chrono::duration<double>(message.lease_seconds()),
                       .repeatable = message.repeatable(),
                       .read_only = message.read_only()};
}

StoredEdit KeyedEdit(const std::string& record, const World& before) {
  const auto obstacle = [&](const std::string& id, bool removes) {
    return StoredEdit{record, "obstacle " + id, removes, before.obstacles().Find(id) != nullptr};
  };
  const auto link = [&](const std::string& id, bool removes) {
    return StoredEdit{record, "link " + id, removes, before.links().Find(id) != nullptr};
  };
  const auto place = [&](const std::string& name, bool removes) {
    return StoredEdit{record, "place " + name, removes, before.places().Find(name) != nullptr};
  };
  const auto node = [&](const std::string& id, bool removes) {
    return StoredEdit{record, "node " + id, removes, HasNode(before, id)};
  };
  // Each sets the way from one node to the other, or both ways.
  const auto edge = [&](std::string from, std::string to, bool one_way) {
    if (!one_way && to < from) from.swap(to);
    return StoredEdit{record, absl::StrCat(one_way ? "arc " : "edge ", from.size(), " ", from, to)};
  };
  v1::Edit edit;
  edit.ParseFromString(record);
  switch (edit.change_case()) {
    case v1::Edit::kAddObstacle:
      return obstacle(edit.add_obstacle().id(), /*removes=*/false);
    case v1::Edit::kRemoveObstacle:
      return obstacle(edit.remove_obstacle(), /*removes=*/true);
    case v1::Edit::kAddLink:
      return link(edit.add_link().id(), /*removes=*/false);
    case v1::Edit::kRemoveLink:
      return link(edit.remove_link(), /*removes=*/true);
    case v1::Edit::kAddPlace:
      return place(edit.add_place().name(), /*removes=*/false);
    case v1::Edit::kAddRoom:
      return place(edit.add_room().name(), /*removes=*/false);
    case v1::Edit::kRemovePlace:
      return place(edit.remove_place(), /*removes=*/true);
    case v1::Edit::kAddNode:
      return node(edit.add_node().id(), /*removes=*/false);
    case v1::Edit::kRemoveNode:
      return node(edit.remove_node(), /*removes=*/true);
    case v1::Edit::kAddEdge:
      return edge(edit.add_edge().from(), edit.add_edge().to(), edit.add_edge().one_way());
    case v1::Edit::kRemoveEdge:
      return edge(edit.remove_edge().from(), edit.remove_edge().to(), /*one_way=*/false);
    case v1::Edit::kPaint:  // Paint hides all earlier paint of the same shape.
      edit.mutable_paint()->clear_area();
      return {.bytes = record, .key = "paint " + edit.paint().SerializeAsString()};
    case v1::Edit::kDefineArea:  // The first definition must stay ahead of its uses.
      if (!before.areas().Find(edit.define_area().name())) return {.bytes = record};
      return {.bytes = record, .key = "area again"};
    default:
      return {.bytes = record};
  }
}

}  // namespace wend
