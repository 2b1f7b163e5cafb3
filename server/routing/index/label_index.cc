#include "routing/index/label_index.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/container/inlined_vector.h"
#include "routing/index/attachment.h"
#include "routing/index/patch_gates.h"
#include "routing/index/patch_join.h"
#include "routing/index/patch_labels.h"
#include "runtime/lazy.h"
#include "search/hub_labels.h"
#include "search/hub_table.h"

namespace wend {
namespace {

class LabelIndex final : public Index {
 public:
  LabelIndex(std::shared_ptr<const Network> network, std::shared_ptr<const NumberedGraph> graph,
             std::shared_ptr<const HubLabels> labels, std::optional<PatchLabels> patches = {},
             std::optional<PatchGates> gates = {})
      : Index(std::move(network), std::move(graph)),
        labels_(std::move(labels)),
        patches_(std::move(patches)),
        gates_(std::move(gates)),
        true_labels_(is_metric() ? 0 : this->graph().numbering.size()) {}

  size_t bytes() const override {
    return graph().bytes() + labels_->bytes() + (patches_ ? patches_->bytes() : 0) +
           (gates_ ? gates_->bytes() : 0);
  }
  bool can_guide() const override { return is_metric() || patches_.has_value(); }
  bool has_labels() const override { return true; }

  std::unique_ptr<const Index> LendTo(std::shared_ptr<const Network> other) const override {
    return patches_ || gates_ ? nullptr : MakeLabelIndex(std::move(other), shared_graph(), labels_);
  }

  const HubLabels& labels() const { return *labels_; }
  const PatchLabels* patches() const { return patches_ ? &*patches_ : nullptr; }
  Attachment NewAttachment() const {
    return {*this, *labels_, patches(), gates_ ? &*gates_ : nullptr};
  }

  // A label that gives true distances from a node, whichever way they leave it.
  std::span<const HubEntry> TrueLabelOf(uint32_t number, Attachment& scratch) const {
    if (is_metric()) return labels_->out().Of(number);
    return true_labels_[number].Get([&] {
      const std::optional<Spot> spot = network().SpotOf(graph().numbering.NodeAt(number));
      const auto label = spot ? scratch.Merge(*spot, Direction::kOut) : std::span<const HubEntry>();
      return std::vector(label.begin(), label.end());
    });
  }

 private:
  std::unique_ptr<IndexProbe> MakeProbe() const override;

  std::shared_ptr<const HubLabels> labels_;
  std::optional<PatchLabels> patches_;
  std::optional<PatchGates> gates_;                       // Only if there are no `patches_`.
  std::vector<Lazy<std::vector<HubEntry>>> true_labels_;  // Only a world that changes needs any.
};

class LabelProbe final : public IndexProbe {
 public:
  explicit LabelProbe(const LabelIndex& index)
      : IndexProbe(index),
        index_(index),
        table_(index.graph().numbering.size()),
        start_(index.NewAttachment()),
        goals_(index.NewAttachment()),
        way_(2 * index.graph().numbering.size()) {
    if (index.patches() != nullptr) join_.emplace(*index.patches(), index.graph().numbering.size());
  }

  bool FindEach(std::span<Trip* const> trips) override {
    if (!join_) return false;
    const std::span<const PatchJoin::Meeting> meetings = join_->Meet(trips);
    for (const auto [distance, up, down] : meetings) {
      if (up == kNoNode) continue;
      index_.labels().out().Prefetch(up);
      index_.labels().in().Prefetch(down);
    }
    for (size_t i = 0; i < trips.size(); ++i) {
      const auto [distance, up, down] = meetings[i];
      if (up != kNoNode) Unpack(distance, up, down, trips[i]->route);
    }
    return true;
  }

  bool FindNearest(const Spot& start, std::span<const Spot> goals, Route& route) override {
    if (!join_) return false;
    std::array<Trip, kConvoy> trips;
    absl::InlinedVector<Trip*, kConvoy> convoy;
    PatchJoin::Meeting best;
    for (size_t first = 0; first < goals.size(); first += kConvoy, convoy.clear()) {
      for (size_t i = 0; i < std::min(kConvoy, goals.size() - first); ++i) {
        trips[i] = {start, goals[first + i], {.cost = std::min<double>(route.cost, best.distance)}};
        convoy.push_back(&trips[i]);
      }
      auto goal = static_cast<uint32_t>(first);
      for (const PatchJoin::Meeting& meeting : join_->Meet(convoy)) {
        if (meeting.up != kNoNode && meeting.distance < best.distance) {
          best = meeting;
          route.goal = goal;
        }
        ++goal;
      }
    }
    if (best.up != kNoNode) Unpack(best.distance, best.up, best.down, route);
    return true;
  }

  void Aim(std::span<const Spot> goals) override {
    const HubBundle others = {also_aimed_at_};
    table_.Erase({&others, 1});
    also_aimed_at_.clear();
    table_.Erase(goals_.bundles());
    goals_.Set(goals, Direction::kIn);
    table_.Scatter(goals_.bundles());
  }

