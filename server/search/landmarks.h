#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "search/budget.h"
#include "search/graph.h"

namespace wend {

// Lower bounds on distance from the triangle inequality (ALT: Goldberg and Harrelson, 2005). Each
// node knows its distance from and to a few far-flung landmarks. They cost a few plain searches to
// build, whatever the graph.
class Landmarks {
 public:
  static constexpr size_t kCount = 16;
  struct alignas(64) Row : std::array<float, kCount> {};

  // What the bounds need to know of a goal.
  struct Target {
    Row from_landmark;  // The least that the goal can be from each.
    Row to_landmark;    // The most that going on to each can add.
  };

  // Empty if `budget` runs out.
  static std::optional<Landmarks> Build(const Graph& graph, bool directed, Budget& budget);

  // The goal is reached from each arc's head, at the arc's cost.
  Target TargetOf(std::span<const Arc> last_hops) const;

  // No path from `node` to the target costs less.
  float Bound(uint32_t node, const Target& target) const;

  static size_t BytesFor(uint32_t nodes, bool directed) {
    return sizeof(Row) * nodes * (directed ? 2 : 1);
  }

 private:
  const std::vector<Row>& to_landmark() const {
    return to_landmark_.empty() ? from_landmark_ : to_landmark_;
  }

  std::vector<Row> from_landmark_;
  std::vector<Row> to_landmark_;  // Empty unless the graph is directed.
};

}  // namespace wend
