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
struct EdgeEnd {
  static constexpr double kByLength = -1;

  double cost = kByLength;
  uint32_t other = 0;
  std::optional<AreaId> area;
  bool out = true;  // It leads to `other`,
  bool in = true;   // and from it.

  friend bool operator==(const EdgeEnd&, const EdgeEnd&) = default;

  // The same edge as `other` holds it. `holder` is this end.
  EdgeEnd Mirrored(uint32_t holder) const { return {cost, holder, area, in, out}; }
};

// A room, as its node holds it.
struct RoomShape {
  Box box;
  uint8_t open_sides = 0;
};

struct Vertex {
  Point position;
  AreaId area = kGround;
  bool present = false;  // If not, it only keeps edges for a node that may come.
  absl::InlinedVector<EdgeEnd, 4> edges;
  std::shared_ptr<const RoomShape> room;
  std::string key;

  Box Bounds() const { return room != nullptr ? room->box : Box{position, position}; }
};

// The nodes of one version of a graph, by number, by key and by place. Copies share all that they
// have not changed, and one may be changed while other threads read others. A number is used again
// once its node is gone and no edge names it.
class Vertices {
 public:
  static constexpr uint32_t kBlockSize = 2048;
  static constexpr uint32_t kMost = kBlockSize * kBlockSize;

  // What a graph starts with. All are present.
  struct Loaded {
    std::vector<Vertex> vertices;
    absl::flat_hash_map<absl::string_view, uint32_t> numbers;  // By the vertices' own keys.
  };

  Vertices() = default;
  explicit Vertices(Loaded loaded);

  uint32_t size() const { return size_; }  // Every number is less.
  const Vertex& operator[](uint32_t number) const {
    const Block* block = changed_[number / kBlockSize].get();
    const Vertex* changed = block != nullptr ? (*block)[number % kBlockSize].get() : nullptr;
    return changed != nullptr ? *changed : loaded_->vertices[number];
  }
  // Null unless that node is present.
  const Vertex* Present(uint64_t number) const {
    const Vertex* vertex = number < size_ ? &(*this)[number] : nullptr;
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
  using Block = SharedTable<Vertex>;

  void Put(uint32_t number, Vertex vertex);

  std::shared_ptr<const Loaded> loaded_ = std::make_shared<Loaded>();
  SharedTable<Block> changed_{kBlockSize};  // Null where a vertex, or a whole block, is as loaded.
  uint32_t size_ = 0;
  SharedMap<uint32_t> later_numbers_;
  SharedTree<uint32_t> by_bounds_;
  // Spare numbers are a list: each has no key, and one edge that names the next.
  uint32_t first_spare_ = kMost;
};

}  // namespace wend
