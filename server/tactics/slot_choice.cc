#include "tactics/slot_choice.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "routing/cost_matrix.h"
#include "tactics/arrival.h"
#include "tactics/assignment.h"

namespace wend {
namespace {

// Units that come round one corner unfold onto one line. This much of where they really stand is
// kept, so that those on the left still take the left.
constexpr double kKeptOfPosition = 1e-3;

// The cost of the straight walk from a member to `point`, or infinity if a wall is in the way.
double StraightCost(const Party& party, size_t member, Point point) {
  const std::optional<Spot>& spot = party.members[member].spot;
  if (!spot) return kInfinity;
  const Space& space = party.RouterOf(member).space();
  const Stride stride = space.Walk(*spot, point);
  const bool there = stride.arrived && Distance3d(stride.end.point, point) <= 4 * space.tolerance();
  return there ? stride.cost : kInfinity;
}

class SlotChooser {
 public:
  SlotChooser(const FormationQuery& query, const Party& party, std::span<const FittedSlot> slots,
              Job& job)
      : query_(query), party_(party), slots_(slots), job_(job) {
    points_.reserve(slots.size());
    for (const FittedSlot& slot : slots) points_.push_back(slot.point);
    if (party.squads.size() > 1) FindBars();
  }

  std::vector<uint32_t> Choose() {
    // No walk is shorter than the straight line, so if all the chosen lines are clear they are
    // best.
    std::vector<uint32_t> choice = ByPositions(party_.positions);
    if (AllStraight(choice)) return choice;
    return members() <= kLargestWalkedGroup ? ByWalks() : ByPositions(UnfoldedPositions());
  }

 private:
  size_t members() const { return party_.members.size(); }

  void FindBars() {
    std::map<std::vector<bool>, uint32_t> kinds;
    for (const FittedSlot& slot : slots_) {
      std::vector<bool> unsuited(party_.squads.size());
      for (size_t i = 0; i < unsuited.size() && job_.Continue(); ++i) {
        unsuited[i] = i != slot.squad && !Suits(party_.squads[i], slot.point);
      }
      const auto [kind, added] = kinds.try_emplace(unsuited, kinds.size());
      bars_.kind_of_slot.push_back(kind->second);
      if (!added) continue;
      std::vector<bool>& barred = bars_.barred.emplace_back();
      for (const Party::Member& member : party_.members) {
        barred.push_back(unsuited[member.squad]);
      }
    }
    if (kinds.size() == 1 && !std::ranges::contains(kinds.begin()->first, true)) bars_ = {};
  }

  bool Barred(size_t member, size_t slot) const {
    if (bars_.barred.empty()) return false;
    // A rule that never looks ahead could strand a wide unit, unless each body keeps to its own.
    if (query_.rule == AssignmentRule::kFarthestFirst) {
      return party_.members[member].squad != slots_[slot].squad;
    }
    return bars_.barred[bars_.kind_of_slot[slot]][member];
  }

  bool AllStraight(std::span<const uint32_t> choice) const {
    if (!party_.RouterOf(0).world().links().empty()) return false;
    for (size_t member = 0; member < members() && job_.Continue(); ++member) {
      if (choice[member] == kNoSlot) continue;
      const Point slot = points_[choice[member]];
      const double straight = Distance(party_.positions[member], slot);
      const double slack = 1e-6 * straight + 4 * party_.RouterOf(member).space().tolerance();
      if (StraightCost(party_, member, slot) > straight + slack) return false;
    }
    return true;
  }

  std::vector<uint32_t> FarthestFirst(SlotCost cost, absl::FunctionRef<double(size_t)> remoteness) {
    std::vector<double> remote(slots_.size());
    for (size_t slot = 0; slot < remote.size(); ++slot) remote[slot] = remoteness(slot);
    std::vector<uint32_t> order(slots_.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, std::greater(), [&](uint32_t slot) { return remote[slot]; });
    const auto allowed = [&](size_t member, size_t slot) {
      return Barred(member, slot) ? kInfinity : cost(member, slot);
    };
    return AssignInTurn(members(), order, allowed, job_);
  }

  std::vector<uint32_t> ByPositions(std::span<const Point> positions) {
    if (query_.rule == AssignmentRule::kBest) {
      return AssignBySquaredDistance(positions, points_, bars_, job_);
    }
    const Point centre = Centroid(positions);
    return FarthestFirst(
        [&](size_t member, size_t slot) { return Distance(positions[member], points_[slot]); },
        [&](size_t slot) { return Distance(centre, points_[slot]); });
  }

  // Costs of walking, by member and then slot.
  std::vector<float> Walks() {
    std::vector<float> walks(members() * slots_.size());
    size_t first = 0;
    for (const Squad& squad : party_.squads) {
      const auto rows =
          std::span(walks).subspan(first * slots_.size(), squad.units * slots_.size());
      if (IsPlain(first, squad)) {
        FindCostMatrix(*squad.router, std::span(party_.positions).subspan(first, squad.units),
                       points_, query_.snap_distance, job_, rows);
      } else {
        WalkEach(first, rows);
      }
      first += squad.units;
    }
    std::ranges::replace(walks, kInfinity, 0);  // As a path that is not found costs.
    return walks;
  }

  // Whether routes cost what paths do: none is straightened, and no member must first walk out.
  bool IsPlain(size_t first, const Squad& squad) const {
    const auto stands = [](const Party::Member& member) { return member.spot.has_value(); };
    return squad.router->space().costs_as_routed() &&
           (squad.router->body().own_costs.empty() ||
            std::ranges::all_of(std::span(party_.members).subspan(first, squad.units), stands));
  }

  void WalkEach(size_t first, std::span<float> rows) {
    job_.ForEach(rows.size(), [&](size_t begin, size_t end) {
      PathQuery way = {.snap_distance = query_.snap_distance};
      Path path;
      for (size_t i = begin; i < end && job_.Continue(); ++i) {
        const size_t member = first + i / slots_.size();
        if (Barred(member, i % slots_.size())) continue;
        way.start = party_.positions[member];
        way.goal = points_[i % slots_.size()];
        party_.RouterOf(member).Find(way, job_, path);
        rows[i] = static_cast<float>(path.cost);
      }
    });
  }

  std::vector<uint32_t> ByWalks() {
    const std::vector<float> walks = Walks();
    const auto cost = [&](size_t member, size_t slot) {
      const double walk = walks[member * slots_.size() + slot];
      return Barred(member, slot) ? kInfinity : walk * walk;
    };
    if (query_.rule == AssignmentRule::kBest) {
      return AssignByCost(members(), slots_.size(), cost, job_);
    }
    return FarthestFirst(cost, [&](size_t slot) {
      double sum = 0;
      double count = 0;
      for (size_t member = 0; member < members(); ++member) {
        if (Barred(member, slot)) continue;
        sum += cost(member, slot);
        ++count;
      }
      return sum / count;
    });
  }

  std::vector<Point> UnfoldedPositions() {
    std::vector<Point> positions = UnfoldMembers(query_, party_, job_);
    for (size_t i = 0; i < members(); ++i)
      positions[i] = Lerp(positions[i], party_.positions[i], kKeptOfPosition);
    return positions;
  }

  const FormationQuery& query_;
  const Party& party_;
  std::span<const FittedSlot> slots_;
  Job& job_;
  std::vector<Point> points_;
  SlotBars bars_;
};

}  // namespace

std::vector<uint32_t> ChooseSlots(const FormationQuery& query, const Party& party,
                                  std::span<const FittedSlot> slots, Job& job) {
  return SlotChooser(query, party, slots, job).Choose();
}

}  // namespace wend
