#include "agents/avoidance.h"

#include <algorithm>
#include <cmath>

namespace wend {
namespace {

// Lengths are shares of the distance at which two agents touch, and speeds shares of their own.
constexpr double kBerth = 1.25;  // How far apart they aim to pass.
constexpr double kHeadOn = 0.3;  // A smaller share of the berth off centre counts as head-on.
constexpr double kSidestepShare = 0.3;
constexpr double kSidestepLead = 0.4;  // So that a collision at hand needs a finite speed.
constexpr double kFastestSidestep = 0.6;
constexpr double kVeerForEach = 0.3;
constexpr double kFastestVeer = 0.9;
constexpr double kCushion = 0.28;
constexpr double kStiffness = 3;   // How briskly a cushion is restored.
constexpr double kRankLead = 0.7;  // What the earlier rank is worth against being ahead.
constexpr double kYieldSpeed = 0.7;
constexpr double kYieldAside = 0.7;
constexpr double kOpposed = -0.2;  // The cosine between headings that are against each other.
// Bodies give a little, so that two can pass where they only just fit.
constexpr double kGive = 0.02;
constexpr double kOverlap = -1.1 * kGive;
constexpr double kSunk = -0.25;

Point AtMost(Point vector, double length) {
  const double squared = Dot(vector, vector);
  return squared > length * length ? vector * (length / std::sqrt(squared)) : vector;
}

// Two on one spot part in a direction that depends on who they are, so that a heap spreads.
Point PartingOf(uint32_t self, uint32_t other) {
  const uint32_t hash = (self + other) * 2654435761U;
  const Point direction = {(hash >> 24) - 127.5, (hash >> 16 & 255) - 127.5};
  return direction * ((self < other ? 1 : -1) / Length(direction));
}

}  // namespace

Avoider::Avoider(const Disc& self, double seconds) : self_(self), seconds_(seconds) {}

void Avoider::Meet(const Disc& other) {
  const double touching = self_.radius + other.radius;
  const double rise = std::abs(other.position.z - self_.position.z);
  if (touching == 0 || 2 * rise >= self_.height + other.height) return;
  const Point offset = {other.position.x - self_.position.x, other.position.y - self_.position.y};
  const double distance = Length(offset);
  const double gap = distance - touching;
  const Point between_claims = other.claim - self_.claim;
  const bool rivals = Dot(between_claims, between_claims) < 0.99 * touching * touching;

  const bool in_reach = gap < (self_.speed + other.speed) * seconds_;
  const bool close = gap < kCloseGap * touching;
  if (in_reach || close) {
    const Point normal =
        distance > 0 ? offset * (1 / distance) : PartingOf(self_.agent, other.agent);
    const Encounter encounter = {normal, touching, gap, rivals};
    if (in_reach) ShareGap(other, encounter);
    if (close) MeetClose(other, encounter);
  }
  const double facing = Dot(self_.heading, other.heading);
  if (facing < 0 && Dot(self_.heading, offset) > 0 && distance < self_.way_left) {
    oncoming_ -= facing * touching / std::max(distance, touching);
  }
  Sidestep(other, offset, rivals);
}

Steering& Avoider::Finish() {
  const double pace = self_.resting() ? self_.speed : self_.pace;
  Point velocity = steering_.yielding.direction * (kYieldSpeed * self_.speed);
  if (!steering_.yielding.active()) {
    const double veer = std::min(kVeerForEach * oncoming_, kFastestVeer);
    const Point swerve =
        AtMost(sidestep_, kFastestSidestep * pace) - Perpendicular(self_.wish()) * veer;
    velocity = swerve == Point{} ? self_.wish() : AtMost(self_.wish() + swerve, pace);
  }
  if (!cushions_.empty()) velocity = Cushioned(velocity);
  steering_.alone = steering_.alone && escape_ == Point{} && velocity == self_.wish();
  steering_.velocity = AtMost(velocity + escape_, self_.speed);
  // One that overlaps has those that rest round it make room, but nobody who is on their way.
  if (escape_ != Point{} && !steering_.yielding.active()) {
    steering_.yielding = {escape_ * (1 / Length(escape_)), kLastRank << kPassedOnBits};
  }
  return steering_;
}

// The two shares add up to the gap. One that follows another gets more of it.
void Avoider::ShareGap(const Disc& other, const Encounter& encounter) {
  steering_.alone = false;
  // Those that a game has put deep inside each other may have to pass to get apart.
  if (encounter.gap < kSunk * encounter.touching) {
    ++sunk_in_;
    return;
  }
  const double gap = std::max(encounter.gap + kGive * encounter.touching, 0.0);
  const double drift = Dot(self_.velocity + other.velocity, encounter.normal) * seconds_;
  const double least = std::max(gap - other.speed * seconds_, 0.0);
  const double share = std::min(std::max((gap + drift) / 2, least), gap);
  if (share < self_.speed * seconds_) steering_.leeway.Limit(encounter.normal, share);
}

void Avoider::Sidestep(const Disc& other, Point offset, bool rivals) {
  if (self_.resting() && (rivals || other.way_left < other.radius)) return;
  const Point closing = self_.wish() - other.wish();
  const double ahead = Dot(closing, offset);
  if (ahead <= kCreeping * self_.speed * (self_.radius + other.radius)) return;
  const double across = Cross(closing, offset);
  const double berth = kBerth * (self_.radius + other.radius);
  if (across * across >= berth * berth * Dot(closing, closing)) return;
  const double speed = Length(closing);
  const double miss = across / speed;
  const double until =
      std::max(ahead / speed - std::sqrt(std::max(berth * berth - miss * miss, 0.0)), 0.0);
  // There is no collision if the one that walks stops or turns short of it.
  const Disc& walking = self_.resting() ? other : self_;
  if (walking.pace * (until + berth / 4) > walking.way_left * speed) return;
  const double head_on = Dot(self_.heading, other.heading) < 0 ? kHeadOn * berth : 0;
  const double needed = miss >= -head_on ? miss - berth : miss + berth;
  const double share = other.speed == 0 ? 1 : kSidestepShare;
  sidestep_ =
      sidestep_ + Perpendicular(closing) * (share * needed / (until + kSidestepLead * berth));
}

void Avoider::MeetClose(const Disc& other, const Encounter& encounter) {
  if (IsOneStream(self_.turn, other.turn)) steering_.turn = std::min(steering_.turn, other.turn);
  if (encounter.rivals && other.resting() &&
      Distance(other.position, self_.claim) < Distance(self_.position, self_.claim)) {
    steering_.crowded_out = true;
  }
  if (encounter.gap < kOverlap * encounter.touching) {
    escape_ = escape_ - encounter.normal * std::min(self_.speed, -encounter.gap / seconds_);
    return;
  }
  // Positive if the other goes first: it is ahead along the way that the two are going or, where
  // that says little, has the earlier rank. It counts only once one of them is held up.
  double precedence = 0;
  if (self_.push.active() || other.push.active()) {
    precedence = Dot(self_.heading + other.heading, encounter.normal) +
                 (other.push.rank < self_.push.rank ? kRankLead : -kRankLead);
  }
  if (other.push.active() && (!encounter.rivals || other.resting()))
    Yield(other, encounter, precedence);
  KeepCushion(other, encounter, precedence);
}

void Avoider::Yield(const Disc& other, const Encounter& encounter, double precedence) {
  constexpr Rank kMostPassedOn = (1 << kPassedOnBits) - 1;
  const Push& push = other.push;
  if (push.rank >= std::min(self_.push.rank, steering_.yielding.rank)) return;
  if ((push.rank & kMostPassedOn) == kMostPassedOn) return;
  const double in_way = -Dot(push.direction, encounter.normal);
  Point away = encounter.normal * -1;
  if (self_.resting() || Dot(push.direction, self_.heading) < kOpposed) {
    if (in_way < 0.2) return;
    const double side = Cross(push.direction, encounter.normal) > 0 ? -1 : 1;
    away = away + Perpendicular(push.direction) * (side * kYieldAside);
  } else {
    // The two are part of an arch, which holds until one of its stones draws back.
    if (!other.wedged || in_way < 0 || precedence < 0) return;
    away = away - self_.heading * 2;
  }
  steering_.yielding = {away * (1 / Length(away)), push.rank + 1};
}

void Avoider::KeepCushion(const Disc& other, const Encounter& encounter, double precedence) {
  // Goals may be closer together than the cushion, so it does not apply to the last of the way.
  const Disc& walking = self_.resting() ? other : self_;
  if (walking.way_left < walking.radius || (self_.resting() && encounter.rivals)) return;
  const bool opposed = other.resting() || Dot(self_.heading, other.heading) < kOpposed;
  if (opposed && self_.push.active() && self_.push.rank < other.push.rank) {
    const bool own_push = self_.push.direction == self_.heading;
    if (own_push && !other.resting() && Dot(self_.heading, encounter.normal) > 0.5)
      steering_.contested = true;
    return;
  }
  double share = 0.5;
  if (other.speed == 0 || (encounter.rivals && other.resting())) {
    share = 1;
  } else if (!self_.resting() && !other.resting()) {
    share = std::clamp(0.5 + precedence, 0.0, 1.0);
  }
  const double spare = encounter.gap - kCushion * encounter.touching;
  const double rate =
      std::min(1 / seconds_, kStiffness * std::max(self_.speed, other.speed) / encounter.touching);
  const double own = Dot(self_.velocity, encounter.normal);
  const double allowed = Dot(other.velocity, encounter.normal) + spare * rate;
  const double speed = own + share * (allowed - own);
  if (speed < self_.speed) cushions_.push_back({encounter.normal, speed});
}

// Corrections are taken together, since in turn the last would win, and the crowd would drift.
Point Avoider::Cushioned(Point velocity) const {
  constexpr int kPasses = 3;
  constexpr double kDamping = 0.7;
  const double slight = 0.1 * self_.speed;
  for (int pass = 0; pass < kPasses; ++pass) {
    Point correction;
    int broken = 0;
    for (const auto& [normal, speed] : cushions_) {
      const double excess = std::max(Dot(velocity, normal) - speed, 0.0);
      correction = correction + normal * excess;
      broken += static_cast<int>(excess > 0);
    }
    velocity = velocity - correction * (1 / std::max(1.0, kDamping * broken));
    if (Dot(correction, correction) <= slight * slight) break;
  }
  return velocity;
}

}  // namespace wend
