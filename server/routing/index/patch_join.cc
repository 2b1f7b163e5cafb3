#include "routing/index/patch_join.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wend {
namespace {

// A bound that is lower by no more than this is a tie.
constexpr float kTie = 1 - 3e-7F;

}  // namespace

std::span<const PatchJoin::Meeting> PatchJoin::Meet(std::span<Trip* const> trips) {
  const std::span<Work> works(works_.data(), trips.size());
  const std::span<Meeting> meetings(meetings_.data(), trips.size());
  for (size_t i = 0; i < trips.size(); ++i) Locate(*trips[i], works[i]);
  uint32_t matches = 0;
  for (Work& work : works) {
    MatchHubs(matches, work);
    matches = work.end_match;
  }
  for (Work& work : works) Bound(work);
  for (const Work& work : works) PrefetchGates(work);
  for (size_t i = 0; i < trips.size(); ++i) {
    meetings[i] = {static_cast<float>(trips[i]->route.bar())};
    PriceLikeliest(works[i], meetings[i]);
  }
  for (size_t i = 0; i < trips.size(); ++i) PriceRivals(works[i], meetings[i]);
  for (Meeting& meeting : meetings) {
    if (meeting.up == kNoNode) continue;
    meeting.up = labels_.TreePlaceOf(meeting.up);
    meeting.down = labels_.TreePlaceOf(meeting.down);
  }
  return meetings;
}

inline void PatchJoin::Locate(const Trip& trip, Work& work) const {
  constexpr int kLinesAhead = 6;
  constexpr int kWordsPerLine = 64 / sizeof(HubWord);
  work.start = labels_.patches().Locate(trip.start);
  work.goal = labels_.patches().Locate(trip.goal);
  for (const auto words : {labels_.HubsOf(work.start.patch, Direction::kOut),
                           labels_.HubsOf(work.goal.patch, Direction::kIn)}) {
    for (size_t line = 0; line < kLinesAhead; ++line) {
      __builtin_prefetch(words.data() + std::min(line * kWordsPerLine, words.size()));
    }
  }
}

inline void PatchJoin::MatchHubs(uint32_t first_match, Work& work) {
  const std::span<const HubWord> out = labels_.HubsOf(work.start.patch, Direction::kOut);
  const std::span<const HubWord> in = labels_.HubsOf(work.goal.patch, Direction::kIn);
  if (const size_t room = first_match + out.size() * HubWord::kBits; matches_.size() < room) {
    matches_.resize(2 * room);
    bounds_.resize(2 * room);
  }
  work.first_match = first_match;
  work.end_match = first_match + matcher_.Match(out, in, matches_.data() + first_match);
  for (uint32_t i = first_match; i < work.end_match; ++i) {
    __builtin_prefetch(&labels_.HubAt(matches_[i].one));
    __builtin_prefetch(&labels_.HubAt(matches_[i].other));
  }
}

inline void PatchJoin::Bound(Work& work) {
  if (work.first_match == work.end_match) return;
  const PatchPoint start = work.start;
  const PatchPoint goal = work.goal;
  Ranked least(kFloatInfinity, work.first_match);
  for (uint32_t i = work.first_match; i < work.end_match; ++i) {
    const auto [out, in] = matches_[i];
    const float bound = labels_.HubAt(out).plane.At(start) + labels_.HubAt(in).plane.At(goal);
    bounds_[i] = bound;
    least.LowerTo({bound > 0 ? bound : 0, i});
  }
  work.likeliest = least.item();
  const auto [out, in] = matches_[work.likeliest];
  for (const uint32_t hub : {out, in}) {
    PrefetchEntries(hub);
    __builtin_prefetch(&labels_.TreePlaceOf(labels_.HubAt(hub).first_entry));
  }
}

inline void PatchJoin::PrefetchEntries(uint32_t hub) const {
  const std::span<const HubEntry> entries = labels_.EntriesAt(hub);
  __builtin_prefetch(&entries.front());
  __builtin_prefetch(&entries.back());
}

inline void PatchJoin::PrefetchGates(const Work& work) const {
  if (work.first_match == work.end_match) return;
  const auto [out, in] = matches_[work.likeliest];
  labels_.patches().Prefetch(work.start.patch, labels_.EntriesAt(out));
  labels_.patches().Prefetch(work.goal.patch, labels_.EntriesAt(in));
}

inline void PatchJoin::Price(const Work& work, HubMatch match, Meeting& best) const {
  const auto [out, in] = match;
  const Ranked up = labels_.patches().Choose(work.start, labels_.EntriesAt(out));
  const Ranked down = labels_.patches().Choose(work.goal, labels_.EntriesAt(in));
  if (up.distance() + down.distance() >= best.distance) return;
  best = {up.distance() + down.distance(), labels_.HubAt(out).first_entry + up.item(),
          labels_.HubAt(in).first_entry + down.item()};
}

inline void PatchJoin::PriceLikeliest(Work& work, Meeting& best) {
  const uint32_t end = std::exchange(work.end_match, work.first_match);
  if (work.first_match == end || bounds_[work.likeliest] >= best.distance) return;
  Price(work, matches_[work.likeliest], best);
  bounds_[work.likeliest] = kFloatInfinity;
  for (uint32_t i = work.first_match; i < end; ++i) {
    if (bounds_[i] >= best.distance * kTie) continue;
    PrefetchEntries(matches_[i].one);
    PrefetchEntries(matches_[i].other);
    matches_[work.end_match] = matches_[i];
    bounds_[work.end_match++] = bounds_[i];
  }
}

inline void PatchJoin::PriceRivals(const Work& work, Meeting& best) const {
  for (uint32_t i = work.first_match; i < work.end_match; ++i) {
    if (bounds_[i] < best.distance * kTie) Price(work, matches_[i], best);
  }
  if (best.up == kNoNode) return;
  __builtin_prefetch(&labels_.TreePlaceOf(best.up));
  __builtin_prefetch(&labels_.TreePlaceOf(best.down));
}

}  // namespace wend
