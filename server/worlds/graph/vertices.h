#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "absl/functional/function_ref.h"
#include "geometry/box.h"
#include "geometry/shared_tree.h"
#include "runtime/shared_map.h"
#include "runtime/shared_table.h"
#include "worlds/areas.h"

namespace wend {

// An edge, as each of its two ends holds it.
struct Tie {
  static constexpr double kByLength = -1;

  double cost = kByLength;
  uint32_t other = 0;
  std::optional<AreaId> area;
  bool out = true;  // It leads to `other`,
  bool in = true;   // and from it.

  friend bool operator==(const Tie&, const Tie&) = default;

  // The same edge as `other` holds it. `holder` is this end.
  Tie Mirrored(uint32_t holder) const { return {cost, holder, area, in, out}; }
};

// A room, as its node holds it.
struct Chamber {
  Box box;
  uint8_t open_sides = 0;
};

struct Vertex {
  Point position;
  AreaId area = kGround;
  bool present = false;  // If not, it only keeps edges for a node that may come.
  absl::InlinedVector<Tie, 4> ties;
  std::shared_ptr<const Chamber> room;
  std::string key;

  Box Bounds() const { return room != nullptr ? room->box : Box{position, position}; }
};

// The nodes of one version of a graph, by number, by key and by place. Copies share all that they
// have not changed, and one may be changed while other threads read others. A number is used again
// once its node is gone and no edge names it.
class Vertices {
 public:
  static constexpr uint32_t kShelfSize = 2048;
  static constexpr uint32_t kMost = kShelfSize * kShelfSize;
  using Numbers = absl::flat_hash_map<std::string, uint32_t>;

  Vertices() = default;
  // All of `vertices` are present, and `numbers` gives each one's index by its key.
  Vertices(std::vector<Vertex> vertices, Numbers numbers);

  uint32_t size() const { return size_; }  // Every number is less.
  const Vertex& operator[](uint32_t number) const { return *PointerAt(number); }
  // Null unless that node is present.
  const Vertex* Present(uint64_t number) const {
    const Vertex* vertex = number < size_ ? PointerAt(number).get() : nullptr;
    return vertex != nullptr && vertex->present ? vertex : nullptr;
  }

  std::optional<uint32_t> Find(const std::string& key) const;
  const SharedTree<uint32_t>& by_bounds() const { return by_bounds_; }  // Of those present.

  // Finds the key, or else adds an absent vertex with it. Empty if there are kMost already.
  std::optional<uint32_t> Claim(const std::string& key);
  void Change(uint32_t number, absl::FunctionRef<void(Vertex&)> change);

  // Shows `visit` each number of this version whose vertex may differ in `other`.
  void ForEachDifference(const Vertices& other, absl::FunctionRef<void(uint32_t)> visit) const;

 private:
  using Shelf = SharedTable<Vertex>;

  const Shelf::Pointer& PointerAt(uint32_t number) const {
    return (*shelves_[number / kShelfSize])[number % kShelfSize];
  }
  void Put(uint32_t number, Vertex vertex);

  SharedTable<Shelf> shelves_{kShelfSize};
  uint32_t size_ = 0;
  std::shared_ptr<const Numbers> first_numbers_ = std::make_shared<Numbers>();
  SharedMap<uint32_t> later_numbers_;
  SharedTree<uint32_t> by_bounds_;
  // Spare numbers are a list: each has no key, and one tie that names the next.
  uint32_t first_spare_ = kMost;
};

}  // namespace wend
