#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/lean.h"
#include "search/hub_labels.h"

namespace wend {
namespace {

constexpr float kLeanSteps = 126;

// Rounds towards zero, which only lets more through, but keeps the side.
int8_t StoredLean(float lean) {
  return static_cast<int8_t>(lean == 0 ? 0
                                       : std::trunc(lean * kLeanSteps) + (lean > 0 ? 1.F : -1.F));
}

}  // namespace

Labels::Labels(std::vector<std::vector<HubEntry>> entries, std::vector<TreeNode> trees,
               LeanOf lean_of)
    : first_(entries.size() + 1),
      leans_(trees.size()),
      places_(trees.size()),
      trees_(std::move(trees)) {
  trees_.shrink_to_fit();
  for (size_t node = 0; node < entries.size(); ++node) {
    first_[node + 1] = first_[node] + static_cast<uint32_t>(entries[node].size());
  }
  std::vector<uint32_t> next = first_;
  for (uint32_t place = 0; place < trees_.size(); ++place)
    places_[next[trees_[place].node]++] = place;

  struct Row {
    int8_t lean;
    uint32_t place;
    HubEntry entry;
  };
  std::vector<Row> rows;
  entries_.reserve(trees_.size());
  for (uint32_t node = 0; node < entries.size(); ++node) {
    rows.clear();
    for (const HubEntry entry : std::exchange(entries[node], {})) {
      const uint32_t place = places_[first_[node] + rows.size()];
      const uint32_t parent = trees_[place].parent;
      rows.push_back(
          {StoredLean(parent == kNoNode ? 0 : lean_of(node, trees_[parent].node)), place, entry});
    }
    std::ranges::sort(rows, {}, [](const Row& row) { return std::pair(row.lean, row.place); });
    for (const Row& row : rows) {
      leans_[entries_.size()] = row.lean;
      places_[entries_.size()] = row.place;
      entries_.push_back(row.entry);
    }
  }
}

std::span<const HubEntry> Labels::Of(uint32_t node, float lean) const {
  const int8_t* begin = leans_.data() + first_[node];
  const int8_t* end = leans_.data() + first_[node + 1];
  if (lean != 0) {
    const int8_t widest = StoredLean(std::min(1 - std::abs(lean) + kLeanSlack, 1.F));
    begin = std::lower_bound(begin, end, lean > 0 ? -widest : 0);
    end = std::upper_bound(begin, end, lean > 0 ? 0 : widest);
  }
  return {entries_.data() + (begin - leans_.data()), static_cast<size_t>(end - begin)};
}

}  // namespace wend
