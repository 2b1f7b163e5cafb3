#include "worlds/mesh/rect_tree.h"

#include <numeric>

namespace wend::mesh {
namespace {

void SplitAtMedians(std::span<const Rect> rects, std::span<uint32_t> items) {
  if (items.size() <= 1) return;
  const auto middle = [rects](uint32_t item) {
    const Rect& rect = rects[item];
    return Lattice{std::midpoint(rect.low.x, rect.high.x), std::midpoint(rect.low.y, rect.high.y)};
  };
  Rect spread;
  for (const uint32_t item : items) spread.Include(middle(item));
  const Lattice size = spread.high - spread.low;
  const auto axis = size.x > size.y ? &Lattice::x : &Lattice::y;
  const size_t half = std::bit_floor(items.size() - 1);
  std::ranges::nth_element(items, items.begin() + half, {},
                           [&](uint32_t item) { return std::pair(middle(item).*axis, item); });
  SplitAtMedians(rects, items.first(half));
  SplitAtMedians(rects, items.subspan(half));
}

}  // namespace

std::vector<uint32_t> SpatialOrder(std::span<const Rect> rects) {
  std::vector<uint32_t> order(rects.size());
  std::iota(order.begin(), order.end(), 0);
  SplitAtMedians(rects, order);
  return order;
}

RectTree::RectTree(std::span<const Rect> rects) {
  std::vector<Rect> children(rects.begin(), rects.end());
  while (children.size() > (levels_.empty() ? 0 : 1)) {
    std::vector<Rect> parents((children.size() + kFanOut - 1) / kFanOut);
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
