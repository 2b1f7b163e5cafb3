#include "search/hierarchy.h"

#include <algorithm>
#include <functional>
#include <queue>
#include <utility>

namespace wend {

class Hierarchy::Builder {
 public:
  Builder(const Graph& graph, bool directed, Budget& budget)
      : budget_(budget), edges_(directed ? 2 : 1, Edges(graph.size())), levels_(graph.size()) {
    for (uint32_t node = 0; node < graph.size(); ++node) {
      for (const Arc& arc : graph.ArcsOf(node)) {
        if (arc.head != node) Add({node, {arc.head, kNoNode, arc.cost, 1}});
      }
    }
  }

  // A node's priority is worked out again when it comes up, and it goes back if it has fallen
  // behind.
  std::optional<Hierarchy> Run() {
    using Ranked = std::pair<float, uint32_t>;
    std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> queue;
    for (uint32_t node = 0; node < levels_.size() && budget_.Spend(0); ++node)
      queue.emplace(Plan(node), node);
    while (!queue.empty() && budget_.Spend(0)) {
      const uint32_t node = queue.top().second;
      queue.pop();
      const float priority = Plan(node);
      if (queue.empty() || priority <= queue.top().first) {
        Contract(node);
      } else {
        queue.emplace(priority, node);
      }
    }
    return budget_.Spend(0) ? std::optional(Finish()) : std::nullopt;
  }

 private:
  struct Edge {
    uint32_t other;
    uint32_t middle;
    float cost;
    uint32_t hops;
  };
  struct Shortcut {
    uint32_t from;
    Edge edge;
  };
  using Edges = std::vector<std::vector<Edge>>;  // By node. A node that is out keeps its last.

  Edges& leaving() { return edges_.front(); }
  Edges& entering() { return edges_.back(); }

  void Add(const Shortcut& shortcut) {
    const auto put = [](std::vector<Edge>& edges, const Edge& edge) {
      const auto known = std::ranges::find(edges, edge.other, &Edge::other);
      if (known == edges.end()) {
        edges.push_back(edge);
      } else if (edge.cost < known->cost) {
        *known = edge;
      }
    };
    Edge back = shortcut.edge;
    back.other = shortcut.from;
    put(leaving()[shortcut.from], shortcut.edge);
    put(entering()[shortcut.edge.other], back);
  }

  // Lists the shortcuts that taking `node` out needs. Returns how late that should be done.
  float Plan(uint32_t node) {
    shortcuts_.clear();
    float added_hops = 0;
    float hops = 1;
    for (const Edge& in : entering()[node]) {
      hops += static_cast<float>(in.hops);
      const auto wanted = [&](const Edge& out) {
        return edges_.size() > 1 ? out.other != in.other : out.other > in.other;
      };
      float farthest = -1;
      for (const Edge& out : leaving()[node])
        farthest = std::max(farthest, wanted(out) ? in.cost + out.cost : -1);
      if (farthest < 0) continue;
      SearchWithout(node, in.other, farthest);
      for (const Edge& out : leaving()[node]) {
        const float cost = in.cost + out.cost;
        if (!wanted(out) || witness_.CostOf(out.other) <= cost * (1 + 1e-7)) continue;
        shortcuts_.push_back({in.other, {out.other, node, cost, in.hops + out.hops}});
        added_hops += static_cast<float>(in.hops + out.hops);
      }
    }
    const float growth =
        static_cast<float>(shortcuts_.size()) / static_cast<float>(entering()[node].size() + 1);
    return static_cast<float>(levels_[node]) + 3 * (growth + added_hops / hops);
  }

  // Giving up early only adds a shortcut that was not needed.
  void SearchWithout(uint32_t skipped, uint32_t from, double limit) {
    constexpr int kMostSettled = 64;
    witness_.Clear(levels_.size());
    witness_.Reach(from, 0, kNoNode);
    for (int settled = 0; settled < kMostSettled; ++settled) {
      const uint32_t node = witness_.Take(limit);
      if (node == kNoNode) break;
      budget_.Spend(32 + 4 * leaving()[node].size());
      for (const Edge& edge : leaving()[node]) {
        const double cost = witness_.CostOf(node) + edge.cost;
        if (edge.other != skipped && cost <= limit * (1 + 1e-7) &&
            witness_.Improves(edge.other, cost)) {
          witness_.Reach(edge.other, cost, node);
        }
      }
    }
  }

