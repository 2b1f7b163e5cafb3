#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "search/hub_labels.h"
#include "worlds/space.h"

namespace wend {

// Starts to load a run of memory into the processor's cache.
template <typename T>
void PrefetchRun(const T* first, const T* end) {
  constexpr size_t kLine = 64;
  for (; first < end; first += kLine / sizeof(T)) __builtin_prefetch(first);
}

// A space cut into small patches, each with its gates: the nodes that some spot of the patch
// attaches to. It stores what Space::Attach would work out, so that an index can merge the gates'
// labels ahead of time. Immutable and thread-safe.
class Patches {
 public:
  virtual ~Patches() = default;

  virtual uint32_t size() const = 0;
  virtual size_t bytes() const = 0;

  // The patch that holds `spot`.
  virtual uint32_t PatchOf(const Spot& spot) const = 0;

  // Starts to load what Price will read.
  virtual void Prefetch(uint32_t patch) const = 0;

  // Writes the cost of the hop between `spot`, in `patch`, and each gate: infinite where there is
  // none. `costs` must have room for HubEntry::kMostGates.
  virtual void Price(uint32_t patch, const Spot& spot, float* costs) const = 0;
};

// Makes Patches, a patch at a time, and says which label entries each needs.
class PatchCutter {
 public:
  virtual ~PatchCutter() = default;

  // How many patches there will be.
  virtual uint32_t size() const = 0;

  // Starts the next patch, and gives its gates. A gate's lean is the one that lets most through of
  // all its hops'. Its cost is not set.
  virtual std::span<const Hop> Open() = 0;

  // Takes entries of the gates for one hub, and moves to the front those that some spot of the
  // patch may need. Returns how many those are. Each of `rivals` is another way to that hub,
  // through a more important one, so an entry is not needed where one of those is as short.
  virtual size_t Thin(std::span<HubEntry> entries, std::span<const HubEntry> rivals) = 0;

  virtual std::unique_ptr<const Patches> Finish() = 0;
};

}  // namespace wend
