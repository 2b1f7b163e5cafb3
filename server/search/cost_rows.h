#pragma once

#include <algorithm>
#include <span>

namespace wend {

// Lowers each of `costs` to `first` plus its entry in `rest`, which may be the shorter.
inline void LowerBy(float first, std::span<const float> rest, std::span<float> costs) {
  for (size_t i = 0; i < rest.size(); ++i) costs[i] = std::min(costs[i], first + rest[i]);
}

}  // namespace wend
