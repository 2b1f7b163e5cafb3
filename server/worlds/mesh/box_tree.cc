#include "worlds/mesh/box_tree.h"

#include "geometry/spatial_order.h"

namespace wend::mesh {

std::vector<uint32_t> SpatialOrder(std::span<const LatticeBox> boxes) {
  std::vector<Point> middles;
  middles.reserve(boxes.size());
  for (const auto& [low, high] : boxes) {
    middles.push_back({(1. * low.x + high.x) / 2, (1. * low.y + high.y) / 2});
  }
  return wend::SpatialOrder(middles);
}

BoxTree::BoxTree(std::span<const LatticeBox> boxes) {
  std::vector<LatticeBox> children(boxes.begin(), boxes.end());
  while (children.size() > (levels_.empty() ? 0 : 1)) {
    std::vector<LatticeBox> parents((children.size() + kFanOut - 1) / kFanOut);
    children.resize(parents.size() * kFanOut);
    std::vector<Node>& level = levels_.emplace_back(parents.size());
    for (size_t i = 0; i < children.size(); ++i) {
      Node& node = level[i / kFanOut];
      node.low_x[i % kFanOut] = children[i].low.x;
      node.low_y[i % kFanOut] = children[i].low.y;
      node.high_x[i % kFanOut] = children[i].high.x;
      node.high_y[i % kFanOut] = children[i].high.y;
      parents[i / kFanOut].Include(children[i]);
    }
    children = std::move(parents);
  }
}

}  // namespace wend::mesh
