#include "routing/index/patch_join.h"

#include <algorithm>
#include <cmath>

namespace wend {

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
  for (size_t i = 0; i < trips.size(); ++i) meetings[i] = Price(works[i], trips[i]->route.bar());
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
    const std::span<const HubEntry> entries = labels_.EntriesAt(hub);
    __builtin_prefetch(&entries.front());
    __builtin_prefetch(&entries.back());
    __builtin_prefetch(&labels_.TreePlaceOf(labels_.HubAt(hub).first_entry));
  }
}

inline void PatchJoin::PrefetchGates(const Work& work) const {
  if (work.first_match == work.end_match) return;
  const auto [out, in] = matches_[work.likeliest];
  labels_.patches().Prefetch(work.start.patch, labels_.EntriesAt(out));
  labels_.patches().Prefetch(work.goal.patch, labels_.EntriesAt(in));
}

inline PatchJoin::Meeting PatchJoin::Price(const Work& work, double bar) {
  // A bound that is lower by no more than this is a tie.
  constexpr float kTie = 1 - 3e-7F;
  Meeting best = {static_cast<float>(bar)};
  const auto price = [&](uint32_t match) {
    const auto [out, in] = matches_[match];
    const Ranked up = labels_.patches().Choose(work.start, labels_.EntriesAt(out));
    const Ranked down = labels_.patches().Choose(work.goal, labels_.EntriesAt(in));
    if (up.distance() + down.distance() >= best.distance) return;
    best = {up.distance() + down.distance(), labels_.HubAt(out).first_entry + up.item(),
            labels_.HubAt(in).first_entry + down.item()};
  };
  if (work.first_match == work.end_match || bounds_[work.likeliest] >= best.distance) return best;
  price(work.likeliest);
  bounds_[work.likeliest] = kFloatInfinity;
  for (uint32_t i = work.first_match; i < work.end_match; ++i) {
    if (bounds_[i] < best.distance * kTie) price(i);
  }
  if (best.up != kNoNode) {
    __builtin_prefetch(&labels_.TreePlaceOf(best.up));
    __builtin_prefetch(&labels_.TreePlaceOf(best.down));
  }
  return best;
}

}  // namespace wend
