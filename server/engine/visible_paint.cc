#include "engine/visible_paint.h"

#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "worlds/graph/graph_world.h"
#include "worlds/grid/grid_world.h"
#include "worlds/grid/raster.h"
#include "worlds/mesh/mesh_world.h"

namespace wend {
namespace {

using PaintTest = std::function<bool(const Zone&)>;

PaintTest PaintOnGrid(const GridWorld& grid) {
  return [&grid, painted = absl::flat_hash_map<int, TileBits>()](const Zone& zone) mutable {
    bool shows = false;
    grid.tiling().ForEachTile(Raster(zone, grid.frame(), grid.tiling()).bounds(), [&](int tile) {
      TileBits& cells = painted[tile];
      const TileBits before = cells;
      grid.Stamp(zone, tile, cells);
      shows = shows || cells != before;
    });
    return shows;
  };
}

PaintTest PaintOnGraph(const Vertices& vertices) {
  return [&vertices, painted = absl::flat_hash_set<uint32_t>()](const Zone& zone) mutable {
    const size_t before = painted.size();
    vertices.by_bounds().ForEachOverlap(zone.Bounds(), [&](uint32_t number) {
      const Point position = vertices[number].position;
      if (Pierces(position, position, zone)) painted.insert(number);
    });
    return painted.size() > before;
  };
}

std::vector<double> NumbersOf(const Zone& zone) {
  std::vector<double> numbers = {zone.radius, zone.bottom, zone.top};
  for (const Point corner : zone.core) numbers.insert(numbers.end(), {corner.x, corner.y});
  return numbers;
}

PaintTest PaintOnMesh(const mesh::MeshWorld& world) {
  absl::flat_hash_set<std::vector<double>> held;
  for (size_t face = 0; face < world.surface().faces().size(); ++face) {
    if (const auto& marks = world.overlay().paint()[face]) {
      for (const mesh::Mark& mark : *marks) held.insert(NumbersOf(*mark.zone));
    }
  }
  return [held = std::move(held)](const Zone& zone) mutable {
    return held.erase(NumbersOf(zone)) > 0;
  };
}

}  // namespace

std::function<bool(const Zone&)> VisiblePaintOf(const World& world) {
  if (const auto* grid = dynamic_cast<const GridWorld*>(&world)) return PaintOnGrid(*grid);
  if (const auto* graph = dynamic_cast<const GraphWorld*>(&world)) {
    return PaintOnGraph(graph->vertices());
  }
  return PaintOnMesh(dynamic_cast<const mesh::MeshWorld&>(world));
}

}  // namespace wend
