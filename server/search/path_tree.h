#pragma once

#include <cstdint>
#include <vector>

#include "search/graph.h"

namespace wend {

// A tree of shortest paths, as a list with parents before their children.
struct PathTreeNode {
  uint32_t node;
  uint32_t parent;  // Its place in the list; kNoNode for the root.
  float distance;
  uint32_t size = 1;  // Of its subtree, once the tree is arranged.
};
using PathTree = std::vector<PathTreeNode>;

// Puts `tree` in depth-first order with each node's largest child first. A subtree is then one
// stretch of the list, and a path to the root is a few, which suits the processor's caches.
PathTree Arranged(PathTree tree);

}  // namespace wend