  std::optional<uint64_t> Find(const Spot& start, Job& /*job*/, Route& route) override {
    start_.Set({&start, 1}, Direction::kOut);
    const HubTable::Meeting meeting = table_.Gather(start_.bundles());
    if (meeting.distance >= route.cost) return 0;
    const HubLabels& labels = index_.labels();
    route.goal = goals_.SpotOf(meeting.scattered);
    Unpack(meeting.distance, labels.out().PlaceOf(start_.NodeOf(meeting.gathered), meeting.hub),
           labels.in().PlaceOf(goals_.NodeOf(meeting.scattered), meeting.hub), route);
    return 0;
  }

  std::span<const Arc> Attach(const Spot& spot, Direction direction) override {
    start_.Set({&spot, 1}, direction);
    arcs_.clear();
    for (const HubBundle& bundle : start_.bundles()) {
      for (size_t gate = 0; gate < bundle.gate_nodes.size(); ++gate) {
        const float cost = bundle.gate_costs[gate];
        if (cost < kFloatInfinity) arcs_.push_back({bundle.gate_nodes[gate], cost});
      }
    }
    return arcs_;
  }

  double BoundFromNode(uint32_t number) override {
    return table_.Gather(index_.TrueLabelOf(number, start_));
  }

  void PrefetchBound(uint32_t number) override {
    constexpr size_t kPerLine = 64 / sizeof(HubEntry);
    const std::span<const HubEntry> label = index_.TrueLabelOf(number, start_);
    for (size_t i = 0; i < std::min(label.size(), 4 * kPerLine); i += kPerLine)
      __builtin_prefetch(&label[i]);
  }

  std::span<const HubEntry> LabelOf(const Spot& spot, Direction direction) override {
    return start_.Merge(spot, direction);
  }

  double BoundFromLabel(std::span<const HubEntry> label) override { return table_.Gather(label); }

  void AimAlso(std::span<const HubEntry> label, float cost) override {
    const HubBundle bundle = {label, &cost};
    table_.Scatter({&bundle, 1});
    also_aimed_at_.append_range(label);
  }

  double BoundFromSpot(const Spot& spot) override {
    start_.Set({&spot, 1}, Direction::kOut);
    return table_.Gather(start_.bundles()).distance;
  }

 private:
  // Makes `route` the way from a place in a hub's tree up to the hub, and down to a place in the
  // other tree.
  void Unpack(float distance, uint32_t up, uint32_t down, Route& route) {
    const Numbering& numbering = index_.graph().numbering;
    const auto climb = [&numbering](const Labels& labels, uint32_t& place) {
      const auto [node, parent] = labels.TreeNodeAt(place);
      place = parent;
      return numbering.NodeAt(node);
    };
    const Labels& out = index_.labels().out();
    const Labels& in = index_.labels().in();
    NodeId* const end = way_.data() + way_.size();
    NodeId* early = way_.data();
    NodeId* late = end;
    // Each step waits for the one before, so the two sides are climbed together.
    while (up != kNoNode && down != kNoNode) {
      *early++ = climb(out, up);
      *--late = climb(in, down);
    }
    while (up != kNoNode) *early++ = climb(out, up);
    while (down != kNoNode) *--late = climb(in, down);
    route.nodes.assign(way_.data(), std::copy(late + 1, end, early));
    route.cost = distance;
  }

  const LabelIndex& index_;
  HubTable table_;
  Attachment start_;
  Attachment goals_;
  std::vector<HubEntry> also_aimed_at_;
  std::optional<PatchJoin> join_;
  std::vector<Arc> arcs_;
  std::vector<NodeId> way_;  // With room for the longest.
};

std::unique_ptr<IndexProbe> LabelIndex::MakeProbe() const {
  return std::make_unique<LabelProbe>(*this);
}

}  // namespace

std::shared_ptr<const HubLabels> BuildLabels(const Network& network, const NumberedGraph& graph,
                                             Budget& budget) {
  const auto lean_of = [&](uint32_t node, uint32_t neighbour) {
    const NodeId id = graph.numbering.NodeAt(node);
    const bool leans = network.space().tangent_only() && !IsPort(id);
    return leans ? network.space().Lean(id, network.PointOf(graph.numbering.NodeAt(neighbour))) : 0;
  };
  std::optional<HubLabels> labels =
      HubLabels::Build(graph.graph, network.directed(), lean_of, budget);
  return labels ? std::make_shared<const HubLabels>(*std::move(labels)) : nullptr;
}

std::unique_ptr<const Index> MakeLabelIndex(std::shared_ptr<const Network> network,
                                            std::shared_ptr<const NumberedGraph> graph,
                                            std::shared_ptr<const HubLabels> labels) {
  return std::make_unique<LabelIndex>(std::move(network), std::move(graph), std::move(labels));
}

std::unique_ptr<const Index> BuildPatchedIndex(std::shared_ptr<const Network> network,
                                               std::shared_ptr<const NumberedGraph> graph,
                                               std::shared_ptr<const HubLabels> labels,
                                               Budget& budget) {
  const Numbering& numbering = graph->numbering;
  std::optional<PatchLabels> patches = PatchLabels::Build(*network, numbering, *labels, budget);
  std::optional<PatchGates> gates;
  if (!patches) gates = PatchGates::Build(*network, numbering, labels->bytes(), budget);
  if (!patches && !gates) return nullptr;
  return std::make_unique<LabelIndex>(std::move(network), std::move(graph), std::move(labels),
                                      std::move(patches), std::move(gates));
}

}  // namespace wend
