#include "tactics/vacancies.h"

#include <algorithm>
#include <functional>
#include <utility>

namespace wend {

Vacancies::Vacancies(std::vector<Vacancy> places) : places_(std::move(places)) {
  if (!places_.empty()) AddNode(places_, 0);
}

bool Vacancies::Offer(Point point, double limit, Review review) {
  const auto score = [point](const Vacancy& place) {
    return Distance(point, place.point) + place.penalty;
  };
  const auto add = [&](double bound, uint32_t node) {
    if (bound >= limit) return;
    leads_.push_back({bound, node});
    std::ranges::push_heap(leads_, std::greater(), &Lead::bound);
  };
  leads_.clear();
  if (!nodes_.empty()) add(0, 0);
  while (!leads_.empty()) {
    std::ranges::pop_heap(leads_, std::greater(), &Lead::bound);
    const uint32_t node = leads_.back().node;
    leads_.pop_back();
    if (Split(node)) {
      for (const uint32_t half : {nodes_[node].halves, nodes_[node].halves + 1}) {
        add(Distance(point, nodes_[half].bounds.Nearest(point)) + nodes_[half].least_penalty, half);
      }
      continue;
    }
    const std::span<Vacancy> places = nodes_[node].places;
    Vacancy* best = nullptr;
    double least = kInfinity;
    for (Vacancy& place : places) {
      if (place.penalty >= least || score(place) >= least) continue;
      best = &place;
      least = score(place);
    }
    if (least < limit && (leads_.empty() || least <= leads_.front().bound)) {
      const bool taken = review(*best, places);
      Refresh(node);
      if (taken) return true;
    }
    add(least, node);
  }
  return false;
}

void Vacancies::AddNode(std::span<Vacancy> places, uint32_t parent) {
  Box bounds;
  for (const Vacancy& place : places) bounds.Include(place.point);
  nodes_.push_back({bounds, places, parent});
}

bool Vacancies::Split(uint32_t node) {
  constexpr size_t kLeafSize = 32;
  const auto [bounds, places, parent, halves, least_penalty] = nodes_[node];
  if (halves != 0 || places.size() <= kLeafSize) return halves != 0;
  const Point size = bounds.max - bounds.min;
  const auto axis = size.x >= size.y ? &Point::x : &Point::y;
  const double middle = bounds.min.*axis + size.*axis / 2;
  const auto cut = std::partition(places.begin(), places.end(),
                                  [&](const Vacancy& place) { return place.point.*axis < middle; });
  if (cut == places.begin()) return false;  // They lie one above another.
  nodes_[node].halves = static_cast<uint32_t>(nodes_.size());
  AddNode({places.begin(), cut}, node);
  AddNode({cut, places.end()}, node);
  return true;
}

void Vacancies::Refresh(uint32_t leaf) {
  double least = std::ranges::min(nodes_[leaf].places, {}, &Vacancy::penalty).penalty;
  for (uint32_t node = leaf; std::exchange(nodes_[node].least_penalty, least) != least;) {
    if (node == 0) return;
    node = nodes_[node].parent;
    const uint32_t halves = nodes_[node].halves;
    least = std::min(nodes_[halves].least_penalty, nodes_[halves + 1].least_penalty);
  }
}

}  // namespace wend
