#include "worlds/graph/graph_map.h"

#include "absl/container/flat_hash_set.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "worlds/graph/graph_world.h"

namespace wend {

absl::StatusOr<std::shared_ptr<const World>> MakeGraphWorld(const GraphMap& map) {
  auto world = std::make_shared<GraphWorld>(map.areas);
  if (absl::Status status = world->Load(map); !status.ok()) return status;
  return world;
}

bool HasNode(const World& world, const std::string& id) {
  const auto* graph = dynamic_cast<const GraphWorld*>(&world);
  return graph != nullptr && graph->HasNode(id);
}

absl::Status CheckEdgeEnds(const World& world, std::span<const Edit> edits) {
  absl::flat_hash_set<std::string> added;
  for (const Edit& edit : edits) {
    if (const auto* node = std::get_if<GraphNode>(std::get_if<GraphEdit>(&edit)))
      added.insert(node->id);
  }
  for (size_t i = 0; i < edits.size(); ++i) {
    const auto* edge = std::get_if<GraphEdge>(std::get_if<GraphEdit>(&edits[i]));
    if (edge == nullptr) continue;
    for (const std::string& id : {edge->from, edge->to}) {
      if (added.contains(id) || HasNode(world, id)) continue;
      return absl::InvalidArgumentError(
          absl::StrCat("edit ", i, ": there is no node \"", absl::Utf8SafeCEscape(id), "\""));
    }
  }
  return absl::OkStatus();
}

}  // namespace wend
