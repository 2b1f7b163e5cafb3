#include "service/records.h"

#include <utility>

#include "service/movers.h"
#include "wend/v1/edit.pb.h"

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
