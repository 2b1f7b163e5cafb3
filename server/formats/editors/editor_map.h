#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/load_options.h"
#include "worlds/graph/graph_map.h"
#include "worlds/grid/grid_map.h"
#include "worlds/place.h"

namespace wend {

// What a file from a map editor comes to.
struct EditorMap {
  GridMap grid;
  std::optional<GraphMap> graph;  // If set it is the world, since its tiles are not a grid's.
  std::vector<Place> places;
};

// `options` for a grid whose first cell is `first` in the editor's own cells, each `pixels` wide.
// The world's coordinates are then the editor's, in cells or in pixels.
LoadOptions PlacedAt(Point first, double pixels, LoadOptions options);

// The area of that name, defined now at cost 1 if it is new. It is plain ground once the world has
// no room for more areas, since games give classes to far more than terrain. It is never
// wall: Walls decides that.
AreaId AreaLabelled(const std::string& name, Areas& areas);

// Names need not differ in an editor, so this calls the second "gate" "gate#2".
void NameApart(std::span<Place> places);

// A small file can describe a vast amount: compressed layers, or many shapes that each cover the
// map. Readers count the bytes that they unpack and the cells that they paint against this.
class UnpackBudget {
 public:
  explicit UnpackBudget(const LoadOptions& options);

  // RESOURCE_EXHAUSTED once the total is too much.
  absl::Status Spend(double amount);

 private:
  double left_;
};

}  // namespace wend
