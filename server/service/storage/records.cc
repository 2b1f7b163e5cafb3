#include "service/storage/records.h"

#include <openssl/sha.h>

#include <array>
#include <span>
#include <utility>
#include <variant>

#include "absl/strings/str_cat.h"
#include "engine/visible_paint.h"
#include "service/edits.h"
#include "service/slots.h"
#include "wend/v1/edit.pb.h"
#include "worlds/graph/graph_map.h"

namespace wend {
namespace {

// As in stored::Edit.
struct EditKey {
  std::string key;
  bool removes = false;
  bool existed = false;
};

// `before` is the world before the record's tick.
EditKey KeyOf(const std::string& record, const World& before) {
  const auto obstacle = [&](const std::string& id, bool removes) {
    return EditKey{"obstacle " + id, removes, before.obstacles().Find(id) != nullptr};
  };
  const auto link = [&](const std::string& id, bool removes) {
    return EditKey{"link " + id, removes, before.links().Find(id) != nullptr};
  };
  const auto place = [&](const std::string& name, bool removes) {
    return EditKey{"place " + name, removes, before.places().Find(name) != nullptr};
  };
  const auto node = [&](const std::string& id, bool removes) {
    return EditKey{"node " + id, removes, HasNode(before, id)};
  };
  // Each sets the way from one node to the other, or both ways.
  const auto edge = [&](std::string from, std::string to, bool one_way) {
    if (!one_way && to < from) from.swap(to);
    return EditKey{absl::StrCat(one_way ? "arc " : "edge ", from.size(), " ", from, to)};
  };
  v1::Edit edit;
  if (!edit.ParseFromString(record)) return {};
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
    case v1::Edit::kDefineArea:  // The first definition must stay ahead of its uses.
      return {before.areas().Find(edit.define_area().name()) ? "area again" : ""};
    default:
      return {};
  }
}

void AddEdit(const std::string& record, const EditKey& key, stored::Entry& entry) {
  stored::Edit& edit = *entry.add_edits();
  edit.set_record(record);
  edit.set_key(key.key);
  edit.set_removes(key.removes);
  edit.set_existed(key.existed);
}

void AppendNumbers(std::span<const Point> points,
                   google::protobuf::RepeatedField<double>& numbers) {
  for (const Point point : points) {
    for (const double number : {point.x, point.y, point.z}) numbers.Add(number);
  }
}

Point PointAt(const google::protobuf::RepeatedField<double>& numbers, int first) {
  return {numbers[first], numbers[first + 1], numbers[first + 2]};
}

}  // namespace

std::string RequestRecord(v1::CreateWorldRequest request) {
  request.clear_world();
  request.clear_movers();
  request.clear_lease_seconds();
  request.clear_repeatable();
  request.clear_replace();
  return request.SerializeAsString();
}

std::string DigestOf(const std::string& request_record) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(request_record.data()), request_record.size(),
         digest.data());
  return {digest.begin(), digest.end()};
}

std::string SourceRecord(const v1::CreateWorldRequest& request,
                         const std::vector<MeshFace>& baked) {
  stored::Source source;
  source.set_request(RequestRecord(request));
  for (const MeshFace& face : baked) {
    stored::Face& message = *source.add_baked();
    AppendNumbers(face.corners, *message.mutable_corners());
    for (const Triangle& triangle : face.detail) AppendNumbers(triangle, *message.mutable_detail());
    message.set_area(face.area);
  }
  return source.SerializeAsString();
}

std::vector<MeshFace> BakedFacesOf(const stored::Source& source) {
  std::vector<MeshFace> baked;
  for (const stored::Face& message : source.baked()) {
    MeshFace face = {.area = static_cast<AreaId>(message.area())};
    for (int i = 0; i + 3 <= message.corners_size(); i += 3) {
      face.corners.push_back(PointAt(message.corners(), i));
    }
    const auto& detail = message.detail();
    for (int i = 0; i + 9 <= detail.size(); i += 9) {
      face.detail.push_back({PointAt(detail, i), PointAt(detail, i + 3), PointAt(detail, i + 6)});
    }
    baked.push_back(std::move(face));
  }
  return baked;
}

stored::Entry EntryOf(const Journal::Step& step) {
  stored::Entry entry;
  entry.set_version(step.after.version);
  for (const std::string& record : step.tick.edit_records) {
    AddEdit(record, KeyOf(record, step.before.world()), entry);
  }
  for (const uint64_t unit : step.rebooked) {
    AddEdit(BookingRecord(unit, step.after),
            {.key = absl::StrCat("slot ", unit),
             .removes = step.after.bookings.Of(unit) == nullptr,
             .existed = step.before.bookings.Of(unit) != nullptr},
            entry);
  }
  if (!step.tick.request_id.empty()) {
    stored::Request& request = *entry.add_requests();
    request.set_id(step.tick.request_id);
    request.set_receipt(step.receipt);
  }
  return entry;
}

std::function<bool(const stored::Edit&)> EditsThatMatterTo(const World& world) {
  return [axes = Axes(world), shows = VisiblePaintOf(world)](const stored::Edit& stored) {
    google::protobuf::RepeatedPtrField<v1::Edit> one;
    if (!one.Add()->ParseFromString(stored.record()) || !one[0].has_paint()) return true;
    const absl::StatusOr<std::vector<Edit>> read = ReadEdits(one, axes);
    return !read.ok() || shows(std::get<Paint>(read->front()).zone);
  };
}

}  // namespace wend