  void Contract(uint32_t node) {
    for (size_t side = 0; side < edges_.size(); ++side) {
      for (const Edge& edge : edges_[side][node]) {
        std::erase_if(edges_[edges_.size() - 1 - side][edge.other],
                      [node](const Edge& back) { return back.other == node; });
        levels_[edge.other] = std::max(levels_[edge.other], levels_[node] + 1);
      }
    }
    for (const Shortcut& shortcut : shortcuts_) Add(shortcut);
  }

  Hierarchy Finish() const {
    Hierarchy made;
    std::vector<Arc> arcs;
    for (const Edges& edges : edges_) {
      Side& side = made.sides_.emplace_back();
      for (const std::vector<Edge>& upward : edges) {
        arcs.clear();
        for (const Edge& edge : upward) {
          arcs.push_back({edge.other, edge.cost});
          side.middles.push_back(edge.middle);
        }
        side.graph.AddNode(arcs);
      }
    }
    return made;
  }

  Budget& budget_;
  std::vector<Edges> edges_;  // As the sides.
  std::vector<uint32_t> levels_;
  std::vector<Shortcut> shortcuts_;
  Frontier witness_;
};

std::optional<Hierarchy> Hierarchy::Build(const Graph& graph, bool directed, Budget& budget) {
  return Builder(graph, directed, budget).Run();
}

size_t Hierarchy::bytes() const {
  size_t total = 0;
  for (const Side& side : sides_)
    total += side.graph.bytes() + side.middles.size() * sizeof(uint32_t);
  return total;
}

double Hierarchy::Query::Find(std::span<const Arc> first_hops, std::span<const Arc> last_hops,
                              double limit, std::vector<uint32_t>& nodes) {
  for (size_t side = 0; side < 2; ++side) {
    frontiers_[side].Clear(hierarchy_.SideAt(0).graph.size());
    for (const Arc& hop : side == 0 ? first_hops : last_hops) {
      if (frontiers_[side].Improves(hop.head, hop.cost))
        frontiers_[side].Reach(hop.head, hop.cost, kNoNode);
    }
  }
  uint32_t top = kNoNode;
  for (size_t side = 0, idle = 0; idle < 2; side ^= 1) {
    const uint32_t node = frontiers_[side].Take(limit);
    idle = node == kNoNode ? idle + 1 : 0;
    if (node == kNoNode) continue;
    if (const double cost = frontiers_[0].CostOf(node) + frontiers_[1].CostOf(node); cost < limit) {
      limit = cost;
      top = node;
    }
    Climb(side, node);
  }
  if (top == kNoNode) return limit;

  std::vector<uint32_t> corners;
  for (uint32_t node = top; node != kNoNode; node = frontiers_[0].ParentOf(node))
    corners.push_back(node);
  std::ranges::reverse(corners);
  for (uint32_t node = top; (node = frontiers_[1].ParentOf(node)) != kNoNode;)
    corners.push_back(node);
  nodes.assign(1, corners.front());
  for (size_t i = 1; i < corners.size(); ++i) Unpack(corners[i - 1], corners[i], nodes);
  return limit;
}

// A node that a higher one reaches more cheaply is on no shortest climb ("stall on demand").
void Hierarchy::Query::Climb(size_t side, uint32_t node) {
  Frontier& frontier = frontiers_[side];
  const double cost = frontier.CostOf(node);
  for (const Arc& arc : hierarchy_.SideAt(side ^ 1).graph.ArcsOf(node)) {
    if (frontier.CostOf(arc.head) + arc.cost < cost * (1 - 1e-6)) return;
  }
  for (const Arc& arc : hierarchy_.SideAt(side).graph.ArcsOf(node)) {
    if (frontier.Improves(arc.head, cost + arc.cost))
      frontier.Reach(arc.head, cost + arc.cost, node);
  }
}

// Appends the nodes after `from`. Their arc is kept at whichever of the two is lower.
void Hierarchy::Query::Unpack(uint32_t from, uint32_t to, std::vector<uint32_t>& nodes) const {
  for (size_t side = 0; side < 2; ++side) {
    const auto& [graph, middles] = hierarchy_.SideAt(side);
    const uint32_t lower = side == 0 ? from : to;
    const std::span<const Arc> arcs = graph.ArcsOf(lower);
    const auto arc = std::ranges::find(arcs, side == 0 ? to : from, &Arc::head);
    if (arc == arcs.end()) continue;
    const uint32_t middle = middles[graph.FirstArcOf(lower) + (arc - arcs.begin())];
    if (middle == kNoNode) return nodes.push_back(to);
    Unpack(from, middle, nodes);
    return Unpack(middle, to, nodes);
  }
}

}  // namespace wend
