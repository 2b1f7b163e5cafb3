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
  Station station;
  double merit = -kInfinity;
  double extent = 0;  // Of the patch of a mesh that it is the middle of.

  bool Beats(const Candidate& other) const {
    if (merit > other.merit + std::abs(merit) * kTie) return true;
    return merit > -kInfinity && merit >= other.merit - std::abs(merit) * kTie &&
           ComesBefore(station.spot.point, other.station.spot.point);
  }
};

Station BestStation(const AreaSearch& search, const Quest& quest) {
  const auto weigh = [&](const Station& station) {
    const Verdict verdict = quest.judge(station.spot, station.cost);
    return Candidate{station, verdict.shortfall > 0 ? -kInfinity : verdict.merit};
  };
  Candidate best = weigh({search.start()});
  search.flood().ForEachStation(quest.least, [&](const Station& station) {
    const Candidate candidate = weigh(station);
    if (candidate.Beats(best) && search.view().MayStop(station.spot)) best = candidate;
  });
  return best.station;
}

class MeshProspector {
 public:
  MeshProspector(const AreaSearch& search, const Quest& quest)
      : flood_(dynamic_cast<const NetworkFlood&>(search.flood())),
        network_(search.view().walking().network()),
        space_(network_.space()),
        quest_(quest),
        start_(search.start()),
        best_{{start_}} {
    Try(start_, 0, 0);
  }

  Station Run(Job& job) && {
    constexpr int kMostSplits = 100'000;
    flood_.ForEachPiece(quest_.budget * (1 + kCostRounding),
                        [&](const Zone& piece, const Spot& middle) {
                          Add(piece.core, middle, RateIn(piece, middle));
                        });
    for (int i = 0; i < kMostSplits && !patches_.empty() && job.Continue(); ++i) {
      const Patch patch = patches_.top();
      patches_.pop();
      if (!CouldWin(patch.bound)) break;
      Split(patch);
    }
    Climb();
    return best_.station;
  }

 private:
  using Corners = decltype(Zone::core);

  // A convex part of one piece.
  struct Patch {
    double bound;   // On the merit of its spots.
    double extent;  // From its middle.
    double rate;    // The cost of a unit of its length.
    Spot middle;
    Corners corners;

    // Among equals the smallest goes first, since it is nearest to an answer.
    bool operator<(const Patch& other) const {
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
    return bound > best_.merit + kGap * std::clamp(best_.merit, 0., quest_.budget);
  }

  // Keeps the spot if it is the best so far. Returns a bound on the merit of those that are within
  // `extent` of it, at `rate`.
  double Try(const Spot& spot, double extent, double rate) {
    const double slack = extent * rate;
    const double budget = quest_.budget * (1 + kCostRounding);
    const double cost = flood_.CostAt(spot);
    if (cost == kInfinity) {
      const bool straight = network_.cheap_links().empty();
      const double least = std::max(quest_.budget * kMeshOverreach,
                                    straight ? space_.Estimate(start_.point, spot.point) : 0);
      return least - slack < quest_.budget ? quest_.ceiling : -kInfinity;
    }
    const Verdict verdict = quest_.judge(spot, cost);
    const double shortfall = std::max(verdict.shortfall, cost - budget);
    if (shortfall <= 0 && verdict.merit > best_.merit)
      best_ = {{spot, cost}, verdict.merit, extent};
    return shortfall > slack ? -kInfinity : std::min(verdict.merit + slack, quest_.ceiling);
  }

  void Add(Corners corners, const Spot& middle, double rate) {
    double extent = 0;
    for (const Point corner : corners) extent = std::max(extent, Distance(middle.point, corner));
    const double bound = Try(middle, extent, rate);
    if (CouldWin(bound) && extent > 16 * space_.tolerance())
      patches_.push({bound, extent, rate, middle, std::move(corners)});
  }

  // A polygon is cut along a diagonal, and a triangle at the middle of its longest side.
  void Split(Patch patch) {
    Corners& corners = patch.corners;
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
      Add(half, space_.Walk(patch.middle, Centroid(half)).end, patch.rate);
  }

  // A pattern search, to end in the very corner: it steps to the best place round about, and halves
  // the step when none is better.
  void Climb() {
    constexpr int kDirections = 16;
    constexpr int kMostRounds = 64;
    double step = best_.extent;
    for (int round = 0; round < kMostRounds && step > 4 * space_.tolerance(); ++round) {
      const Spot from = best_.station.spot;
      for (int i = 0; i < kDirections; ++i) {
        const double angle = 2 * std::numbers::pi * (i + round * std::numbers::phi) / kDirections;
        Try(space_.Walk(from, from.point + DirectionAt(angle) * step).end, 0, 0);
      }
      if (Distance(best_.station.spot.point, from.point) < step / 8) step /= 2;
    }
  }

  const NetworkFlood& flood_;
  const Network& network_;
  const Space& space_;
  const Quest& quest_;
  Spot start_;
  Candidate best_;
  std::priority_queue<Patch> patches_;
};

}  // namespace

Station FindBestPlace(const AreaSearch& search, const Quest& quest, Job& job) {
  const bool mesh = search.view().walking().world().kind() == WorldKind::kMesh;
  return mesh ? MeshProspector(search, quest).Run(job) : BestStation(search, quest);
}

}  // namespace wend
