#include "routing/repair/openings.h"

#include <algorithm>
#include <array>
#include <utility>

#include "routing/repair/old_end.h"

namespace wend {

std::unique_ptr<const Openings> Openings::Find(const Network& now, const Opened& opened,
                                               IndexProbe& probe) {
  const Network& old = probe.index().network();
  std::unique_ptr<Openings> made(new Openings);
  for (const Port* port : old.cheap_links()) {
    made->cheapest_old_link_ = std::min(made->cheapest_old_link_, port->cost);
  }
  if (!opened.ground().empty()) {
    const auto ground = now.world().Bare()->MakeSpace(now.body(), &old.space());
    if (!made->AddBreaches(opened.ground(), *ground, old.space())) return nullptr;
  }
  // An old link that ends within a breach is a way out that crosses no edge, so it counts as new.
  std::vector<NodeId> ports = opened.ports;
  for (const Breach& breach : made->breaches_) {
    now.ports().ForEachIn(breach.box, [&](const Port& port) { ports.push_back(port.node); });
  }
  for (const NodeId port : ports) made->AddLink(now, port, old.space());
  const auto is_lost = [](const Mouth& mouth) { return mouth.breach == kNone && !mouth.old_spot; };
  if (made->mouths_.size() > kMostMouths || std::ranges::any_of(made->mouths_, is_lost)) {
    return nullptr;
  }
  made->FileMouths(probe);
  return made;
}

bool Openings::AddBreaches(std::span<const Box> boxes, const Space& ground, const Space& old) {
  // With more, the bounds cost more than a plain search.
  constexpr size_t kMostOnEdges = 512;
  const auto across = [&](Point from, Point to) { return Across(ground, from, to); };
  auto breaches = FindBreaches(boxes, ground, across, kMostOnEdges);
  if (!breaches) return false;
  breaches_ = *std::move(breaches);
  for (uint32_t number = 0; number < breaches_.size(); ++number) {
    first_mouths_.push_back(static_cast<uint32_t>(mouths_.size()));
    for (const Spot& spot : breaches_[number].mouths) {
      mouths_.push_back({{spot.point, old.Adopt(spot), number}, breaches_[number].slack});
    }
  }
  std::vector<NodeId> nodes;
  for (const Breach& breach : breaches_) {
    nodes.clear();
    if (breach.is_point() && !ground.NodesIn(breach.box, nodes)) return false;
    for (const NodeId node : nodes) {
      if (breach.box.Contains(ground.PointOf(node))) AddHopsOf(node, ground, old);
    }
  }
  return true;
}

// Each hop of a node that has changed serves as a link.
void Openings::AddHopsOf(NodeId node, const Space& ground, const Space& old) {
  const auto mouth_at = [&](NodeId at, double to_twin) {
    const Point point = ground.PointOf(at);
    Mouth mouth = {{point, old.PointOf(at) == point ? old.SpotOf(at) : std::nullopt}};
    mouth.to_twin = static_cast<float>(to_twin);
    mouth.node = at;
    return mouth;
  };
  std::vector<Hop> hops;
  ground.Expand(node, nullptr, Direction::kOut, hops);
  for (const Hop& hop : hops) {
    AddTwins(
        {mouth_at(node, hop.cost), mouth_at(hop.node, ground.directed() ? kInfinity : hop.cost)});
  }
  if (!ground.directed()) return;
  hops.clear();
  ground.Expand(node, nullptr, Direction::kIn, hops);
  for (const Hop& hop : hops) AddTwins({mouth_at(hop.node, hop.cost), mouth_at(node, kInfinity)});
}

void Openings::AddLink(const Network& now, NodeId port, const Space& old) {
  if (mouth_of_.contains(port)) return;
  std::array<Mouth, 2> twins;
  for (const uint32_t side : {0, 1}) {
    const Port& end = *now.ports().Find(port ^ side);
    twins[side] = {{end.spot.point, OldEnd(old, now.space(), end.spot)}};
    if (end.Leads(Direction::kOut)) twins[side].to_twin = static_cast<float>(end.cost);
    twins[side].node = end.node;
    mouth_of_[end.node] = static_cast<uint32_t>(mouths_.size()) + side;
  }
  AddTwins(twins);
}

void Openings::AddTwins(const std::array<Mouth, 2>& twins) {
  const auto first = static_cast<uint32_t>(mouths_.size());
  for (const uint32_t side : {0, 1}) {
    Mouth& mouth = mouths_.emplace_back(twins[side]);
    mouth.twin = first + 1 - side;
    mouth.breach = BreachHolding(mouth.point);
    if (mouth.breach != kNone) inner_ends_.push_back(first + side);
  }
}

void Openings::FileMouths(IndexProbe& probe) {
  as_goals_.emplace(Direction::kIn, mouths_.size());
  if (probe.index().network().directed()) as_starts_.emplace(Direction::kOut, mouths_.size());
  for (uint32_t number = 0; number < mouths_.size(); ++number) {
    Mouth& mouth = mouths_[number];
    if (!mouth.old_spot) continue;
    mouth.view = as_goals_->Add(probe, *mouth.old_spot, number);
    if (as_starts_) as_starts_->Add(probe, *mouth.old_spot, number);
  }
  approaches_ = std::vector<Lazy<Approaches>>(mouths_.size());
}

uint32_t Openings::BreachHolding(Point point) const {
  for (uint32_t number = 0; number < breaches_.size(); ++number) {
    if (breaches_[number].box.Contains(point)) return number;
  }
  return kNone;
}

uint32_t Openings::MouthOf(NodeId port) const {
  const auto found = mouth_of_.find(port);
  return found != mouth_of_.end() ? found->second : kNone;
}

double Openings::Across(const Space& space, Point from, Point to) const {
  return std::min(space.Estimate(from, to), cheapest_old_link_);
}

void Openings::LowerToWalks(const Space& space, IndexProbe& probe, const End& end,
                            Direction direction, std::span<float> costs) const {
  if (end.old_spot) {
    const HubBuckets& buckets =
        direction == Direction::kIn && as_starts_ ? *as_starts_ : *as_goals_;
    buckets.Lower(probe, *end.old_spot, costs);
  }
  for (size_t i = 0; i < mouths_.size() && end.breach != kNone; ++i) {
    if (mouths_[i].breach != end.breach) continue;
    costs[i] = std::min(costs[i], static_cast<float>(Across(space, end.point, mouths_[i].point)));
  }
}

const Openings::Approaches& Openings::ApproachesTo(const Space& space, IndexProbe& probe,
                                                   uint32_t mouth) const {
  return approaches_[mouth].Get([&] {
    const Mouth& to = mouths_[mouth];
    const bool on_edge = to.twin == kNone;
    Approaches made = {std::vector(mouths_.size(), kFloatInfinity)};
    std::vector<float>& costs = made.from_mouths;
    LowerToWalks(space, probe, on_edge ? End{to.point, to.old_spot} : End(to), Direction::kIn,
                 costs);
    for (const uint32_t end : inner_ends_) {
      if (mouths_[end].breach != to.breach) continue;
      costs[end] = static_cast<float>(Across(space, mouths_[end].point, to.point));
    }
    for (size_t i = 0; i < costs.size(); ++i) {
      costs[i] = std::max(costs[i] - mouths_[i].slack - to.slack, 0.F);
    }
    // A path is taken from its first step into a part of a breach to its last one out. Otherwise
    // it could creep round the edge for nothing, on the mouths' slack.
    if (to.slack > 0) {
      const uint32_t first = first_mouths_[to.breach];
      const std::span<const float> crossings = breaches_[to.breach].CrossingsTo(mouth - first);
      for (size_t i = 0; i < crossings.size(); ++i) {
        if (crossings[i] < kFloatInfinity) costs[first + i] = kFloatInfinity;
      }
    }
    if (to.old_spot) {
      const std::span<const HubEntry> label = probe.LabelOf(*to.old_spot, Direction::kIn);
      made.label.assign(label.begin(), label.end());
    }
    return made;
  });
}

}  // namespace wend
