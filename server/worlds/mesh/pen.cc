#include "worlds/mesh/pen.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>
#include <utility>

namespace wend::mesh {
namespace {

// A line keeps within this share of the agent's height from the ground.
constexpr double kSag = 0.01;

template <typename Item>
std::vector<Item>& ThreadScratch() {
  thread_local std::vector<Item> items;
  return items;
}

}  // namespace

Pen::Pen(const Floorplan& plan, const RegionCosts& rates, DrawStyle style, const Spot& start,
         Polyline& line)
    : plan_(plan),
      rates_(rates),
      style_(style),
      line_(line),
      at_(start),
      legs_(ThreadScratch<Leg>()),
      samples_(ThreadScratch<Sample>()) {}

void Pen::LineTo(Point point) {
  const Point from = line_.points.back();
  at_ = Follow(plan_, at_, point, legs_).end;
  samples_.assign(1, {0, from.z, line_.costs.back(), true});
  face_ = kNone;
  length_ = Distance(from, point);
  rates_.Settle(from, point, legs_);
  for (const Leg& leg : legs_) SampleLeg(leg, from, point);
  // Along a wall, rounding can stop the legs short. The rest costs as the last did.
  const double rate = legs_.empty() ? rates_.least() : rates_.In(legs_.back().region);
  const double rest = (1 - samples_.back().share) * length_ * rate;
  samples_.push_back({1, point.z, samples_.back().cost + rest, true});
  const double apart = plan_.surface().frame().tolerance() / length_;
  size_t kept = 0;
  for (size_t i = 1; i < samples_.size(); ++i) {
    // Faces that meet at a vertex give one point.
    const double room = std::min(samples_[i].share - samples_[kept].share, 1 - samples_[i].share);
    if (room <= apart && i + 1 < samples_.size()) samples_[i].kept = false;
    if (!samples_[i].kept) continue;
    if (!style_.corners_only) KeepBends(kept, i);
    kept = i;
  }
  for (const Sample& sample : std::span(samples_).subspan(1, samples_.size() - 2)) {
    const Point on_line = Lerp(from, point, sample.share);
    if (sample.kept) line_.Append({on_line.x, on_line.y, sample.height}, sample.cost);
  }
  line_.Append(point, samples_.back().cost);
}

void Pen::SampleLeg(const Leg& leg, Point from, Point to) {
  const uint32_t face = plan_.OutlineOf(leg.region).face;
  const Relief& relief = plan_.surface().ReliefOf(face);
  const auto add = [&](double share, double height) {
    Sample& sample = samples_.emplace_back();
    sample.share = share;
    sample.height = height;
  };
  const auto height_at = [&](double share) { return relief.HeightAt(Lerp(from, to, share)); };
  const bool steps = style_.kind == PathKind::kSteps;
  const size_t first = samples_.size();
  if (std::exchange(face_, face) != face && first > 1) samples_.back().kept = steps;
  if (!style_.corners_only && !relief.triangles().empty()) {
    SampleCreases(relief, leg, from, to);
  } else if (!style_.corners_only && leg.enters > 0) {
    const double height = height_at(leg.enters);
    const double step = std::abs(height - samples_.back().height);
    if (step > plan_.surface().frame().tolerance()) add(leg.enters, height);
  }
  if (style_.corners_only && !steps) {
    add(leg.leaves, 0);
  } else if (samples_.size() == first || samples_.back().share < leg.leaves) {
    add(leg.leaves, height_at(leg.leaves));
  }
  const double rate = rates_.In(leg.region) * length_;
  for (Sample& sample : std::span(samples_).subspan(first)) {
    sample.cost = samples_[first - 1].cost + (sample.share - samples_[first - 1].share) * rate;
  }
}

// Samples where the line leaves each triangle, where it enters the first, and at each vertex that
// it passes: along an edge of the mesh it may miss the triangles by a hair.
void Pen::SampleCreases(const Relief& relief, const Leg& leg, Point from, Point to) {
  const double hair = 4 * plan_.surface().frame().tolerance();
  const Point ahead = (to - from) * (1 / length_);
  const size_t first = samples_.size();
  const auto add = [&](Point point, bool leaving) {
    const double along = Dot(ahead, point - from);
    const bool at_entry = std::abs(along - leg.enters * length_) <= hair;
    if (std::abs(along - leg.leaves * length_) <= hair) {
      if (leaving) samples_.push_back({leg.leaves, point.z});
    } else if (at_entry) {
      if (leg.enters > 0) samples_.push_back({leg.enters, point.z});
    } else if (leaving && along > leg.enters * length_ && along < leg.leaves * length_) {
      samples_.push_back({along / length_, point.z});
    }
  };
  for (const Triangle& t : relief.triangles()) {
    const std::array aside = {Cross(ahead, t[0] - from), Cross(ahead, t[1] - from),
                              Cross(ahead, t[2] - from)};
    if (std::min({aside[0], aside[1], aside[2]}) > hair ||
        std::max({aside[0], aside[1], aside[2]}) < -hair)
      continue;
    for (size_t a = 2, b = 0; b < t.size(); a = b++) {
      if (std::abs(aside[a]) <= hair) {
        add(t[a], true);
      } else if (aside[a] * aside[b] < 0 && std::abs(aside[b]) > hair) {
        add(Lerp(t[a], t[b], aside[a] / (aside[a] - aside[b])), aside[a] < 0);
      }
    }
  }
  std::ranges::sort(std::span(samples_).subspan(first), {}, &Sample::share);
}

// Douglas and Peucker's simplification, measured in height.
void Pen::KeepBends(size_t first, size_t last) {
  while (first + 1 < last && samples_[first].share < samples_[last].share) {
    const Sample& a = samples_[first];
    const double slope = (samples_[last].height - a.height) / (samples_[last].share - a.share);
    size_t worst = first;
    double most = kSag * plan_.surface().agent_height();
    for (size_t i = first + 1; i < last; ++i) {
      const double off =
          std::abs(a.height + slope * (samples_[i].share - a.share) - samples_[i].height);
      if (off > most) std::tie(worst, most) = std::pair(i, off);
    }
    if (worst == first) return;
    samples_[worst].kept = true;
    KeepBends(first, worst);
    first = worst;
  }
}

}  // namespace wend::mesh
