#include "worlds/mesh/pen.h"

#include <algorithm>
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

Pen::Pen(const Floorplan& plan, const Tariff& tariff, DrawStyle style, const Spot& start,
         Polyline& line)
    : plan_(plan),
      tariff_(tariff),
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
  tariff_.Settle(from, point, legs_);
  for (const Leg& leg : legs_) SampleLeg(leg, from, point);
  samples_.push_back({1, point.z, samples_.back().cost, true});
  const double apart = plan_.surface().frame().tolerance() / Distance(from, point);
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
  const Outlines::Room& room = plan_.RoomAt(leg.region);
  const Relief& relief = plan_.surface().ReliefOf(room.face);
  const double cost_before = samples_.back().cost;
  const double rate = tariff_.In(leg.region) * Distance(from, to);
  const auto add = [&](double share, double height) {
    samples_.push_back({share, height, cost_before + (share - leg.enters) * rate, false});
  };
  const bool steps = style_.kind == PathKind::kSteps;
  if (std::exchange(face_, room.face) != room.face && samples_.size() > 1) {
    samples_.back().kept = steps;
  }
  if (style_.corners_only && !steps) return add(leg.leaves, 0);
  if (!style_.corners_only) {
    if (leg.enters > 0) add(leg.enters, relief.HeightAt(Lerp(from, to, leg.enters)));
    const size_t first = samples_.size();
    for (const Triangle& triangle : relief.triangles()) {
      Point a = triangle.back();
      for (const Point b : triangle) {
        const double right = Cross(to - from, a - from);
        const double left = Cross(to - from, b - from);
        if (right <= 0 && left > 0) {
          const double share = Cross(a - from, b - from) / (left - right);
          const double height = std::lerp(a.z, b.z, right / (right - left));
          if (share > leg.enters && share < leg.leaves) add(share, height);
        }
        a = b;
      }
    }
    std::ranges::sort(std::span(samples_).subspan(first), {}, &Sample::share);
  }
  add(leg.leaves, relief.HeightAt(Lerp(from, to, leg.leaves)));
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
