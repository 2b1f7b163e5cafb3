#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "routing/network/network.h"
#include "runtime/job.h"
#include "tactics/cell_queue.h"
#include "tactics/flood.h"
#include "worlds/grid/grid_space.h"

namespace wend {

// A flood of a larger block of cells is refused: it takes ten bytes for each.
inline constexpr int64_t kMostFloodCells = int64_t{1} << 25;

// A block of cells, with the way from each to an origin.
struct CellField {
  // A direction from 0 to 7 is a step, in eighths of a turn from +x towards +y.
  static constexpr uint8_t kArrived = 8;
  static constexpr uint8_t kByLink = 9;
  static constexpr uint8_t kUnreached = 255;

  Point first_centre;
  double cell_size = 0;
  int width = 0;
  int height = 0;
  std::vector<float> costs;  // Row by row. Infinite where unreached.
  std::string directions;
};

// A flood of cell steps, over plain arrays of the block of cells that the budget can reach.
class GridFlood final : public Flood {
 public:
  // `network` is for steps on a grid, and must outlive the flood. RESOURCE_EXHAUSTED past
  // kMostFloodCells. If `job` is cancelled the answers mean nothing.
  static absl::StatusOr<std::unique_ptr<GridFlood>> Create(const Network& network,
                                                           std::span<const Spot> origins,
                                                           Direction direction,
                                                           const FloodLimit& limit, Job& job);

  double CostAt(const Spot& spot) const override;
  void ForEachReached(double least,
                      absl::FunctionRef<void(const ReachedSpot&)> visit) const override;
  double highest() const override { return highest_; }
  std::vector<NodeId> NodesBack(const Spot& spot) const override;

  CellField Field() const;
  // Shows `visit` each cell whose way back starts with a link, and the link's other end.
  void ForEachJump(absl::FunctionRef<void(const ReachedSpot&, Point other_end)> visit) const;

 private:
  GridFlood(const Network& network, const CellBox& block, Direction direction, double budget);

  uint32_t IndexOf(Cell cell) const {
    return (cell.y - block_.low.y + 1) * stride_ + cell.x - block_.low.x + 1;
  }
  Cell CellAtIndex(uint32_t index) const {
    return block_.low +
           Cell{static_cast<int>(index % stride_) - 1, static_cast<int>(index / stride_) - 1};
  }
  bool Holds(Cell cell) const { return block_.Overlaps({cell, cell}); }
  bool IsReached(uint32_t index) const { return back_[index] != CellField::kUnreached; }
  ReachedSpot ReachedAt(uint32_t index) const;

  // Calls visit(first cell, count) for each run of free cells in the block.
  template <typename Visit>
  void ForEachFreeRun(const Visit& visit) const;
  void Spread(CellQueue& queue, Job& job);
  // step_cost(from, to, way) prices a step between free cells, as the search takes it.
  template <typename StepCost>
  void Spread(CellQueue& queue, Job& job, const StepCost& step_cost);
  void TakeLinks(uint32_t index, CellQueue& queue);

  const Network& network_;
  const GridSpace& space_;
  CellBox block_;
  Direction direction_;
  uint32_t stride_;  // The arrays have a border of wall.
  double beyond_;    // What a free cell costs until it is reached. A wall costs less than nothing.
  double highest_ = 0;
  std::vector<double> costs_;
  std::vector<uint8_t> back_;                            // As CellField::directions.
  absl::flat_hash_map<uint32_t, const Port*> landings_;  // Of cells that a link reached.
  std::vector<bool> has_port_;                           // Empty if there are no links.
};

}  // namespace wend
