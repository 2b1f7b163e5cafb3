#include "routing/label_index.h"

#include <algorithm>
#include <utility>

#include "routing/patch_labels.h"
#include "search/hub_labels.h"
#include "search/hub_table.h"

namespace wend {
namespace {

struct LabelData {
  std::shared_ptr<const Numbering> numbering;
  HubLabels labels;
  std::optional<PatchLabels> patches;
  bool is_metric;
};

// The label entries of some spots: one bundle for a spot that has a patch, or else one a hop.
class Attachment {
 public:
  Attachment(const Network& network, const LabelData& data, Direction direction)
      : network_(network), data_(data), direction_(direction) {}

  std::span<const HubBundle> bundles() const { return bundles_; }
  uint32_t SpotOfBundle(uint32_t bundle) const { return spots_[bundle]; }

  void Set(std::span<const Spot> spots) {
    bundles_.clear();
    spots_.clear();
    if (data_.patches) {
      SetFromPatches(spots);
    } else {
      SetFromHops(spots);
    }
  }

 private:
  void SetFromPatches(std::span<const Spot> spots) {
    size_t used = 0;
    for (uint32_t i = 0; i < spots.size(); ++i) {
      if (costs_.size() < used + HubEntry::kMostGates) {
        costs_.resize(2 * used + HubEntry::kMostGates);
        return Set(spots);  // The bundles so far point into the old memory.
      }
      const auto [bundle, gates] = data_.patches->Price(spots[i], direction_, &costs_[used]);
      bundles_.push_back(bundle);
      spots_.push_back(i);
      used += gates;
    }
  }

  void SetFromHops(std::span<const Spot> spots) {
    hops_.clear();
    for (uint32_t i = 0; i < spots.size(); ++i) {
      network_.Attach(spots[i], direction_, hops_);
      spots_.resize(hops_.size(), i);
    }
    costs_.resize(hops_.size());
    nodes_.resize(hops_.size());
    const Labels& labels = direction_ == Direction::kOut ? data_.labels.out() : data_.labels.in();
    for (size_t i = 0; i < hops_.size(); ++i) {
      costs_[i] = static_cast<float>(hops_[i].cost);
      nodes_[i] = data_.numbering->NumberOf(hops_[i].node);
      bundles_.push_back({labels.Of(nodes_[i], hops_[i].lean), &costs_[i], &nodes_[i]});
    }
  }

  const Network& network_;
  const LabelData& data_;
  Direction direction_;
  std::vector<HubBundle> bundles_;
  std::vector<uint32_t> spots_;
  std::vector<Hop> hops_;
  std::vector<float> costs_;
  std::vector<uint32_t> nodes_;
};

class LabelProbe final : public IndexProbe {
 public:
  LabelProbe(const Network& network, const LabelData& data)
      : data_(data),
        table_(data.numbering->size()),
        start_(network, data, Direction::kOut),
        goals_(network, data, Direction::kIn) {}

  void Aim(std::span<const Spot> goals) override {
    table_.Erase(goals_.bundles());
    goals_.Set(goals);
    table_.Scatter(goals_.bundles());
  }

  std::optional<uint64_t> Find(const Spot& start, Job& /*job*/, Route& route) override {
    start_.Set({&start, 1});
    const HubTable::Way up = table_.GatherWay(start_.bundles());
    if (up.distance >= route.cost) return 0;
    const HubTable::Way down = HubTable::WayTo(up.hub, goals_.bundles());
    route.cost = up.distance;
    route.goal = goals_.SpotOfBundle(down.bundle);
    route.nodes.clear();
    const auto append = [&](uint32_t node) {
      route.nodes.push_back(data_.numbering->NodeAt(node));
    };
    data_.labels.out().Follow(up.node, up.hub, append);
    route.nodes.pop_back();
    const auto hub = std::ssize(route.nodes);
    data_.labels.in().Follow(down.node, up.hub, append);
    std::reverse(route.nodes.begin() + hub, route.nodes.end());
    // The way to the hub and back may be a link that costs nothing.
    for (auto at = route.nodes.begin() + hub;
         at != route.nodes.begin() && at + 1 != route.nodes.end() && at[-1] == at[1];) {
      at = route.nodes.erase(at, at + 2) - 1;
    }
    return 0;
  }

  std::optional<double> BoundFromNode(NodeId node) override {
    const uint32_t number = data_.is_metric ? data_.numbering->NumberOf(node) : kNoNode;
    if (number == kNoNode) return std::nullopt;
    const float free = 0;
    const HubBundle own = {data_.labels.out().Of(number), &free, &number};
    return table_.Gather({&own, 1});
  }

  double BoundFromSpot(const Spot& spot) override {
    if (!data_.is_metric && !data_.patches) return 0;
    start_.Set({&spot, 1});
    return table_.Gather(start_.bundles());
  }

 private:
  const LabelData& data_;
  HubTable table_;
  Attachment start_;
  Attachment goals_;
};

class LabelIndex final : public Index {
 public:
  LabelIndex(std::shared_ptr<const Network> network, LabelData data)
      : Index(std::move(network)), data_(std::move(data)) {}

  size_t bytes() const override {
    return data_.numbering->bytes() + data_.labels.bytes() +
           (data_.patches ? data_.patches->bytes() : 0);
  }
  bool has_labels() const override { return true; }

 private:
  std::unique_ptr<IndexProbe> MakeProbe() const override {
    return std::make_unique<LabelProbe>(network(), data_);
  }

  LabelData data_;
};

}  // namespace

std::unique_ptr<const Index> BuildLabelIndex(std::shared_ptr<const Network> network,
                                             std::shared_ptr<const Numbering> numbering,
                                             const NumberedGraph& graph, Budget& budget) {
  const auto lean_of = [&](uint32_t node, uint32_t neighbour) {
    if (graph.is_metric) return 0.F;
    return LeanBetween(*network, numbering->NodeAt(node), numbering->NodeAt(neighbour));
  };
  std::optional<HubLabels> labels =
      HubLabels::Build(graph.graph, network->directed(), lean_of, budget);
  if (!labels) return nullptr;
  std::optional<PatchLabels> patches = PatchLabels::Build(*network, *numbering, *labels, budget);
  return std::make_unique<LabelIndex>(
      std::move(network),
      LabelData{std::move(numbering), std::move(*labels), std::move(patches), graph.is_metric});
}

}  // namespace wend
