#include "tactics/vacancies.h"

#include <algorithm>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

namespace wend {

Vacancies::Vacancies(std::vector<Point> places)
    : places_(std::move(places)), nodes_(places_.size()) {
  Build(0, size());
}

Vacancies::Choice Vacancies::Best(Point point) const {
  Choice best;
  if (Bound(0, size(), point) < kInfinity) Search(0, size(), point, best);
  return best;
}

void Vacancies::Penalise(size_t place, double penalty) {
  nodes_[place].penalty = penalty;
  Refresh(0, size(), place);
}

void Vacancies::Build(size_t begin, size_t end) {
  if (begin == end) return;
  const size_t root = std::midpoint(begin, end - 1);
  const std::span range = std::span(places_).subspan(begin, end - begin);
  Box& bounds = nodes_[root].bounds;
  for (const Point place : range) bounds.Include(place);
  const bool wide = bounds.max.x - bounds.min.x >= bounds.max.y - bounds.min.y;
  std::ranges::nth_element(
      range, range.begin() + static_cast<ptrdiff_t>(root - begin), {},
      [wide](Point p) { return wide ? std::tuple(p.x, p.y, p.z) : std::tuple(p.y, p.x, p.z); });
  Build(begin, root);
  Build(root + 1, end);
}

// No place in the subtree scores less.
double Vacancies::Bound(size_t begin, size_t end, Point point) const {
  if (begin == end) return kInfinity;
  const Node& node = nodes_[std::midpoint(begin, end - 1)];
  return Distance(point, node.bounds.Nearest(point)) + node.least_below;
}

void Vacancies::Search(size_t begin, size_t end, Point point, Choice& best) const {
  const size_t root = std::midpoint(begin, end - 1);
  const double score = Distance(point, places_[root]) + nodes_[root].penalty;
  if (score < best.score) best = {root, score};
  auto nearer = std::tuple(Bound(begin, root, point), begin, root);
  auto farther = std::tuple(Bound(root + 1, end, point), root + 1, end);
  if (farther < nearer) std::swap(nearer, farther);
  for (const auto& [bound, from, to] : {nearer, farther}) {
    if (bound < best.score) Search(from, to, point, best);
  }
}

// Returns the subtree's least penalty.
double Vacancies::Refresh(size_t begin, size_t end, size_t changed) {
  if (begin == end) return kInfinity;
  const size_t root = std::midpoint(begin, end - 1);
  Node& node = nodes_[root];
  if (begin <= changed && changed < end) {
    node.least_below =
        std::min({node.penalty, Refresh(begin, root, changed), Refresh(root + 1, end, changed)});
  }
  return node.least_below;
}

}  // namespace wend
