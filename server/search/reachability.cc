#include "search/reachability.h"

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/strong_components.hpp>

#include "absl/container/flat_hash_set.h"

namespace wend {

Reachability::Reachability(std::span<const Move> moves) {
  if (moves.empty()) return;
  const auto number = [this](uint32_t place) {
    return component_of_.try_emplace(place, component_of_.size()).first->second;
  };
  std::vector<Move> numbered;
  for (const auto& [from, to] : moves) numbered.push_back({number(from), number(to)});
  const boost::compressed_sparse_row_graph<> graph(
      boost::edges_are_unsorted_multi_pass, numbered.begin(), numbered.end(), component_of_.size());
  // Tarjan's algorithm finishes a component after all those that it leads to.
  std::vector<uint32_t> components(component_of_.size());
  onward_.resize(boost::strong_components(
      graph,
      boost::make_iterator_property_map(components.begin(), boost::identity_property_map())));
  for (auto& [place, component] : component_of_) component = components[component];
  for (const auto& [from, to] : numbered) {
    if (components[from] != components[to]) onward_[components[from]].push_back(components[to]);
  }
}

bool Reachability::Leads(uint32_t from, uint32_t to) const {
  if (from == to) return true;
  const auto first = component_of_.find(from);
  const auto last = component_of_.find(to);
  if (first == component_of_.end() || last == component_of_.end()) return false;
  if (first->second <= last->second) return first->second == last->second;
  std::vector<uint32_t> waiting = {first->second};
  absl::flat_hash_set<uint32_t> seen;
  while (!waiting.empty()) {
    const uint32_t component = waiting.back();
    waiting.pop_back();
    for (const uint32_t next : onward_[component]) {
      if (next == last->second) return true;
      if (next > last->second && seen.insert(next).second) waiting.push_back(next);
    }
  }
  return false;
}

}  // namespace wend
