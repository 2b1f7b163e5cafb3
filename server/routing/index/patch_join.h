#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "routing/index/patch_labels.h"
#include "routing/route.h"
#include "search/hub_sets.h"

namespace wend {

// Joins the labels of two patches while reading little of either. Their sets of hubs give the few
// that they share, and the lower planes bound the way through each. Only the most promising hub is
// priced exactly, and then any other whose bound is lower than that price.
//
// Each step needs memory that the last one found. So a convoy of trips takes each step together,
// and one trip's memory loads while the others are worked on. For one thread.
class PatchJoin {
 public:
  // Where a trip's ends are in the two trees of its best hub.
  struct Meeting {
    float distance = kFloatInfinity;
    uint32_t up = kNoNode;  // None if no way through a hub beats the trip's route.
    uint32_t down = kNoNode;
  };

  PatchJoin(const PatchLabels& labels, uint32_t hubs) : labels_(labels), matcher_(hubs) {}

  // Takes kConvoy trips at most. The meetings last until the next call.
  std::span<const Meeting> Meet(std::span<Trip* const> trips);

 private:
  struct Work {
    PatchPoint start;
    PatchPoint goal;
    uint32_t first_match = 0;
    uint32_t end_match = 0;
    uint32_t likeliest = 0;  // Among the matches.
  };

  void Locate(const Trip& trip, Work& work) const;
  void MatchHubs(uint32_t first_match, Work& work);
  void Bound(Work& work);
  void PrefetchGates(const Work& work) const;
  // The meetings that these lower hold entries, not yet their places in trees. The first keeps only
  // the matches that could still win, and starts to fetch those.
  void PriceLikeliest(Work& work, Meeting& best);
  void PriceRivals(const Work& work, Meeting& best) const;
  void Price(const Work& work, HubMatch match, Meeting& best) const;
  void PrefetchEntries(uint32_t hub) const;

  const PatchLabels& labels_;
  HubMatcher matcher_;
  std::array<Work, kConvoy> works_;
  std::array<Meeting, kConvoy> meetings_;
  std::vector<HubMatch> matches_;
  std::vector<float> bounds_;  // By match.
};

}  // namespace wend
