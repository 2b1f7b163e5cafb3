#include "agents/traffic.h"

#include <algorithm>
#include <array>
#include <utility>

namespace wend {
namespace {

constexpr int kTiers = 6;
constexpr int kOctavesPerTier = 2;

double ReachOf(const Disc& disc, double seconds) { return disc.radius + disc.speed * seconds; }

}  // namespace

void Traffic::Steer(std::span<const Disc> discs, double seconds, Job& job,
                    absl::FunctionRef<void(const Disc&, Steering&)> move) {
  Sort(discs, seconds);
  // Points pass through each other, so with no other bodies about there is nobody to look for.
  const bool solid = std::ranges::any_of(discs, [](const Disc& disc) { return disc.radius > 0; });
  job.ForEach(discs.size(), [&](size_t begin, size_t end) {
    for (const Disc& self : discs.subspan(begin, end - begin)) {
      Avoider avoider(self, seconds);
      for (const Tier& tier : tiers_) {
        if (solid && self.speed > 0 && !tier.discs.empty()) MeetTier(tier, self, seconds, avoider);
      }
      move(self, avoider.Finish());
    }
  });
}

void Traffic::Sort(std::span<const Disc> discs, double seconds) {
  tiers_.resize(kTiers);
  for (Tier& tier : tiers_) {
    tier.radius = tier.stride = 0;
    tier.members.clear();
    tier.positions.clear();
    tier.discs.clear();
    tier.motions.clear();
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
    for (const uint32_t i : tier.grid.order()) {
      const Disc& disc = discs[tier.members[i]];
      tier.discs.push_back(&disc);
      tier.motions.push_back({disc.position.x, disc.position.y, disc.wish().x, disc.wish().y});
    }
  }
}

void Traffic::MeetTier(const Tier& tier, const Disc& self, double seconds, Avoider& avoider) {
  constexpr uint32_t kBatch = 128;
  const double touching = self.radius + tier.radius;
  const double close =
      touching + std::max(kCloseGap * touching, self.speed * seconds + tier.stride);
  const double range = std::max(close, touching + kLookInRadii * self.radius);
  const double creeping = kCreeping * self.speed * touching;
  const Point wish = self.wish();
  const Point centre = self.position;
  // Sifting without a branch, and meeting afterwards, spares many wrong guesses by the processor.
  std::array<uint32_t, 2 * kBatch> near;
  size_t count = 0;
  const auto meet = [&] {
    for (const uint32_t i : std::span(near).first(std::exchange(count, 0))) {
      if (tier.discs[i] != &self) avoider.Meet(*tier.discs[i]);
    }
  };
  tier.grid.ForRunsNear(centre, range, [&](uint32_t i, uint32_t end) {
    while (i < end && !avoider.swamped()) {
      for (const uint32_t stop = std::min(end, i + kBatch); i < stop; ++i) {
        const Motion& motion = tier.motions[i];
        const Point offset = {motion.x - centre.x, motion.y - centre.y};
        const double squared = Dot(offset, offset);
        const double closing = Dot({wish.x - motion.wish_x, wish.y - motion.wish_y}, offset);
        const std::array<double, 2> limits = {close * close, range * range};
        near[count] = i;
        count += static_cast<size_t>(squared < limits[closing > creeping ? 1 : 0]);
      }
      if (count >= kBatch) meet();
    }
  });
  meet();
}

}  // namespace wend
