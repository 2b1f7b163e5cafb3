#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "routing/index/index.h"
#include "routing/network/network.h"

namespace wend {

// Builds the best index that fits `most_bytes` and a fixed amount of work: hub labels, or failing
// that a contraction hierarchy, or landmarks alone. A large network gets lesser ones first, to
// serve in the meantime. Each index goes to `publish` as it is ready. Stops early once `wanted`
// returns false.
//
// If one of the `finished` has the same graph, as both kinds of path do over terrain and on a graph
// world, it is shared instead.
void BuildIndex(const std::shared_ptr<const Network>& network, size_t most_bytes,
                std::vector<std::shared_ptr<const Index>> finished,
                const std::function<bool()>& wanted,
                absl::FunctionRef<void(std::unique_ptr<const Index>)> publish);

}  // namespace wend
