#include "service/edits.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "absl/strings/str_cat.h"
#include "service/graph_parts.h"
#include "service/movers.h"

namespace wend {
namespace {

// Gives the zone of a circle or a polygon its heights, from those of its `points`.
template <typename Flat>
absl::StatusOr<Zone> WithHeights(absl::StatusOr<Zone> zone, const Flat& message,
                                 std::span<const Point> points, const Axes& axes) {
  if (!zone.ok() || !axes.has_floors()) return zone;
  const double reach = message.has_vertical_reach() ? message.vertical_reach() : 1;
  if (std::isnan(reach) || reach < 0) {
    return absl::InvalidArgumentError("vertical_reach must be a number from 0 up");
  }
  zone->bottom = std::ranges::min(points, {}, &Point::z).z - reach;
  zone->top = std::ranges::max(points, {}, &Point::z).z + reach;
  return zone;
}

// For any message with a `shape` of box, circle or polygon.
template <typename Shaped>
absl::StatusOr<Zone> ReadZone(const Shaped& message, const Axes& axes) {
  if (message.has_box()) {
    if (message.box().has_min() && message.box().has_max()) {
      return Zone::FromBox(axes.Read(message.box()));
    }
    return absl::InvalidArgumentError("a box needs a min and a max");
  }
  if (message.has_circle()) {
    if (!message.circle().has_centre())
      return absl::InvalidArgumentError("a circle needs a centre");
    const Point centre = axes.Read(message.circle().centre());
    return WithHeights(Zone::FromCircle(centre, message.circle().radius()), message.circle(),
                       {&centre, 1}, axes);
  }
  if (!message.has_polygon())
    return absl::InvalidArgumentError("it needs a box, circle or polygon");
  std::vector<Point> corners;
  axes.Read(message.polygon().corners(), corners);
  return WithHeights(Zone::FromPolygon(corners), message.polygon(), corners, axes);
}

absl::StatusOr<Edit> ReadPaint(const v1::Paint& message, const Axes& axes) {
  absl::StatusOr<Zone> zone = ReadZone(message, axes);
  if (!zone.ok()) return zone.status();
  return Paint{.zone = *std::move(zone), .area = message.area()};
}

absl::StatusOr<Edit> ReadObstacle(const v1::Obstacle& message, const Axes& axes) {
  absl::StatusOr<Zone> zone = ReadZone(message, axes);
  if (!zone.ok()) return zone.status();
  return Obstacle{.id = message.id(),
                  .zone = *std::move(zone),
                  .see_through = message.see_through(),
                  .walkable = message.walkable()};
}

absl::StatusOr<Edit> ReadLink(const v1::Link& message, const Axes& axes) {
  if (!message.has_start() || !message.has_end()) {
    return absl::InvalidArgumentError("a link needs a start and an end");
  }
  Link link = {.id = message.id(),
               .start = axes.Read(message.start()),
               .end = axes.Read(message.end()),
               .one_way = message.one_way()};
  if (message.has_cost()) link.cost = message.cost();
  if (!message.area().empty()) link.area = message.area();
  return link;
}

absl::StatusOr<Edit> ReadPlace(const v1::Place& message, const Axes& axes) {
  if (message.shape_case() == v1::Place::SHAPE_NOT_SET)
    return PlaceOver(std::nullopt, message, axes);
  absl::StatusOr<Zone> zone = ReadZone(message, axes);
  if (!zone.ok()) return zone.status();
  return PlaceOver(*std::move(zone), message, axes);
}

absl::StatusOr<Edit> ReadEdit(const v1::Edit& message, const Axes& axes) {
  switch (message.change_case()) {
    case v1::Edit::kPaint:
      return ReadPaint(message.paint(), axes);
    case v1::Edit::kAddObstacle:
      return ReadObstacle(message.add_obstacle(), axes);
    case v1::Edit::kRemoveObstacle:
      return RemoveObstacle{message.remove_obstacle()};
    case v1::Edit::kAddLink:
      return ReadLink(message.add_link(), axes);
    case v1::Edit::kRemoveLink:
      return RemoveLink{message.remove_link()};
    case v1::Edit::kDefineArea:
      return ReadArea(message.define_area());
    case v1::Edit::kAddPlace:
      return ReadPlace(message.add_place(), axes);
    case v1::Edit::kRemovePlace:
      return RemovePlace{message.remove_place()};
    case v1::Edit::kAddRoom:
      return GraphEdit(ReadRoom(message.add_room()));
    case v1::Edit::kAddNode:
      return GraphEdit(ReadNode(message.add_node()));
    case v1::Edit::kRemoveNode:
      return GraphEdit(RemoveNode{message.remove_node()});
    case v1::Edit::kAddEdge:
      return GraphEdit(ReadEdge(message.add_edge()));
    case v1::Edit::kRemoveEdge:
      return GraphEdit(RemoveEdge{message.remove_edge().from(), message.remove_edge().to()});
    case v1::Edit::CHANGE_NOT_SET:
      break;
  }
  return absl::InvalidArgumentError("it has no change that this server knows");
}

}  // namespace

absl::StatusOr<std::vector<Edit>> ReadEdits(
    const google::protobuf::RepeatedPtrField<v1::Edit>& messages, const Axes& axes) {
  std::vector<Edit> edits;
  edits.reserve(messages.size());
  for (const v1::Edit& message : messages) {
    absl::StatusOr<Edit> edit = ReadEdit(message, axes);
    if (!edit.ok()) {
      return absl::Status(edit.status().code(),
                          absl::StrCat("edit ", edits.size(), ": ", edit.status().message()));
    }
    edits.push_back(*std::move(edit));
  }
  return edits;
}

}  // namespace wend
