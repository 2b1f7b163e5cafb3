#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "geometry/box.h"
#include "geometry/point.h"

namespace wend {

// Places that a slot might move to, each with a penalty that starts at zero and can rise. It is a
// k-d tree in which every subtree knows its least penalty, so used-up regions cost nothing to skip.
// A subtree is sorted out when a search first enters it, since most never are.
class Vacancies {
 public:
  // Gives a place's penalty, which may be the one that it has. An infinite one takes the place out.
  using Review = absl::FunctionRef<double(uint32_t place, double penalty)>;

  explicit Vacancies(std::vector<Point> places);

  uint32_t size() const { return static_cast<uint32_t>(places_.size()); }
  // For one that has been reviewed.
  Point operator[](uint32_t place) const { return places_[place]; }

  // The place whose distance from `point`, from above, plus its penalty is least, if that is under
  // `limit`. A best-first search has each reviewed as it comes to lead, until one keeps its
  // penalty.
  std::optional<uint32_t> Best(Point point, double limit, Review review);

 private:
  // A subtree is a range of places. Its root is the middle one.
  struct Node {
    Box bounds;
    double penalty = 0;
    double least_below = 0;  // The root's own included.
    bool split = false;
  };

  // A subtree to look into or, if `begin` is `end`, that place alone.
  struct Lead {
    double bound;
    uint32_t begin;
    uint32_t end;
  };

  void Measure(uint32_t begin, uint32_t end);
  void Split(uint32_t begin, uint32_t end);
  double Refresh(uint32_t begin, uint32_t end, uint32_t changed);

  std::vector<Point> places_;
  std::vector<Node> nodes_;
  std::vector<Lead> leads_;  // A heap.
};

}  // namespace wend
