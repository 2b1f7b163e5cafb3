#include "tactics/best_place.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <queue>
#include <utility>

#include "geometry/angle.h"
#include "tactics/network_flood.h"

namespace wend {
namespace {

struct Candidate {
  ReachedSpot reached;
  double merit = -kInfinity;
  double extent = 0;  // Of the part of a mesh that it is the middle of.

  bool Beats(const Candidate& other) const {
    if (merit > other.merit + std::abs(merit) * kTie) return true;
    return merit > -kInfinity && merit >= other.merit - std::abs(merit) * kTie &&
           ComesBefore(reached.spot.point, other.reached.spot.point);
  }
};

ReachedSpot BestReached(const AreaSearch& search, const Objective& objective) {
  const auto weigh = [&](const ReachedSpot& reached) {
    const Score score = objective.judge(reached.spot, reached.cost);
    return Candidate{reached, score.shortfall > 0 ? -kInfinity : score.merit};
  };
  Candidate best = weigh({search.start()});
  search.flood().ForEachReached(objective.least, [&](const ReachedSpot& reached) {
    const Candidate candidate = weigh(reached);
    if (candidate.Beats(best) && search.view().MayStop(reached.spot)) best = candidate;
  });
  return best.reached;
}

class BranchAndBound {
 public:
  BranchAndBound(const AreaSearch& search, const Objective& objective)
      : flood_(dynamic_cast<const NetworkFlood&>(search.flood())),
        network_(search.view().walking().network()),
        space_(network_.space()),
        objective_(objective),
        start_(search.start()),
        best_{{start_}} {
    Try(start_, 0, 0);
  }

  ReachedSpot Run(Job& job) && {
    constexpr int kMostSplits = 100'000;
    flood_.ForEachPiece(objective_.budget * (1 + kCostRounding),
                        [&](const Zone& piece, const Spot& middle) {
                          Add(piece.core, middle, RateIn(piece, middle));
                        });
    for (int i = 0; i < kMostSplits && !parts_.empty() && job.Continue(); ++i) {
      const Part part = parts_.top();
      parts_.pop();
      if (!CouldWin(part.bound)) break;
      Split(part);
    }
    Climb();
    return best_.reached;
  }

 private:
  using Corners = decltype(Zone::core);

  // A convex part of one piece.
  struct Part {
    double bound;   // On the merit of its spots.
    double extent;  // From its middle.
    double rate;    // The cost of a unit of its length.
    Spot middle;
    Corners corners;

    // Among equals the smallest goes first, since it is nearest to an answer.
    bool operator<(const Part& other) const {
      return std::pair(bound, other.extent) < std::pair(other.bound, extent);
    }
  };

  double RateIn(const Zone& piece, const Spot& middle) const {
    if (space_.tangent_only()) return space_.LeastCostOf(1);  // All ground costs the same.
    const Stride out = space_.Walk(middle, piece.core.front());
    const double length = Distance(middle.point, out.end.point);
    return length > 0 ? out.cost / length : 0;
  }

  bool CouldWin(double bound) const {
    constexpr double kGap = 0.005;
    return bound > best_.merit + kGap * std::clamp(best_.merit, 0., objective_.budget);
  }

  // Keeps the spot if it is the best so far. Returns a bound on the merit of those that are within
  // `extent` of it, at `rate`.
  double Try(const Spot& spot, double extent, double rate) {
    const double slack = extent * rate;
    const double budget = objective_.budget * (1 + kCostRounding);
    const double cost = flood_.CostAt(spot);
    if (cost == kInfinity) {
      const bool straight = network_.cheap_links().empty();
      const double least = std::max(objective_.budget * kMeshOverreach,
                                    straight ? space_.Estimate(start_.point, spot.point) : 0);
      return least - slack < objective_.budget ? objective_.ceiling : -kInfinity;
    }
    const Score score = objective_.judge(spot, cost);
    const double shortfall = std::max(score.shortfall, cost - budget);
    if (shortfall <= 0 && score.merit > best_.merit) best_ = {{spot, cost}, score.merit, extent};
    return shortfall > slack ? -kInfinity : std::min(score.merit + slack, objective_.ceiling);
  }

  void Add(Corners corners, const Spot& middle, double rate) {
    double extent = 0;
    for (const Point corner : corners) extent = std::max(extent, Distance(middle.point, corner));
    const double bound = Try(middle, extent, rate);
    if (CouldWin(bound) && extent > 16 * space_.tolerance())
      parts_.push({bound, extent, rate, middle, std::move(corners)});
  }

  // A polygon is cut along a diagonal, and a triangle at the middle of its longest side.
  void Split(Part part) {
    Corners& corners = part.corners;
    if (corners.size() <= 3) {
      corners.resize(3, corners.front());
      const auto side = [&](size_t i) {
        return Distance(corners[(i + 1) % 3], corners[(i + 2) % 3]);
      };
      for (const size_t i : {1, 2}) {
        if (side(i) > side(0)) std::swap(corners[0], corners[i]);
      }
      corners.insert(corners.begin() + 2, Lerp(corners[1], corners[2], .5));
    }
    const auto* const cut = corners.cbegin() + corners.size() / 2;
    Corners second(cut, corners.cend());
    second.push_back(corners.front());
    for (const Corners& half : {Corners(corners.cbegin(), cut + 1), second})
      Add(half, space_.Walk(part.middle, Centroid(half)).end, part.rate);
  }

  // A pattern search, to end in the very corner: it steps to the best place round about, and halves
  // the step when none is better.
  void Climb() {
    constexpr int kDirections = 16;
    constexpr int kMostRounds = 64;
    double step = best_.extent;
    for (int round = 0; round < kMostRounds && step > 4 * space_.tolerance(); ++round) {
      const Spot from = best_.reached.spot;
      for (int i = 0; i < kDirections; ++i) {
        const double angle = 2 * std::numbers::pi * (i + round * std::numbers::phi) / kDirections;
        Try(space_.Walk(from, from.point + DirectionAt(angle) * step).end, 0, 0);
      }
      if (Distance(best_.reached.spot.point, from.point) < step / 8) step /= 2;
    }
  }

  const NetworkFlood& flood_;
  const Network& network_;
  const Space& space_;
  const Objective& objective_;
  Spot start_;
  Candidate best_;
  std::priority_queue<Part> parts_;
};

}  // namespace

ReachedSpot FindBestPlace(const AreaSearch& search, const Objective& objective, Job& job) {
  const bool mesh = search.view().walking().world().kind() == WorldKind::kMesh;
  return mesh ? BranchAndBound(search, objective).Run(job) : BestReached(search, objective);
}

}  // namespace wend
