#pragma once

#include <cstddef>
#include <vector>

#include "geometry/box.h"
#include "geometry/point.h"

namespace wend {

// Places that a slot might move to, each with a penalty that starts at zero and can rise. It is a
// k-d tree in which every subtree knows its least penalty, so used-up regions cost nothing to skip.
class Vacancies {
 public:
  struct Choice {
    size_t place = 0;
    double score = kInfinity;  // Infinite if there is no place left.
  };

  explicit Vacancies(std::vector<Point> places);

  size_t size() const { return places_.size(); }
  Point operator[](size_t place) const { return places_[place]; }

  // The place whose distance from `point`, from above, plus its penalty is least.
  Choice Best(Point point) const;

  // An infinite penalty takes the place out.
  void Penalise(size_t place, double penalty);

 private:
  // A subtree is a range of places. Its root is the middle one.
  struct Node {
    Box bounds;
    double penalty = 0;
    double least_below = 0;  // The root's own included.
  };

  void Build(size_t begin, size_t end);
  double Bound(size_t begin, size_t end, Point point) const;
  void Search(size_t begin, size_t end, Point point, Choice& best) const;
  double Refresh(size_t begin, size_t end, size_t changed);

  std::vector<Point> places_;
  std::vector<Node> nodes_;
};

}  // namespace wend
