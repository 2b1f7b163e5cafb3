#pragma once

#include <algorithm>
#include <cctype>
#include <map>
#include <memory>
#include <sstream>
#include <string>
#include <vector>

#include "formats/load.h"
#include "routing/navigator.h"
#include "routing/router.h"

namespace wend {

inline double NarrowestGap(const std::vector<Point>& slots) {
  double least = kInfinity;
  for (size_t i = 0; i < slots.size(); ++i) {
    for (size_t j = 0; j < i; ++j) least = std::min(least, Distance(slots[i], slots[j]));
  }
  return least;
}

// A repeatable world for tests of tactics and agents, drawn as rows of the .txt format between
// blanks. A letter is ground, and marks the centre of its cell.
class DrawnGround {
 public:
  explicit DrawnGround(const std::string& drawing) {
    std::istringstream rows(drawing);
    std::string text;
    double y = 0.5;
    for (std::string row; rows >> row; ++y) {
      for (size_t x = 0; x < row.size(); ++x) {
        if (std::isalpha(row[x]) == 0) continue;
        marks_[row[x]].push_back({x + 0.5, y});
        row[x] = '.';
      }
      text += row + "\n";
    }
    const File file = {"drawing.txt", text};
    Start(LoadWorld({&file, 1}, {}).value());
  }
  explicit DrawnGround(std::shared_ptr<const World> world) { Start(std::move(world)); }

  static std::string Open(int width, int height) {
    std::string rows;
    for (int y = 0; y < height; ++y) rows += std::string(width, '.') + " ";
    return rows;
  }

  const std::shared_ptr<const Navigator>& navigator() const { return navigator_; }
  Point operator[](char mark) const { return marks_.at(mark).front(); }
  const std::vector<Point>& All(char mark) const { return marks_.at(mark); }

  void Apply(const Edit& edit) {
    navigator_ = navigator_->Next(navigator_->world().Edited({&edit, 1}).value());
  }
  void Block(const std::string& id, Point centre) {
    Apply(Obstacle{id, Zone::Around(Box{centre, centre}.Grown(0.5))});
  }

  Path SmoothPath(Point start, Point goal, const Mover& mover = {}) const {
    Job job;
    Path path;
    navigator_->RouterFor(mover, PathKind::kSmooth)
        .value()
        ->Find({.start = start, .goal = goal, .snap_distance = 0}, job, path);
    return path;
  }

 private:
  void Start(std::shared_ptr<const World> world) {
    navigator_ = Navigator::Create(std::move(world), {.repeatable = true}, routing_).value();
  }

  Routing routing_{{}};
  std::shared_ptr<const Navigator> navigator_;
  std::map<char, std::vector<Point>> marks_;
};

}  // namespace wend
