#pragma once

#include "worlds/grid/cells.h"
#include "worlds/grid/grid_frame.h"
#include "worlds/polyline.h"

namespace wend {

// Draws a run of steps as the cell centres where it starts, turns and ends, or as all of them.
class StepPen {
 public:
  StepPen(const GridFrame& frame, Cell start, double cost, bool every_cell, Polyline& line)
      : frame_(frame), line_(line), cell_(start), cost_(cost), every_cell_(every_cell) {
    line_.Append(frame_.CentreOf(cell_), cost_);
  }

  Cell cell() const { return cell_; }

  // Takes `count` steps in `direction`, at `cost` each.
  void Step(Cell direction, int count, double cost) {
    if (count == 0) return;
    for (int taken = 1; every_cell_ && taken < count; ++taken) {
      line_.Append(frame_.CentreOf(cell_ + direction * taken), cost_ + cost * taken);
    }
    cell_ = cell_ + direction * count;
    cost_ += cost * count;
    if (direction == direction_ && !every_cell_) {
      line_.points.back() = frame_.CentreOf(cell_);
      line_.costs.back() = cost_;
    } else {
      line_.Append(frame_.CentreOf(cell_), cost_);
    }
    direction_ = direction;
  }

 private:
  const GridFrame& frame_;
  Polyline& line_;
  Cell cell_;
  Cell direction_;
  double cost_;
  bool every_cell_;
};

}  // namespace wend
