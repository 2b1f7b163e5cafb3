#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"

namespace wend {

// The ids of the agents that are inside each place, by its name.
using Occupants = absl::flat_hash_map<std::string, std::vector<uint64_t>>;

}  // namespace wend
