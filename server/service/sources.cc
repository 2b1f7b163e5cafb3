#include "service/sources.h"

#include <optional>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "formats/blank_grid.h"
#include "formats/load.h"
#include "service/graph_parts.h"
#include "service/mesh_source.h"
#include "service/movers.h"

namespace wend {
namespace {

LoadOptions ReadLoadOptions(const v1::CreateWorldRequest& request, const Limits& limits) {
  LoadOptions options = {.origin = {request.origin().x(), request.origin().y()},
                         .max_cells = static_cast<int64_t>(limits.max_cells)};
  options.max_polygons = limits.max_polygons;
  options.max_unpacked_bytes = limits.max_unpacked_mb << 20;
  ReadMeshOptions(request, options);
  if (request.has_cell_size()) options.cell_size = request.cell_size();
  if (request.has_diagonal_cost()) options.step_rules.diagonal = request.diagonal_cost();
  options.step_rules.charge_entered = request.charge_entered_cell();
  for (const v1::Area& area : request.areas()) options.areas.push_back(ReadArea(area));
  options.walls.assign(request.walls().begin(), request.walls().end());
  options.levels.assign(request.levels().begin(), request.levels().end());
  options.in_pixels = request.in_pixels();
  return options;
}

absl::StatusOr<std::vector<AreaId>> ReadLegend(const v1::Grid& grid, const Areas& areas) {
  if (grid.legend().empty()) return std::vector{kGround, kWall};
  std::vector<AreaId> legend;
  for (const std::string& name : grid.legend()) {
    const std::optional<AreaId> area = areas.Find(name);
    if (!area) {
      return absl::InvalidArgumentError(absl::StrCat("the legend has ", QuotedExcerpt(name),
                                                     ", which is not among the request's areas"));
    }
    legend.push_back(*area);
  }
  return legend;
}

absl::StatusOr<std::shared_ptr<const World>> BuildGrid(const v1::Grid& grid,
                                                       const LoadOptions& options) {
  if (absl::Status status = CheckGridSize(grid.width(), grid.height(), options); !status.ok()) {
    return status;
  }
  if (int64_t{grid.width()} * grid.height() != grid.cells_size()) {
    return absl::InvalidArgumentError(absl::StrCat("a grid of ", grid.width(), " by ",
                                                   grid.height(), " cannot have ",
                                                   grid.cells_size(), " cells"));
  }
  absl::StatusOr<GridMap> map = BlankGrid(grid.width(), grid.height(), options);
  if (!map.ok()) return map.status();
  const absl::StatusOr<std::vector<AreaId>> legend = ReadLegend(grid, map->areas);
  if (!legend.ok()) return legend.status();
  for (int i = 0; i < grid.cells_size(); ++i) {
    if (grid.cells(i) >= legend->size()) {
      return absl::InvalidArgumentError(
          absl::StrCat("cell (", i % map->width, ", ", i / map->width, ") is ", grid.cells(i),
                       ", and the legend ends at ", legend->size() - 1));
    }
    map->cells[i] = (*legend)[grid.cells(i)];
  }
  return MakeGridWorld(*map);
}

}  // namespace

absl::Status CheckSource(const v1::CreateWorldRequest& request) {
  const bool copy = !request.copy_of().empty();
  if (int{copy} + int{request.has_grid()} + int{request.has_triangles()} +
          int{request.has_graph()} + int{!request.files().empty()} !=
      1) {
    return absl::InvalidArgumentError(
        "give exactly one of files, grid, triangles, graph and copy_of");
  }
  if (copy && (request.has_cell_size() || request.has_origin() || request.has_diagonal_cost() ||
               request.charge_entered_cell() || !request.areas().empty())) {
    return absl::InvalidArgumentError(
        "a copy has the cell size, origin, step costs and areas of its source: add areas with "
        "define_area");
  }
  if (copy && (request.has_bake() || request.up_axis() != v1::UP_AXIS_UNSPECIFIED)) {
    return absl::InvalidArgumentError("a copy has the bake and the up axis of its source");
  }
  return absl::OkStatus();
}

absl::StatusOr<std::shared_ptr<const World>> BuildWorld(const v1::CreateWorldRequest& request,
                                                        const Limits& limits, Building& building) {
  LoadOptions options = ReadLoadOptions(request, limits);
  options.note = [&](const std::string& sentence) { building.notes.push_back(sentence); };
  options.progress = building.progress;
  options.baked = &building.baked;
  if (request.has_triangles()) return BuildMesh(request.triangles(), options);
  if (request.has_grid()) return BuildGrid(request.grid(), options);
  if (request.has_graph()) return BuildGraph(request.graph(), options.areas);
  std::vector<File> files;
  for (const v1::File& file : request.files()) files.push_back({file.name(), file.content()});
  return LoadWorld(files, options);
}

}  // namespace wend
