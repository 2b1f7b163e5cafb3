#include "tactics/vacancies.h"

#include <algorithm>
#include <functional>
#include <numeric>
#include <span>
#include <tuple>
#include <utility>

namespace wend {

Vacancies::Vacancies(std::vector<Point> places)
    : places_(std::move(places)), nodes_(places_.size()) {
  Measure(0, size());
}

std::optional<uint32_t> Vacancies::Best(Point point, double limit, Review review) {
  const auto add = [&](Point nearest, double penalty, uint32_t begin, uint32_t end) {
    const double bound = Distance(point, nearest) + penalty;
    if (bound >= limit) return;
    leads_.push_back({bound, begin, end});
    std::ranges::push_heap(leads_, std::greater(), &Lead::bound);
  };
  const auto add_place = [&](uint32_t at) { add(places_[at], nodes_[at].penalty, at, at); };
  const auto add_subtree = [&](uint32_t begin, uint32_t end) {
    if (begin == end) return;
    const Node& node = nodes_[std::midpoint(begin, end - 1)];
    add(node.bounds.Nearest(point), node.least_below, begin, end);
  };
  leads_.clear();
  for (add_subtree(0, size()); !leads_.empty();) {
    std::ranges::pop_heap(leads_, std::greater(), &Lead::bound);
    const auto [bound, begin, end] = leads_.back();
    leads_.pop_back();
    if (begin == end) {
      const double penalty = review(begin, nodes_[begin].penalty);
      if (std::exchange(nodes_[begin].penalty, penalty) == penalty) return begin;
      Refresh(0, size(), begin);
      add_place(begin);
      continue;
    }
    const uint32_t root = std::midpoint(begin, end - 1);
    if (!std::exchange(nodes_[root].split, true)) Split(begin, end);
    add_place(root);
    add_subtree(begin, root);
    add_subtree(root + 1, end);
  }
  return std::nullopt;
}

void Vacancies::Measure(uint32_t begin, uint32_t end) {
  if (begin == end) return;
  Box bounds;
  for (const Point place : std::span(places_).subspan(begin, end - begin)) bounds.Include(place);
  nodes_[std::midpoint(begin, end - 1)].bounds = bounds;
}

void Vacancies::Split(uint32_t begin, uint32_t end) {
  const uint32_t root = std::midpoint(begin, end - 1);
  const std::span range = std::span(places_).subspan(begin, end - begin);
  const Box& bounds = nodes_[root].bounds;
  const bool wide = bounds.max.x - bounds.min.x >= bounds.max.y - bounds.min.y;
  std::ranges::nth_element(
      range, range.begin() + static_cast<ptrdiff_t>(root - begin), {},
      [wide](Point p) { return wide ? std::tuple(p.x, p.y, p.z) : std::tuple(p.y, p.x, p.z); });
  Measure(begin, root);
  Measure(root + 1, end);
}

// Returns the subtree's least penalty.
double Vacancies::Refresh(uint32_t begin, uint32_t end, uint32_t changed) {
  if (begin == end) return kInfinity;
  const uint32_t root = std::midpoint(begin, end - 1);
  Node& node = nodes_[root];
  if (begin <= changed && changed < end) {
    node.least_below =
        std::min({node.penalty, Refresh(begin, root, changed), Refresh(root + 1, end, changed)});
  }
  return node.least_below;
}

}  // namespace wend
