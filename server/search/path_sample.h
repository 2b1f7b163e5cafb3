#pragma once

#include <cstdint>
#include <queue>
#include <span>
#include <utility>
#include <vector>

#include "search/path_tree.h"

namespace wend {

// Some shortest paths that no hub covers yet, from which to pick the next hubs greedily (Delling et
// al., Robust Distance Queries on Massive Networks, 2014).
class PathSample {
 public:
  // `trees` must be arranged.
  PathSample(uint32_t nodes, std::span<const PathTree> trees);

  // The node on most of the paths, which then count as covered. kNoNode when none is left.
  uint32_t TakeBest();

 private:
  struct Visit {
    uint32_t node;
    uint32_t parent;
    uint32_t size;
    uint32_t paths;       // Uncovered ones from the root through here.
    uint32_t next_visit;  // Of the same node.
  };

  void Cover(uint32_t place);
  void Drop(Visit& visit, uint32_t paths);
  float ScoreOf(uint32_t node) const;

  std::vector<Visit> visits_;
  std::vector<uint32_t> first_visit_;
  std::vector<uint64_t> paths_;
  std::vector<uint32_t> trees_;  // In which a node still has paths.
  std::priority_queue<std::pair<float, uint32_t>> queue_;
};

}  // namespace wend
