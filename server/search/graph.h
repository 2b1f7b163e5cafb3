#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace wend {

inline constexpr uint32_t kNoNode = UINT32_MAX;

struct Arc {
  uint32_t head;
  float cost;
};

// A weighted graph as plain arrays, with nodes numbered from 0.
class Graph {
 public:
  // Adds the next node, with the arcs that leave it.
  void AddNode(std::span<const Arc> arcs) {
    arcs_.append_range(arcs);
    first_.push_back(static_cast<uint32_t>(arcs_.size()));
  }

  uint32_t size() const { return static_cast<uint32_t>(first_.size() - 1); }
  size_t bytes() const { return first_.size() * sizeof(uint32_t) + arcs_.size() * sizeof(Arc); }

  std::span<const Arc> ArcsOf(uint32_t node) const {
    return {arcs_.data() + first_[node], arcs_.data() + first_[node + 1]};
  }

  // Arcs are numbered from 0, node by node.
  uint32_t FirstArcOf(uint32_t node) const { return first_[node]; }

  Graph Reversed() const;

 private:
  std::vector<uint32_t> first_ = {0};
  std::vector<Arc> arcs_;
};

}  // namespace wend
