#include "routing/network/loops.h"

#include "absl/container/flat_hash_map.h"
#include "routing/network/ports.h"

namespace wend {

void EraseLoops(std::vector<NodeId>& nodes, bool any_node) {
  const auto may_return = [any_node](NodeId node) { return any_node || IsPort(node); };
  absl::flat_hash_map<NodeId, size_t> last_visit;
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (may_return(nodes[i])) last_visit[nodes[i]] = i;
  }
  size_t kept = 0;
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (may_return(nodes[i])) i = last_visit[nodes[i]];
    nodes[kept++] = nodes[i];
  }
  nodes.resize(kept);
}

}  // namespace wend
