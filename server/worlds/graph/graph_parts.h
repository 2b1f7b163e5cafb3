#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "geometry/box.h"
#include "geometry/point.h"
#include "worlds/place.h"

namespace wend {

// Adding an id again moves that node, with its edges.
struct GraphNode {
  std::string id;
  Point position;
  std::string area = "ground";
};

// Replaces the edges between its two nodes, but for a one-way edge that leads the other way when
// this is one-way too. It is in use while both of its nodes exist.
struct GraphEdge {
  std::string from;
  std::string to;
  std::optional<double> cost;  // Unset: its length. Either is multiplied by the cost of its area.
  bool one_way = false;
  std::string area;  // Empty: half of it is in each node's area.
};

// Left is towards the least x, and down towards the least y.
enum RoomSide : uint8_t { kLeftSide = 1, kRightSide = 2, kDownSide = 4, kUpSide = 8 };

// A rectangle with one node, which is joined to that of each room that shares a stretch of a side
// that is open in both. It is also a place, and a place of the same name replaces it.
struct Room {
  Place place;  // The room sets its position and region.
  Box box;      // The room lies at the least z.
  uint8_t open_sides = kLeftSide | kRightSide;
  // For a room seen from the side: how far its node and its row of slots are from its down side.
  // Unset: the node is at its centre, and slots are all over it.
  std::optional<double> floor_height;
  std::string area = "ground";
};

// Removing what is absent succeeds. A node's edges come back into use if it is added again.
struct RemoveNode {
  std::string id;
};
// Removes every edge between the two, whichever way it leads.
struct RemoveEdge {
  std::string from;
  std::string to;
};

using GraphEdit = std::variant<GraphNode, RemoveNode, GraphEdge, RemoveEdge, Room>;

}  // namespace wend
