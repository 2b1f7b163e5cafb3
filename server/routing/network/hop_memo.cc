#include "routing/network/hop_memo.h"

#include <utility>

namespace wend {

std::span<const Hop> HopMemo::Expand(const Network& network, NodeId node, const NodeId* previous,
                                     Direction direction) {
  constexpr size_t kMostKept = 1 << 18;
  const bool same = std::exchange(serial_, network.serial()) == network.serial();
  if (!same || runs_.empty() || hops_.size() + runs_.size() > kMostKept) {
    runs_.clear();
    hops_.clear();
  }
  if (!network.space().tangent_only()) {
    network.Expand(node, previous, direction, hops_);
    return hops_;
  }
  const auto [place, is_new] =
      runs_.try_emplace({node, previous != nullptr ? *previous : node, direction});
  Run& run = place->second;
  if (is_new) {
    run.first = static_cast<uint32_t>(hops_.size());
    network.Expand(node, previous, direction, hops_);
    run.count = static_cast<uint32_t>(hops_.size() - run.first);
  }
  return std::span(hops_).subspan(run.first, run.count);
}

}  // namespace wend
