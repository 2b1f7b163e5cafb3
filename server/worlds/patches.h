#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>

#include "search/hub_labels.h"
#include "search/ranked.h"
#include "worlds/space.h"

namespace wend {

// Where a spot is: its patch, and its offset from that patch's origin in units of cost.
struct PatchPoint {
  uint32_t patch = 0;
  uint32_t cell = 0;  // Which one, in a patch that is made of cells.
  float x = 0;
  float y = 0;
};

// A plane that lies under some distances all over a patch, and so bounds them in two products.
class LowerPlane {
 public:
  LowerPlane() = default;
  // It starts infinitely high. `slope` is cut to what a distance can have.
  explicit LowerPlane(Point slope) : east_(Rounded(slope.x)), south_(Rounded(slope.y)) {}

  void LowerTo(Point offset, double distance) {
    const double rise = (east_ * offset.x + south_ * offset.y) / kUnit;
    height_ = std::min(height_, static_cast<float>(distance - rise));
  }

  float At(const PatchPoint& point) const {
    return height_ + static_cast<float>(east_) * (point.x * (1 / kUnit)) +
           static_cast<float>(south_) * (point.y * (1 / kUnit));
  }

 private:
  // 5741 / 13860 is the square root of 2, less 1, to nine places. So the slopes of steps are exact,
  // and a hub that only ties with the best is seen to.
  static constexpr float kUnit = 13860;

  static int16_t Rounded(double slope) {
    return static_cast<int16_t>(std::lrint(std::clamp(slope, -1., 1.) * kUnit));
  }

  float height_ = kFloatInfinity;
  int16_t east_ = 0;
  int16_t south_ = 0;
};

// A space cut into small patches, each with its gates: the nodes that some spot of the patch
// attaches to. It stores what Space::Attach would work out, so that an index can merge the gates'
// labels ahead of time. Immutable and thread-safe.
class Patches {
 public:
  virtual ~Patches() = default;

  virtual size_t bytes() const = 0;
  virtual PatchPoint Locate(const Spot& spot) const = 0;

  // Writes the cost of the hop between `point` and each gate of its patch.
  virtual void Price(const PatchPoint& point, float* costs) const = 0;

  // Of some entries of the patch's gates, the one that is least with the hop to its gate.
  virtual Ranked Choose(const PatchPoint& point, std::span<const HubEntry> entries) const = 0;
  // Starts to load what Choose will read.
  virtual void Prefetch(uint32_t patch, std::span<const HubEntry> entries) const = 0;
};

// Makes Patches, a patch at a time, and says which label entries each needs.
class PatchCutter {
 public:
  struct Thinned {
    size_t kept = 0;
    LowerPlane plane;  // Under those entries, wherever one is needed.
  };

  virtual ~PatchCutter() = default;

  // How many patches there will be.
  virtual uint32_t size() const = 0;

  // Starts the next patch, and gives its gates. A gate's lean is the one that lets most through of
  // all its hops'. Its cost is not set.
  virtual std::span<const Hop> Open() = 0;

  // Takes entries of the gates for one hub, and moves to the front those that some spot of the
  // patch may need. Each of `rivals` is another way to that hub, through a more important one, so
  // an entry is not needed where one of those is as short.
  virtual Thinned Thin(std::span<HubEntry> entries, std::span<const HubEntry> rivals) = 0;

  virtual std::unique_ptr<const Patches> Finish() = 0;
};

}  // namespace wend
