#include "routing/index.h"

#include <algorithm>

#include "routing/label_index.h"
#include "routing/landmark_index.h"
#include "routing/numbering.h"

namespace wend {
namespace {

// A step of work is about a nanosecond.
constexpr uint64_t kGraphWork = 10'000'000'000;
constexpr uint64_t kLandmarkWork = 10'000'000'000;
constexpr uint64_t kLabelWork = 30'000'000'000;
constexpr size_t kMostLabelBytes = size_t{280} << 20;

// From this many nodes up, labels take long enough for landmarks to be worth having first.
constexpr uint32_t kLargeGraph = 20'000;

}  // namespace

void BuildIndex(const std::shared_ptr<const Network>& network, size_t most_bytes,
                const std::function<bool()>& wanted,
                absl::FunctionRef<void(std::unique_ptr<const Index>)> publish) {
  Budget graph_budget(kGraphWork, most_bytes, wanted);
  std::optional<NumberedGraph> built = NumberedGraph::Build(*network, graph_budget);
  if (!built) return;
  const auto graph = std::make_shared<const NumberedGraph>(std::move(*built));

  const auto offer_landmarks = [&] {
    Budget budget(kLandmarkWork, most_bytes, wanted);
    if (auto index = BuildLandmarkIndex(network, graph, budget)) publish(std::move(index));
  };
  const bool large = graph->numbering.size() >= kLargeGraph;
  if (large) offer_landmarks();
  Budget budget(kLabelWork, std::min(most_bytes, kMostLabelBytes), wanted);
  if (auto index = BuildLabelIndex(network, graph, budget)) {
    publish(std::move(index));
  } else if (!large) {
    offer_landmarks();
  }
}

}  // namespace wend
