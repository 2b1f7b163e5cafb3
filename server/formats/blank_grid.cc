#include "formats/blank_grid.h"

#include "absl/strings/str_cat.h"

namespace wend {

absl::Status CheckGridSize(int64_t width, int64_t height, const LoadOptions& options) {
  if (absl::Status status = CheckGridSides(width, height); !status.ok()) return status;
  if (width * height > options.max_cells) {
    return absl::ResourceExhaustedError(absl::StrCat("a grid of ", width, " by ", height,
                                                     " cells is past the limit of ",
                                                     options.max_cells, " (--max_cells)"));
  }
  return absl::OkStatus();
}

absl::StatusOr<GridMap> BlankGrid(int64_t width, int64_t height, const LoadOptions& options) {
  if (absl::Status status = CheckGridSize(width, height, options); !status.ok()) return status;
  GridMap map{.width = static_cast<int>(width),
              .height = static_cast<int>(height),
              .cell_size = options.cell_size,
              .origin = options.origin,
              .step_rules = options.step_rules};
  for (const Area& area : options.areas) {
    if (const auto id = map.areas.Define(area); !id.ok()) return id.status();
  }
  map.cells.assign(width * height, kGround);
  return map;
}

}  // namespace wend
