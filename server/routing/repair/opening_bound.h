#pragma once

#include <optional>
#include <span>
#include <vector>

#include "routing/index/index_reader.h"
#include "routing/network/network.h"
#include "routing/repair/old_bound.h"
#include "routing/repair/openings.h"

namespace wend {

// Lower bounds on the cost to some goals where things have opened since an index was built. For one
// thread.
//
// Any path is a chain of walks on old ground and passages between mouths, so the cheapest chain
// bounds it. That is found backwards from the goals, in rounds of the cheapest mouth first. Two
// cuts keep the bounds true. A mouth is not passed on if walking from it is as cheap as entering
// it, or if no path through it can be within the limit. And the search stops once no chain that is
// left can beat the best from the start, so no bound is given above the cheapest that is left.
class OpeningBound {
 public:
  // `openings` are those of `now` since the index of `reader`. The arguments must outlive this.
  OpeningBound(const Network& now, const Openings& openings, IndexReader& reader)
      : now_(now), openings_(openings), reader_(reader) {}

  // Returns a bound on the paths from `start` to `goals` that pass an opening, or else `limit` if
  // that is lower. Nothing, if one of the ends is neither on old ground nor in a breach.
  std::optional<double> Aim(const Spot& start, std::span<const Spot> goals, double limit);

  // After Aim. If the way that gave the bound takes links and crosses no breach, this gives their
  // ends in order. Otherwise it gives none.
  std::vector<NodeId> LinksTaken() const;

  // After Aim, and before any call of From. `old_goals` must outlive those calls.
  void PrepareToGuide(std::span<const Spot> old_goals);

  // No path from `node` costs less, if it is part of one from the start that is within the limit.
  double From(NodeId node) const;

 private:
  // What is known of the way on from a mouth.
  struct Onward {
    float on_foot;                    // All the way on old ground.
    float entering = kFloatInfinity;  // Through its breach or its link.
    float used = kFloatInfinity;      // Its `leaving_`, when that was last passed on.
    bool matters = false;             // To others, whose best way may be by entering it.
  };

  std::optional<Openings::End> EndAt(const Spot& spot) const;
  bool Begin(const Spot& start, std::span<const Spot> goals);
  void ListImproved();
  void Cross(uint32_t breach);
  void Enter(uint32_t mouth, float cost);
  const Openings::Approaches& ApproachesTo(uint32_t mouth) const {
    return openings_.ApproachesTo(now_.space(), reader_.probe(), mouth);
  }
  double WithinBreach(uint32_t breach, Point point) const;

  const Network& now_;
  const Openings& openings_;
  IndexReader& reader_;

  Point start_;
  std::vector<Openings::End> goals_;
  bool walks_are_old_ = false;  // No goal or link's end is in a breach.
  double limit_ = 0;
  double best_ = 0;
  double horizon_ = 0;             // No way that is yet to be found costs less.
  std::vector<float> from_start_;  // These three are by mouth.
  std::vector<float> leaving_;     // The cost of walking on from it.
  std::vector<Onward> onward_;
  uint32_t best_mouth_ = Openings::kNone;  // The first on the way that gave `best_`.
  std::vector<Ranked> improved_;
  std::vector<float> entries_;

  std::span<const Spot> old_goals_;
  std::vector<OldBound::Waypoint> waypoints_;
  double shortfall_ = 0;  // Of the slack, where a waypoint's cost was too low to take it off.
};

}  // namespace wend
