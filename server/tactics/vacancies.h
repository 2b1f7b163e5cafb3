#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "geometry/box.h"
#include "geometry/point.h"

namespace wend {

// A place that a slot might move to.
struct Vacancy {
  Point point;
  double penalty = 0;    // Infinite once the place is of no use.
  bool weighed = false;  // If not, the penalty is only a lower bound.
};

// A k-d tree of vacancies in which every subtree knows its least penalty, so that used-up and
// remote regions cost nothing to skip. A subtree is split when a search first enters it, since most
// never are.
class Vacancies {
 public:
  // Returns true to take `best`. If not, it must learn more of it, and may of its `neighbours` too.
  using Review = absl::FunctionRef<bool(Vacancy& best, std::span<Vacancy> neighbours)>;

  explicit Vacancies(std::vector<Vacancy> places);

  // Shows `review` the place whose distance from `point`, from above, plus its penalty is least,
  // again and again. Returns true once it takes one, or false if none is left under `limit`.
  bool Offer(Point point, double limit, Review review);

 private:
  struct Node {
    Box bounds;
    std::span<Vacancy> places;
    uint32_t parent = 0;
    uint32_t halves = 0;  // The first of the two, or 0 if it has not been split.
    double least_penalty = 0;
  };

  struct Lead {
    double bound;
    uint32_t node;
  };

  void AddNode(std::span<Vacancy> places, uint32_t parent);
  // Returns false if the node is a leaf.
  bool Split(uint32_t node);
  void Refresh(uint32_t leaf);

  std::vector<Vacancy> places_;
  std::vector<Node> nodes_;
  std::vector<Lead> leads_;  // A heap.
};

}  // namespace wend
