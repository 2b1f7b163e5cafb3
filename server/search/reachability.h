#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace wend {

// Which places lead to which, given one-way moves between them. Strong components answer most
// questions at once, and their order prunes the search for the rest. Thread-safe.
class Reachability {
 public:
  using Move = std::pair<uint32_t, uint32_t>;  // From and to. Places may have any numbers.

  explicit Reachability(std::span<const Move> moves);

  bool Leads(uint32_t from, uint32_t to) const;

 private:
  absl::flat_hash_map<uint32_t, uint32_t> component_of_;
  std::vector<std::vector<uint32_t>> onward_;  // By component; always to lower numbers.
};

}  // namespace wend
