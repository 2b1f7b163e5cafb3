#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "geometry/box.h"

namespace wend {

// Values by their bounds, whose copies share all that they have not changed: an
// R-tree (Guttman, 1984) with path copying. A copy takes constant time, and a change logarithmic
// time. One copy may be changed while other threads read others.
template <typename Value>
class SharedTree {
  struct Node;

 public:
  struct Entry {
    Box box;
    Value value{};
    std::shared_ptr<const Node> below;  // Null in a leaf.
  };

  SharedTree() = default;

  // Packs the entries, which is quicker than adding them one by one and gives a better tree.
  explicit SharedTree(std::vector<Entry> entries) {
    if (!entries.empty()) root_ = Pack(entries).below;
  }

  bool empty() const { return root_ == nullptr; }
  Box bounds() const { return empty() ? Box{} : Above(root_).box; }

  void Add(const Box& box, Value value) {
    std::vector<Entry> top = With(root_.get(), {box, std::move(value)});
    root_ = top.size() == 1 ? top[0].below : std::make_shared<const Node>(Node{std::move(top)});
  }

  // `box` is the one that `value` was added with.
  void Remove(const Box& box, const Value& value) {
    if (root_ != nullptr) root_ = Without(root_, box, value);
  }

  // Whether test(value) holds for some value. It passes over boxes for which near(box) is false.
  template <typename Near, typename Test>
  bool Any(const Near& near, const Test& test) const {
    return root_ != nullptr && Any(*root_, near, test);
  }

  // As seen from above.
  template <typename Visit>
  void ForEachOverlap(const Box& box, const Visit& visit) const {
    Any([&](const Box& other) { return other.Overlaps(box); },
        [&](const Value& value) {
          visit(value);
          return false;
        });
  }

  // Shows `visit` each value whose box is within `reach` of `point`, near ones early. It returns
  // how far the survey must still look.
  template <typename Visit>
  void Survey(Point point, double reach, const Visit& visit) const {
    if (root_ != nullptr) Survey(*root_, point, reach, visit);
  }

 private:
  static constexpr size_t kFanOut = 8;

  struct Node {
    std::vector<Entry> entries;
  };

  static Entry Above(std::shared_ptr<const Node> node) {
    Box box;
    for (const Entry& entry : node->entries) box = Joined(box, entry.box);
    return {.box = box, .below = std::move(node)};
  }
  static Entry Above(std::span<const Entry> entries) {
    return Above(std::make_shared<const Node>(Node{{entries.begin(), entries.end()}}));
  }

  static Box Joined(Box box, const Box& other) {
    box.Include(other);
    return box;
  }
  static double Girth(const Box& box) { return box.max.x - box.min.x + box.max.y - box.min.y; }

  // Heights may have no end.
  static Point Middle(const Box& box) {
    const Point middle = (box.min + box.max) * .5;
    return {middle.x, middle.y, std::isfinite(middle.z) ? middle.z : 0};
  }

  // Parts the entries at their middle, across the axis along which they are most spread.
  static std::array<std::span<Entry>, 2> Halve(std::span<Entry> entries) {
    Box middles;
    for (const Entry& entry : entries) middles.Include(Middle(entry.box));
    const Point spread = middles.max - middles.min;
    auto axis = spread.x >= spread.y ? &Point::x : &Point::y;
    if (spread.z > spread.*axis) axis = &Point::z;
    const size_t half = entries.size() / 2;
    std::ranges::nth_element(entries, entries.begin() + half, {},
                             [axis](const Entry& entry) { return Middle(entry.box).*axis; });
    return {entries.first(half), entries.subspan(half)};
  }

  static Entry Pack(std::span<Entry> entries) {
    if (entries.size() <= kFanOut) return Above(entries);
    std::vector<Entry> quarters;
    for (const std::span<Entry> half : Halve(entries)) {
      for (const std::span<Entry> quarter : Halve(half)) quarters.push_back(Pack(quarter));
    }
    return Above(quarters);
  }

  // The one or two entries that stand for `node` with `added` in it.
  static std::vector<Entry> With(const Node* node, Entry added) {
    std::vector<Entry> entries = node != nullptr ? node->entries : std::vector<Entry>();
    if (entries.empty() || entries[0].below == nullptr) {
      entries.push_back(std::move(added));
    } else {
      const auto best = std::ranges::min_element(entries, {}, [&](const Entry& entry) {
        return std::pair(Girth(Joined(entry.box, added.box)) - Girth(entry.box), Girth(entry.box));
      });
      const std::vector<Entry> parts = With(best->below.get(), std::move(added));
      *best = parts[0];
      if (parts.size() == 2) entries.push_back(parts[1]);
    }
    if (entries.size() <= kFanOut) return {Above(entries)};
    const auto [one, other] = Halve(entries);
    return {Above(one), Above(other)};
  }

  // `node` itself if the value is not in it, and null if nothing else is.
  static std::shared_ptr<const Node> Without(const std::shared_ptr<const Node>& node,
                                             const Box& box, const Value& value) {
    for (size_t i = 0; i < node->entries.size(); ++i) {
      const Entry& entry = node->entries[i];
      if (!entry.box.Contains(box.min) || !entry.box.Contains(box.max)) continue;
      const auto rest = entry.below != nullptr ? Without(entry.below, box, value) : nullptr;
      if (entry.below != nullptr ? rest == entry.below : entry.value != value) continue;
      Node less = *node;
      if (rest != nullptr) {
        less.entries[i] = Above(rest);
      } else {
        less.entries.erase(less.entries.begin() + i);
      }
      return less.entries.empty() ? nullptr : std::make_shared<const Node>(std::move(less));
    }
    return node;
  }

  template <typename Near, typename Test>
  static bool Any(const Node& node, const Near& near, const Test& test) {
    return std::ranges::any_of(node.entries, [&](const Entry& entry) {
      return near(entry.box) && (entry.below ? Any(*entry.below, near, test) : test(entry.value));
    });
  }

  template <typename Visit>
  static void Survey(const Node& node, Point point, double& reach, const Visit& visit) {
    std::array<double, kFanOut> gaps{};
    const auto end = std::ranges::transform(node.entries, gaps.begin(), [&](const Entry& entry) {
                       const double height = std::clamp(point.z, entry.box.min.z, entry.box.max.z);
                       return Distance3d(point, entry.box.Nearest({point.x, point.y, height}));
                     }).out;
    for (size_t left = node.entries.size(); left > 0; --left) {
      const auto nearest = std::min_element(gaps.begin(), end);
      if (*nearest > reach || std::exchange(*nearest, kInfinity) == kInfinity) return;
      const Entry& entry = node.entries[nearest - gaps.begin()];
      if (entry.below != nullptr) {
        Survey(*entry.below, point, reach, visit);
      } else {
        reach = visit(entry.value);
      }
    }
  }

  std::shared_ptr<const Node> root_;
};

// The indices of finite `points`.
inline SharedTree<uint32_t> TreeOfPoints(std::span<const Point> points) {
  std::vector<SharedTree<uint32_t>::Entry> entries;
  entries.reserve(points.size());
  for (uint32_t i = 0; i < points.size(); ++i) entries.push_back({{points[i], points[i]}, i});
  return SharedTree<uint32_t>(std::move(entries));
}

}  // namespace wend
