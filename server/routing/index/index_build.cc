#include "routing/index/index_build.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "routing/index/label_index.h"
#include "routing/index/landmark_index.h"
#include "routing/index/numbering.h"

namespace wend {
namespace {

// A step of work is about a nanosecond.
constexpr uint64_t kGraphWork = 10'000'000'000;
constexpr uint64_t kLandmarkWork = 10'000'000'000;
constexpr uint64_t kLabelWork = 30'000'000'000;
constexpr uint64_t kPatchWork = 30'000'000'000;
constexpr uint64_t kHierarchyWork = 15'000'000'000;
constexpr size_t kMostLabelBytes = size_t{280} << 20;

// With more arcs than this, a hierarchy drowns in shortcuts.
constexpr uint64_t kMostArcsPerNode = 12;

// From this many nodes up, each step takes long enough for the last one to be worth publishing.
constexpr uint32_t kLargeGraph = 2'000;

std::unique_ptr<const Index> ShareWithTwin(
    const std::shared_ptr<const Network>& network, const NumberedGraph& graph,
    const std::vector<std::shared_ptr<const Index>>& finished) {
  for (const auto& index : finished) {
    if (index->network().directed() != network->directed() || !index->is_metric() ||
        network->space().tangent_only() || !index->graph().SameAs(graph)) {
      continue;
    }
    if (auto lent = index->LendTo(network)) return lent;
  }
  return nullptr;
}

}  // namespace

void BuildIndex(const std::shared_ptr<const Network>& network, size_t most_bytes,
                std::vector<std::shared_ptr<const Index>> finished,
                const std::function<bool()>& wanted,
                absl::FunctionRef<void(std::unique_ptr<const Index>)> publish) {
  Budget graph_budget(kGraphWork, most_bytes, wanted);
  std::optional<NumberedGraph> built = NumberedGraph::Build(*network, graph_budget);
  if (!built) return;
  if (auto lent = ShareWithTwin(network, *built, std::exchange(finished, {})))
    return publish(std::move(lent));
  const auto graph = std::make_shared<const NumberedGraph>(std::move(*built));

  const auto offer_landmarks = [&](std::optional<Hierarchy> hierarchy) {
    Budget budget(kLandmarkWork, most_bytes, wanted);
    auto index = BuildLandmarkIndex(network, graph, std::move(hierarchy), budget);
    if (index != nullptr) publish(std::move(index));
  };
  const uint32_t nodes = graph->numbering.size();
  if (nodes >= kLargeGraph) offer_landmarks({});
  Budget label_budget(kLabelWork, std::min(most_bytes, kMostLabelBytes), wanted);
  if (const auto labels = BuildLabels(*network, *graph, label_budget)) {
    const bool early = nodes >= kLargeGraph;
    if (early) publish(MakeLabelIndex(network, graph, labels));
    Budget patch_budget(kPatchWork, std::min(most_bytes, 2 * kMostLabelBytes), wanted);
    auto patched = BuildPatchedIndex(network, graph, labels, patch_budget);
    if (patched != nullptr) return publish(std::move(patched));
    if (!early) publish(MakeLabelIndex(network, graph, labels));
    return;
  }

  Budget budget(kHierarchyWork, most_bytes, wanted);
  const bool sparse = graph->graph.FirstArcOf(nodes) <= kMostArcsPerNode * nodes;
  auto hierarchy =
      sparse ? Hierarchy::Build(graph->graph, network->directed(), budget) : std::nullopt;
  if (hierarchy || nodes < kLargeGraph) offer_landmarks(std::move(hierarchy));
}

}  // namespace wend
