#pragma once

#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "agents/avoidance.h"
#include "agents/point_grid.h"
#include "agents/sieve.h"
#include "runtime/job.h"

namespace wend {

// Shows each disc its neighbours. Discs are kept in tiers by size, each tier in a grid of its own,
// so that one giant does not make all the others look as far as it does. Reuse keeps the memory.
class Traffic {
 public:
  // Calls `move` once for each disc, perhaps on several threads. What each is told depends on
  // `discs` alone. They come by place and not in order, so `expect` hears of each a little before.
  void Steer(std::span<const Disc> discs, double seconds, Job& job,
             absl::FunctionRef<void(const Disc&)> expect,
             absl::FunctionRef<void(const Disc&, Steering&)> move);

 private:
  struct Tier {
    double radius = 0;  // The largest,
    double stride = 0;  // and the longest in this step.
    std::vector<uint32_t> members;
    std::vector<Point> positions;
    PointGrid grid;
    std::vector<const Disc*> discs;  // These two are in the grid's order.
    Motions motions;
  };

  void Sort(std::span<const Disc> discs, double seconds);
  static void MeetTier(const Tier& tier, const Disc& self, double seconds, Avoider& avoider);

  std::vector<Tier> tiers_;
};

}  // namespace wend
