#include "agents/traffic.h"

#include <algorithm>
#include <array>
#include <bit>
#include <ranges>
#include <utility>

namespace wend {
namespace {

constexpr int kTiers = 6;
constexpr int kOctavesPerTier = 2;

double ReachOf(const Disc& disc, double seconds) { return disc.radius + disc.speed * seconds; }

}  // namespace

void Traffic::Steer(std::span<const Disc> discs, double seconds, Job& job,
                    absl::FunctionRef<void(const Disc&)> expect,
                    absl::FunctionRef<void(const Disc&, Steering&)> move) {
  Sort(discs, seconds);
  // Points pass through each other, so with no other bodies about there is nobody to look for.
  const bool solid = std::ranges::any_of(discs, [](const Disc& disc) { return disc.radius > 0; });
  // In its grid's order a disc has the neighbours of the one before, which are still in the cache.
  for (const Tier& own : tiers_) {
    job.ForEach(own.discs.size(), [&](size_t begin, size_t end) {
      for (size_t i = begin; i < end; ++i) {
        const Disc& self = *own.discs[i];
        expect(self);
        Avoider avoider(self, seconds);
        for (const Tier& tier : tiers_) {
          if (solid && self.speed > 0 && !tier.discs.empty())
            MeetTier(tier, self, seconds, avoider);
        }
        move(self, avoider.Finish());
      }
    });
  }
}

void Traffic::Sort(std::span<const Disc> discs, double seconds) {
  tiers_.resize(kTiers);
  for (Tier& tier : tiers_) {
    tier.radius = tier.stride = 0;
    tier.members.clear();
    tier.positions.clear();
    tier.discs.clear();
  }
  double largest = 0;
  for (const Disc& disc : discs) largest = std::max(largest, ReachOf(disc, seconds));
  for (uint32_t i = 0; i < discs.size(); ++i) {
    const double reach = ReachOf(discs[i], seconds);
    size_t level = 0;
    for (double top = largest; level + 1 < kTiers; ++level) {
      top /= 1 << kOctavesPerTier;
      if (reach > top) break;
    }
    Tier& tier = tiers_[level];
    tier.radius = std::max(tier.radius, discs[i].radius);
    tier.stride = std::max(tier.stride, discs[i].speed * seconds);
    tier.members.push_back(i);
    tier.positions.push_back(discs[i].position);
  }
  for (Tier& tier : tiers_) {
    if (tier.members.empty()) continue;
    tier.grid.Build(tier.positions, std::max(1.5 * tier.radius + 2 * tier.stride, 1e-9));
    auto& [x, y, wish_x, wish_y] = tier.motions;
    for (auto* column : {&x, &y, &wish_x, &wish_y})
      column->resize(tier.members.size() + Sieve::kBlock);
    for (const auto [place, i] : std::views::enumerate(tier.grid.order())) {
      const Disc& disc = discs[tier.members[i]];
      tier.discs.push_back(&disc);
      x[place] = disc.position.x;
      y[place] = disc.position.y;
      wish_x[place] = disc.wish().x;
      wish_y[place] = disc.wish().y;
    }
  }
}

void Traffic::MeetTier(const Tier& tier, const Disc& self, double seconds, Avoider& avoider) {
  const double touching = self.radius + tier.radius;
  const double close =
      touching + std::max(kCloseGap * touching, self.speed * seconds + tier.stride);
  const Sieve sieve = {.centre = self.position,
                       .wish = self.wish(),
                       .close = close,
                       .range = std::max(close, touching + kLookInRadii * self.radius),
                       .creeping = kCreeping * self.speed * touching};
  std::array<Sieve::Block, Sieve::kMostBlocks> blocks;
  size_t count = 0;
  // Meeting like with like spares many wrong guesses by the processor.
  const auto meet = [&] {
    const Sieve::Catch caught = sieve.Sift(tier.motions, {blocks.data(), std::exchange(count, 0)});
    for (uint64_t bits : {caught.close, caught.closing}) {
      for (; bits != 0; bits &= bits - 1) {
        const uint32_t bit = std::countr_zero(bits);
        const Disc* other = tier.discs[blocks[bit / Sieve::kBlock].first + bit % Sieve::kBlock];
        if (other != &self) avoider.Meet(*other);
      }
    }
  };
  tier.grid.ForRunsNear(sieve.centre, sieve.range, [&](uint32_t first, uint32_t end) {
    do {
      blocks[count++] = {first, std::min(end - first, Sieve::kBlock)};
      if (count == blocks.size()) meet();
      first += Sieve::kBlock;
    } while (first < end && !avoider.swamped());
  });
  meet();
}

}  // namespace wend
