#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "worlds/patches.h"

namespace wend {

// What all kinds of patches share: a list of gates for each. `Tariff::Gate` is what a gate stores,
// and `tariff.Cost(berth, gate)` prices the hop to it.
template <typename Tariff>
class GatedPatches : public Patches {
 public:
  using Gate = typename Tariff::Gate;

  explicit GatedPatches(Tariff tariff) : tariff_(tariff) {}

  size_t bytes() const override {
    return first_gate_.size() * sizeof(uint32_t) + gates_.size() * sizeof(Gate);
  }

  void Price(const Berth& berth, float* costs) const final {
    const Tariff tariff = tariff_;
    const Berth from = berth;
    const Gate* const gates = GatesOf(from.patch);
    const uint32_t count = first_gate_[from.patch + 1] - first_gate_[from.patch];
    for (uint32_t i = 0; i < count; ++i) costs[i] = tariff.Cost(from, gates[i]);
  }

  // Distances order as their bits do, so the least and its place are found with no branch.
  Choice Choose(const Berth& berth, std::span<const HubEntry> entries) const final {
    const Gate* const gates = GatesOf(berth.patch);
    uint64_t least = UINT64_MAX;
    for (uint32_t i = 0; i < entries.size(); ++i) {
      const float distance = tariff_.Cost(berth, gates[entries[i].gate()]) + entries[i].distance();
      least = std::min(least, uint64_t{std::bit_cast<uint32_t>(distance)} << 32 | i);
    }
    return {std::bit_cast<float>(static_cast<uint32_t>(least >> 32)), static_cast<uint32_t>(least)};
  }

  void Prefetch(uint32_t patch, std::span<const HubEntry> entries) const final {
    const Gate* const gates = GatesOf(patch);
    for (const size_t i : {size_t{0}, entries.size() / 2, entries.size() - 1}) {
      __builtin_prefetch(gates + entries[i].gate());
    }
  }

  // For the cutter.
  uint32_t size() const { return static_cast<uint32_t>(first_gate_.size() - 1); }
  void AddPatch(std::span<const Gate> gates) {
    gates_.insert(gates_.end(), gates.begin(), gates.end());
    first_gate_.push_back(static_cast<uint32_t>(gates_.size()));
  }
  void Shrink() { gates_.shrink_to_fit(); }

 protected:
  const Tariff& tariff() const { return tariff_; }

 private:
  const Gate* GatesOf(uint32_t patch) const { return gates_.data() + first_gate_[patch]; }

  Tariff tariff_;
  std::vector<uint32_t> first_gate_ = {0};
  std::vector<Gate> gates_;
};

}  // namespace wend
