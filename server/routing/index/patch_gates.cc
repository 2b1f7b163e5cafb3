#include "routing/index/patch_gates.h"

#include <array>
#include <span>

namespace wend {

std::optional<PatchGates> PatchGates::Build(const Network& network, const Numbering& numbering,
                                            size_t other_bytes, Budget& budget) {
  constexpr size_t kMostGateBytes = 32;  // Here and in the space's patches.
  const std::vector<Guest> guests(network.ports().all().begin(), network.ports().all().end());
  const std::unique_ptr<PatchCutter> cutter = network.space().CutPatches(guests, budget);
  if (cutter == nullptr) return std::nullopt;
  PatchGates made;
  for (uint32_t patch = 0; patch < cutter->size(); ++patch) {
    const std::span<const Hop> gates = cutter->Open();
    for (const Hop& gate : gates) made.gates_.push_back({numbering.NumberOf(gate.node), gate.lean});
    made.first_gate_.push_back(static_cast<uint32_t>(made.gates_.size()));
    if (gates.size() > HubEntry::kMostGates || !budget.Spend(1024 + 128 * gates.size()) ||
        other_bytes + made.gates_.size() * kMostGateBytes > budget.bytes()) {
      return std::nullopt;
    }
  }
  made.patches_ = cutter->Finish();
  made.gates_.shrink_to_fit();
  if (other_bytes + made.bytes() > budget.bytes()) return std::nullopt;
  return made;
}

size_t PatchGates::bytes() const {
  return patches_->bytes() + std::span(first_gate_).size_bytes() + std::span(gates_).size_bytes();
}

void PatchGates::Attach(const Spot& spot, const Numbering& numbering,
                        std::vector<Hop>& hops) const {
  const PatchPoint point = patches_->Locate(spot);
  std::array<float, HubEntry::kMostGates> costs;
  patches_->Price(point, costs.data());
  const uint32_t first = first_gate_[point.patch];
  for (uint32_t i = 0; first + i < first_gate_[point.patch + 1]; ++i) {
    const auto [number, lean] = gates_[first + i];
    if (costs[i] < kFloatInfinity) hops.push_back({numbering.NodeAt(number), costs[i], lean});
  }
}

}  // namespace wend
