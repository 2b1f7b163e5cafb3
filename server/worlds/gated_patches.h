#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "worlds/patches.h"

namespace wend {

// What all kinds of patches share: a list of gates for each. `Pricer::Gate` is what a gate stores,
// and `pricer.Cost(point, gate)` prices the hop to it.
template <typename Pricer>
class GatedPatches : public Patches {
 public:
  using Gate = typename Pricer::Gate;

  explicit GatedPatches(Pricer pricer) : pricer_(pricer) {}

  size_t bytes() const override {
    return first_gate_.size() * sizeof(uint32_t) + gates_.size() * sizeof(Gate);
  }

  void Price(const PatchPoint& point, float* costs) const final {
    const Pricer pricer = pricer_;
    const PatchPoint from = point;
    const Gate* const gates = GatesOf(from.patch);
    const uint32_t count = first_gate_[from.patch + 1] - first_gate_[from.patch];
    for (uint32_t i = 0; i < count; ++i) costs[i] = pricer.Cost(from, gates[i]);
  }

  Ranked Choose(const PatchPoint& point, std::span<const HubEntry> entries) const final {
    const Gate* const gates = GatesOf(point.patch);
    Ranked least(kFloatInfinity, 0);
    for (uint32_t i = 0; i < entries.size(); ++i) {
      const float distance = pricer_.Cost(point, gates[entries[i].gate()]) + entries[i].distance();
      least.LowerTo({distance, i});
    }
    return least;
  }

  void Prefetch(uint32_t patch, std::span<const HubEntry> entries) const final {
    const Gate* const gates = GatesOf(patch);
    // Most hubs have fewer entries, and a fixed count is no branch to mispredict.
    constexpr size_t kAhead = 6;
    for (size_t i = 0; i < kAhead; ++i) {
      __builtin_prefetch(gates + entries[std::min(i, entries.size() - 1)].gate());
    }
  }

  // For the cutter.
  uint32_t size() const { return static_cast<uint32_t>(first_gate_.size() - 1); }
  void AddPatch(std::span<const Gate> gates) {
    gates_.append_range(gates);
    first_gate_.push_back(static_cast<uint32_t>(gates_.size()));
  }
  void Shrink() { gates_.shrink_to_fit(); }

 protected:
  const Pricer& pricer() const { return pricer_; }

 private:
  const Gate* GatesOf(uint32_t patch) const { return gates_.data() + first_gate_[patch]; }

  Pricer pricer_;
  std::vector<uint32_t> first_gate_ = {0};
  std::vector<Gate> gates_;
};

}  // namespace wend
