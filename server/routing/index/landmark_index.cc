#include "routing/index/landmark_index.h"

#include <algorithm>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "routing/network/compass.h"
#include "search/frontier.h"
#include "search/landmarks.h"

namespace wend {
namespace {

class LandmarkProbe final : public IndexProbe {
 public:
  LandmarkProbe(const Index& index, const Landmarks& landmarks,
                const std::optional<Hierarchy>& hierarchy)
      : IndexProbe(index),
        network_(index.network()),
        graph_(index.graph()),
        landmarks_(landmarks),
        is_last_(graph_.numbering.size()) {
    if (hierarchy) climb_.emplace(*hierarchy);
  }

  void Aim(std::span<const Spot> goals) override {
    for (const auto& [node, last] : last_hops_) is_last_[node] = false;
    last_hops_.clear();
    last_arcs_.clear();
    for (uint32_t goal = 0; goal < goals.size(); ++goal) {
      for (const Arc& arc : Attach(goals[goal], Direction::kIn)) {
        LastHop& last = last_hops_[arc.head];
        if (arc.cost < last.cost) last = {arc.cost, goal};
        is_last_[arc.head] = true;
        last_arcs_.push_back(arc);
      }
    }
    target_ = landmarks_.TargetOf(last_arcs_);
    compass_.emplace(network_, goals);
  }

  std::optional<uint64_t> Find(const Spot& start, Job& job, Route& route) override {
    if (climb_) return Climb(start, route);
    constexpr uint64_t kBetweenPauses = 256;
    frontier_.Clear(graph_.numbering.size());
    // On open ground of one cost, the straight line is often the better bound.
    use_compass_ = compass_->Bound(start.point) >= .9 * BoundFromSpot(start);
    for (const Arc& arc : Attach(start, Direction::kOut)) Relax(arc, 0, kNoNode);
    uint64_t expansions = 0;
    uint32_t last = kNoNode;
    for (uint32_t node = frontier_.Take(route.cost); node != kNoNode;
         node = frontier_.Take(route.cost)) {
      if (++expansions % kBetweenPauses == 0 && !job.Continue()) return std::nullopt;
      const double cost = frontier_.CostOf(node);
      if (is_last_[node] && cost + last_hops_[node].cost < route.cost) {
        route.cost = cost + last_hops_[node].cost;
        last = node;
      }
      for (const Arc& arc : graph_.graph.ArcsOf(node)) Relax(arc, cost, node);
    }
    if (last == kNoNode) return expansions;
    route.goal = last_hops_[last].goal;
    route.nodes.clear();
    for (uint32_t node = last; node != kNoNode; node = frontier_.ParentOf(node)) {
      route.nodes.push_back(graph_.numbering.NodeAt(node));
    }
    std::ranges::reverse(route.nodes);
    return expansions;
  }

  std::span<const Arc> Attach(const Spot& spot, Direction direction) override {
    hops_.clear();
    network_.Attach(spot, direction, hops_);
    arcs_.clear();
    for (const Hop& hop : hops_) {
      arcs_.push_back({graph_.numbering.NumberOf(hop.node), static_cast<float>(hop.cost)});
    }
    return arcs_;
  }

  double BoundFromNode(uint32_t number) override { return landmarks_.Bound(number, target_); }

  double BoundFromSpot(const Spot& spot) override {
    double least = kInfinity;
    for (const Arc& arc : Attach(spot, Direction::kOut)) {
      least = std::min<double>(least, arc.cost + landmarks_.Bound(arc.head, target_));
    }
    return least;
  }

 private:
  struct LastHop {
    double cost = kInfinity;
    uint32_t goal = 0;
  };

  // Returns about how many nodes that takes.
  uint64_t Climb(const Spot& start, Route& route) {
    constexpr uint64_t kUsualExpansions = 256;
    const double cost =
        climb_->Find(Attach(start, Direction::kOut), last_arcs_, route.cost, numbers_);
    if (cost >= route.cost) return kUsualExpansions;
    route.cost = cost;
    route.goal = last_hops_[numbers_.back()].goal;
    route.nodes.clear();
    for (const uint32_t number : numbers_) route.nodes.push_back(graph_.numbering.NodeAt(number));
    return kUsualExpansions;
  }

  void Relax(const Arc& arc, double cost_before, uint32_t parent) {
    if (!frontier_.Improves(arc.head, cost_before + arc.cost)) return;
    double estimate = landmarks_.Bound(arc.head, target_);
    if (use_compass_) {
      estimate =
          std::max(estimate, compass_->Bound(network_.PointOf(graph_.numbering.NodeAt(arc.head))));
    }
    frontier_.Reach(arc.head, cost_before + arc.cost, parent, estimate);
  }

  Landmarks::Target target_{};
  const Network& network_;
  const NumberedGraph& graph_;
  const Landmarks& landmarks_;
  std::optional<Compass> compass_;
  bool use_compass_ = false;
  absl::flat_hash_map<uint32_t, LastHop> last_hops_;
  std::vector<bool> is_last_;
  std::vector<Arc> last_arcs_;
  Frontier frontier_;
  std::optional<Hierarchy::Query> climb_;
  std::vector<uint32_t> numbers_;
  std::vector<Hop> hops_;
  std::vector<Arc> arcs_;
};

class LandmarkIndex final : public Index {
 public:
  struct Tables {
    Landmarks landmarks;
    std::optional<Hierarchy> hierarchy;
    size_t bytes;  // With the graph.
  };

  LandmarkIndex(std::shared_ptr<const Network> network, std::shared_ptr<const NumberedGraph> graph,
                std::shared_ptr<const Tables> tables)
      : Index(std::move(network), std::move(graph)), tables_(std::move(tables)) {}

  size_t bytes() const override { return tables_->bytes; }
  bool can_guide() const override { return is_metric(); }
  bool has_labels() const override { return false; }
  std::unique_ptr<const Index> LendTo(std::shared_ptr<const Network> other) const override {
    return std::make_unique<LandmarkIndex>(std::move(other), shared_graph(), tables_);
  }

 private:
  std::unique_ptr<IndexProbe> MakeProbe() const override {
    return std::make_unique<LandmarkProbe>(*this, tables_->landmarks, tables_->hierarchy);
  }

  std::shared_ptr<const Tables> tables_;
};

}  // namespace

std::unique_ptr<const Index> BuildLandmarkIndex(std::shared_ptr<const Network> network,
                                                std::shared_ptr<const NumberedGraph> graph,
                                                std::optional<Hierarchy> hierarchy,
                                                Budget& budget) {
  const bool directed = network->directed();
  const size_t bytes = graph->bytes() + Landmarks::BytesFor(graph->numbering.size(), directed) +
                       (hierarchy ? hierarchy->bytes() : 0);
  if (bytes > budget.bytes()) return nullptr;
  std::optional<Landmarks> landmarks = Landmarks::Build(graph->graph, directed, budget);
  if (!landmarks) return nullptr;
  LandmarkIndex::Tables tables = {*std::move(landmarks), std::move(hierarchy), bytes};
  return std::make_unique<LandmarkIndex>(
      std::move(network), std::move(graph),
      std::make_shared<const LandmarkIndex::Tables>(std::move(tables)));
}

}  // namespace wend
