#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "routing/index/numbering.h"
#include "routing/network/network.h"
#include "search/budget.h"
#include "worlds/patches.h"

namespace wend {

// The gates of each patch of a space, for an index that has no room to merge their labels. It
// spares each end of a query the sweep that would find them.
class PatchGates {
 public:
  // Empty if the space has no patches, or they and `other_bytes` outgrow `budget`.
  static std::optional<PatchGates> Build(const Network& network, const Numbering& numbering,
                                         size_t other_bytes, Budget& budget);

  size_t bytes() const;

  // As Network::Attach, in either direction.
  void Attach(const Spot& spot, const Numbering& numbering, std::vector<Hop>& hops) const;

 private:
  struct Gate {
    uint32_t number;
    float lean;
  };

  std::unique_ptr<const Patches> patches_;
  std::vector<uint32_t> first_gate_ = {0};  // By patch.
  std::vector<Gate> gates_;
};

}  // namespace wend
