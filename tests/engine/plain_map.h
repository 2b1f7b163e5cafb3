#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <queue>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "worlds/edit.h"

namespace wend {

// A square grid that takes the engine's edits and answers by Dijkstra's algorithm, for a body of
// one cell. Zones are boxes of whole cells, links end at cell centres, and areas are named by cost.
class PlainMap {
 public:
  static constexpr int kSide = 20;

  static Point Centre(int cell) {
    const int row = cell / kSide;
    return {cell % kSide + 0.5, row + 0.5};
  }

  void Apply(const Edit& edit) {
    if (const auto* paint = std::get_if<Paint>(&edit)) {
      const double cost = paint->area == "wall"     ? kInfinity
                          : paint->area == "ground" ? 1
                                                    : std::stod(paint->area);
      for (int cell = 0; cell < kSide * kSide; ++cell) {
        if (paint->zone.Bounds().Contains(Centre(cell))) ground_[cell] = cost;
      }
    }
    if (const auto* added = std::get_if<Obstacle>(&edit))
      obstacles_[added->id] = added->zone.Bounds();
    if (const auto* removed = std::get_if<RemoveObstacle>(&edit)) obstacles_.erase(removed->id);
    if (const auto* added = std::get_if<Link>(&edit)) links_[added->id] = *added;
    if (const auto* removed = std::get_if<RemoveLink>(&edit)) links_.erase(removed->id);
  }

  // Whether all open ground costs the same.
  bool uniform() const {
    for (const double cost : ground_) {
      if (cost != 1 && cost != kInfinity) return false;
    }
    return true;
  }

  // The cost of the cheapest run of steps and links to each cell, or infinity.
  std::vector<double> CostsFrom(int start) const {
    const std::vector<double> cells = Cells();
    std::vector<double> best(cells.size(), kInfinity);
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto reach = [&](int cell, double cost) {
      if (cells[cell] < kInfinity && cost < best[cell]) open.emplace(best[cell] = cost, cell);
    };
    for (reach(start, 0); !open.empty();) {
      const auto [cost, cell] = open.top();
      open.pop();
      if (cost > best[cell]) continue;
      const int x = cell % kSide;
      const int y = cell / kSide;
      for (int to_y = std::max(y - 1, 0); to_y <= std::min(y + 1, kSide - 1); ++to_y) {
        for (int to_x = std::max(x - 1, 0); to_x <= std::min(x + 1, kSide - 1); ++to_x) {
          if (std::isinf(cells[y * kSide + to_x] + cells[to_y * kSide + x])) continue;
          const int to = to_y * kSide + to_x;
          reach(to, cost + std::hypot(to_x - x, to_y - y) * (cells[cell] + cells[to]) / 2);
        }
      }
      for (const auto& [id, link] : links_) {
        if (CellOf(link.start) == cell) reach(CellOf(link.end), cost + *link.cost);
        if (CellOf(link.end) == cell && !link.one_way) reach(CellOf(link.start), cost + *link.cost);
      }
    }
    return best;
  }

 private:
  static int CellOf(Point p) { return static_cast<int>(p.y) * kSide + static_cast<int>(p.x); }

  std::vector<double> Cells() const {
    std::vector<double> cells = ground_;
    for (const auto& [id, box] : obstacles_) {
      for (int cell = 0; cell < kSide * kSide; ++cell) {
        if (box.Contains(Centre(cell))) cells[cell] = kInfinity;
      }
    }
    return cells;
  }

  std::vector<double> ground_ = std::vector<double>(kSide * kSide, 1);
  std::map<std::string, Box> obstacles_;
  std::map<std::string, Link> links_;
};

}  // namespace wend
