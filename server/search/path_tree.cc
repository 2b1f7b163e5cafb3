#include "search/path_tree.h"

namespace wend {

PathTree Arranged(PathTree tree) {
  if (tree.empty()) return tree;
  const auto count = static_cast<uint32_t>(tree.size());
  std::vector<uint32_t> largest(count, kNoNode);
  for (uint32_t child = count - 1; child > 0; --child) {
    const uint32_t parent = tree[child].parent;
    tree[parent].size += tree[child].size;
    if (largest[parent] == kNoNode || tree[child].size > tree[largest[parent]].size) {
      largest[parent] = child;
    }
  }
  // The largest child follows its parent, and the others fill the subtree's stretch from its end.
  std::vector<uint32_t> place(count);
  std::vector<uint32_t> end(count, count);
  PathTree arranged(count);
  arranged[0] = tree[0];
  for (uint32_t child = 1; child < count; ++child) {
    const uint32_t parent = tree[child].parent;
    place[child] = largest[parent] == child ? place[parent] + 1 : end[parent] -= tree[child].size;
    end[child] = place[child] + tree[child].size;
    arranged[place[child]] = tree[child];
    arranged[place[child]].parent = place[parent];
  }
  return arranged;
}

}  // namespace wend
