#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "formats/editors/editor_map.h"
#include "worlds/grid/grid_map.h"

namespace wend {

// A grid drawn a string a row: `#` wall, `.` ground, and the first letter of any other area. An
// error comes back as the only row, so that a failed expectation shows it.
inline std::vector<std::string> RowsOf(const absl::StatusOr<GridMap>& map) {
  if (!map.ok()) return {map.status().ToString()};
  std::vector<std::string> rows(map->height);
  for (size_t i = 0; i < map->cells.size(); ++i) {
    const AreaId area = map->cells[i];
    rows[i / map->width] += area == kWall ? '#' : area == kGround ? '.' : map->areas[area].name[0];
  }
  return rows;
}

inline std::vector<std::string> RowsOf(const absl::StatusOr<EditorMap>& map) {
  return RowsOf(map.ok() ? absl::StatusOr<GridMap>(map->grid) : map.status());
}

}  // namespace wend
