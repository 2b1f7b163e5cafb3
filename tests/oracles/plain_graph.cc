#include "tests/oracles/plain_graph.h"

#include <algorithm>
#include <string>

#include "worlds/graph/graph_map.h"

namespace wend::oracle {
namespace {

using std::to_string;

Point Anywhere(std::mt19937& random) {
  std::uniform_real_distribution<double> along(0, 30);
  return {along(random), along(random), along(random) / 10};
}

GraphNode NodeEdit(int index, const PlainGraph::Node& node) {
  return {to_string(index), node.position, node.muddy ? "mud" : "ground"};
}

GraphEdge EdgeEdit(const PlainGraph::Edge& edge) {
  return {to_string(edge.from), to_string(edge.to), edge.cost, edge.one_way};
}

}  // namespace

PlainGraph PlainGraph::Random(std::mt19937& random, int size) {
  PlainGraph graph;
  for (int i = 0; i < size; ++i) graph.nodes.push_back({Anywhere(random), random() % 5 == 0});
  for (int i = 0; i < 2 * size; ++i) graph.Join(graph.RandomEdge(random));
  return graph;
}

// To the nearest of a few others, so that most edges are short.
PlainGraph::Edge PlainGraph::RandomEdge(std::mt19937& random) const {
  const int size = static_cast<int>(nodes.size());
  Edge edge = {.from = static_cast<int>(random() % size), .one_way = random() % 4 == 0 && !two_way};
  double nearest = kInfinity;
  for (int tried = 0; tried < 6; ++tried) {
    const int other = (edge.from + 1 + static_cast<int>(random() % (size - 1))) % size;
    const double length = Distance(nodes[edge.from].position, nodes[other].position);
    if (length < nearest) edge.to = other;
    nearest = std::min(nearest, length);
  }
  if (random() % 8 == 0) edge.cost = nearest * static_cast<double>(1 + random() % 4) / 2;
  return edge;
}

void PlainGraph::Join(const Edge& edge) {
  std::erase_if(edges, [&](const Edge& old) {
    return std::minmax(old.from, old.to) == std::minmax(edge.from, edge.to);
  });
  edges.push_back(edge);
}

std::shared_ptr<const World> PlainGraph::MakeWorld() const {
  GraphMap map;
  map.areas.Define({"mud", kMud}).IgnoreError();
  for (int i = 0; i < std::ssize(nodes); ++i) map.nodes.push_back(NodeEdit(i, nodes[i]));
  for (const Edge& edge : edges) map.edges.push_back(EdgeEdit(edge));
  return MakeGraphWorld(map).value();
}

std::vector<Edit> PlainGraph::ChangeAtRandom(std::mt19937& random) {
  const int index = static_cast<int>(random() % nodes.size());
  const Edge edge = RandomEdge(random);
  const RemoveEdge removal = {to_string(edge.to), to_string(edge.from)};
  switch (random() % 9) {
    case 0:
      nodes[index].present = false;
      return {RemoveNode{to_string(index)}};
    case 1:
      nodes[index] = {Anywhere(random)};
      return {NodeEdit(index, nodes[index])};
    case 2:
      nodes.push_back({Anywhere(random)});
      Join({index, static_cast<int>(nodes.size()) - 1});
      return {NodeEdit(edges.back().to, nodes.back()), EdgeEdit(edges.back())};
    case 3:
      Join(edge);
      edges.pop_back();
      return {removal};
    case 4:
      nodes[index].muddy = !nodes[index].muddy;
      return {Paint{Zone::Around({nodes[index].position, nodes[index].position}),
                    nodes[index].muddy ? "mud" : "ground"}};
    case 5:
      rocks.push_back(Anywhere(random));
      return {Obstacle{to_string(rocks.size()), *Zone::FromCircle(rocks.back(), 1)}};
    case 6:
      if (rocks.empty()) return {};
      rocks.pop_back();
      return {RemoveObstacle{to_string(rocks.size() + 1)}};
    default:
      Join(edge);
      return {removal, EdgeEdit(edge)};
  }
}

bool PlainGraph::IsClear(Point from, Point to) const {
  return std::ranges::all_of(
      rocks, [&](Point rock) { return Distance(rock, NearestOnSegment(rock, from, to)) > 1; });
}

bool PlainGraph::IsFree(int node) const {
  return nodes[node].present && IsClear(nodes[node].position, nodes[node].position);
}

int PlainGraph::NodeAt(Point point) const {
  const auto found = std::ranges::find(nodes, point, &Node::position);
  return found == nodes.end() ? -1 : static_cast<int>(found - nodes.begin());
}

Adjacency PlainGraph::Arcs() const {
  Adjacency arcs(nodes.size());
  for (const Edge& edge : edges) {
    const Node& from = nodes[edge.from];
    const Node& to = nodes[edge.to];
    if (!from.present || !to.present || !IsClear(from.position, to.position)) continue;
    const double rate = ((from.muddy ? kMud : 1) + (to.muddy ? kMud : 1)) / 2;
    const double cost = rate * edge.cost.value_or(Distance3d(from.position, to.position));
    arcs[edge.from].emplace_back(edge.to, cost);
    if (!edge.one_way) arcs[edge.to].emplace_back(edge.from, cost);
  }
  return arcs;
}

}  // namespace wend::oracle
