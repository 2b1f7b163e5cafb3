#pragma once

#include <array>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "runtime/shared_table.h"
#include "worlds/grid/cells.h"
#include "worlds/grid/grid_frame.h"
#include "worlds/grid/grid_map.h"
#include "worlds/world.h"

namespace wend {

// A world of square cells. Outside the map is wall.
class GridWorld final : public World {
 public:
  // `map` must be sound: MakeGridWorld checks it.
  explicit GridWorld(const GridMap& map);

  const Tiling& tiling() const { return tiling_; }
  const GridFrame& frame() const { return frame_; }
  const StepRules& step_rules() const { return step_rules_; }

  // The ground of a cell, whatever lies on it.
  AreaId AreaAt(Cell cell) const {
    if (!tiling_.Holds(cell)) return kWall;
    return ground_[tiling_.TileAt(cell)]->areas[InTile(cell.y)][InTile(cell.x)];
  }

  // The cells of row `y` in tile column `column` that have no wall and no obstacle.
  uint64_t OpenWord(int column, int y) const;
  // The same, less those of infinite cost.
  uint64_t OpenWord(int column, int y, const AreaCosts& costs) const;

  // The cells of a tile whose ground is no wall.
  const TileBits& UnwalledCells(int tile) const { return ground_[tile]->open; }
  // Sets the bits of the cells of `tile` that `zone` covers.
  void Stamp(const Zone& zone, int tile, TileBits& bits) const;
  Box BoxOf(const CellBox& cells) const;

  // The least and the most that the ground costs where a body may go.
  std::pair<double, double> CostRange(const AreaCosts& costs) const;

  // Shows `visit` boxes that hold every cell that differs in `other`, another version.
  void ForEachChange(const GridWorld& other, absl::FunctionRef<void(const CellBox&)> visit) const;

  WorldKind kind() const override { return WorldKind::kGrid; }
  Box bounds() const override;
  double walkable_area() const override;
  double default_radius() const override { return frame_.cell_size / 2; }
  double DefaultSnapDistance(const Body& body) const override;
  std::optional<AreaId> AreaUnder(Point point) const override;
  std::optional<Point> CellCentre(Point point) const override;
  std::unique_ptr<const Optics> MakeOptics() const override;
  std::shared_ptr<const Space> MakeSpace(const Body& body, const Space* previous) const override;
  bool OpenedSince(const World& other, const Body& body, std::vector<Box>& boxes) const override;
  std::vector<Zone> Surround(const Obstacle& obstacle, const Body& body) const override;

 private:
  struct GroundTile {
    std::array<std::array<AreaId, kTileSide>, kTileSide> areas{};  // By row, then column.
    TileBits open{};                                               // Not wall.
  };
  struct CoverTile {
    std::vector<std::shared_ptr<const Obstacle>> obstacles;
    TileBits covered{};
  };

  void Simplify(Body& body) const override;
  std::shared_ptr<World> Clone() const override { return std::make_shared<GridWorld>(*this); }
  void PaintGround(const Zone& zone, AreaId area) override;
  void Cover(const std::shared_ptr<const Obstacle>& obstacle) override;
  void Uncover(const Obstacle& obstacle) override;
  void UncoverAll() override { cover_ = SharedTable<CoverTile>(tiling_.count()); }

  uint64_t CoveredWord(int tile, int row) const;

  // The one cost of all the ground that a body may enter, if there is only one.
  std::optional<double> UniformCost(const AreaCosts& costs) const;

  Tiling tiling_;
  GridFrame frame_;
  StepRules step_rules_;
  SharedTable<GroundTile> ground_;
  SharedTable<CoverTile> cover_;      // Null where no obstacle lies.
  std::vector<int64_t> cell_counts_;  // By area.
};

}  // namespace wend
