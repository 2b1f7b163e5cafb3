#include "tactics/assignment.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "geometry/point.h"
#include "geometry/spatial_order.h"
#include "tactics/matching.h"

namespace wend {
namespace {

constexpr size_t kMerged = 2;     // How many points are one in the next coarser problem.
constexpr size_t kCoarsest = 24;  // A problem this small is solved from no prices.

// A point after centring and scaling, and where it came from.
struct Sample {
  float x;
  float y;
  uint32_t index;
};

// The root of the mean squared distance from `centre`, or 1 if that is nothing.
double RadiusOf(std::span<const Point> points, Point centre) {
  double sum = 0;
  for (const Point p : points) sum += Dot(p - centre, p - centre);
  return sum > 0 ? std::sqrt(sum / static_cast<double>(points.size())) : 1;
}

std::vector<Sample> Sampled(std::span<const Point> points, Point centre, double spread) {
  std::vector<Sample> samples;
  samples.reserve(points.size());
  for (const uint32_t i : SpatialOrder(points)) {
    const Point p = (points[i] - centre) * (1 / spread);
    samples.push_back({static_cast<float>(p.x), static_cast<float>(p.y), i});
  }
  return samples;
}

// Merges each run of rows, and of columns, into its mean. Bars are dropped.
Matching Coarsened(Matching& fine) {
  Matching coarse(fine.size() / kMerged, fine.kinds());
  constexpr float kShare = 1.0F / kMerged;
  for (size_t i = 0; i < coarse.size() * kMerged; ++i) {
    const size_t run = i / kMerged;
    Matching::Row& row = coarse.row(run);
    row = {row.a + fine.row(i).a * kShare, row.b + fine.row(i).b * kShare, fine.row(i).kind};
    coarse.x(run) += fine.x(i) * kShare;
    coarse.y(run) += fine.y(i) * kShare;
    for (size_t kind = 0; kind < fine.kinds(); ++kind) {
      if (fine.extra(kind, i) != kFloatInfinity)
        coarse.extra(kind, run) += fine.extra(kind, i) * kShare;
    }
  }
  return coarse;
}

std::vector<uint32_t> SolveCoarseToFine(Matching& fine, Job& job) {
  if (fine.size() <= kCoarsest) return fine.Solve(job);
  Matching coarse = Coarsened(fine);
  const std::vector<uint32_t> owners = SolveCoarseToFine(coarse, job);
  if (owners.empty()) return {};
  // Each column gets the least price at which no coarse row would rather have it.
  std::fill_n(&fine.price(0), fine.size(), -kFloatInfinity);
  for (size_t held = 0; held < coarse.size(); ++held) {
    const Matching::Row row = coarse.row(owners[held]);
    const float paid = coarse.Cost(row, held) + coarse.price(held);
    for (size_t j = 0; j < fine.size(); ++j) {
      fine.price(j) = std::max(fine.price(j), paid - fine.Cost(row, j));
    }
  }
  // A column that all those rows are barred from has no such price, and any other will do.
  std::replace(&fine.price(0), &fine.price(0) + fine.size(), -kFloatInfinity, 0.0F);
  return fine.Solve(job);
}

}  // namespace

// Slots are rows and units are columns. Spare rows, of kind 0, hold the units that get no slot.
std::vector<uint32_t> AssignBySquaredDistance(std::span<const Point> units,
                                              std::span<const Point> slots, const SlotBars& bars,
                                              Job& job) {
  std::vector<uint32_t> result(units.size(), kNoSlot);
  if (slots.empty()) return result;
  const Point unit_centre = Centroid(units);
  const double unit_spread = RadiusOf(units, unit_centre);
  const Point slot_centre = Centroid(slots);
  const bool spare = slots.size() < units.size();
  const double slot_spread =
      spare ? std::max(unit_spread, RadiusOf(slots, unit_centre)) : RadiusOf(slots, slot_centre);
  const std::vector<Sample> columns = Sampled(units, unit_centre, unit_spread);
  const std::vector<Sample> rows = Sampled(slots, slot_centre, slot_spread);

  Matching matching(units.size(), 1 + std::max<size_t>(bars.barred.size(), 1));
  for (size_t i = 0; i < rows.size(); ++i) {
    const uint32_t kind = bars.kind_of_slot.empty() ? 0 : bars.kind_of_slot[rows[i].index];
    matching.row(i) = {-rows[i].x, -rows[i].y, 1 + kind};
  }
  for (size_t j = 0; j < columns.size(); ++j) {
    matching.x(j) = columns[j].x;
    matching.y(j) = columns[j].y;
    // Leaving a unit out saves its squared distance from the slots' centre.
    const Point from_centre = units[columns[j].index] - unit_centre;
    const double saved = Dot(from_centre, from_centre + (unit_centre - slot_centre) * 2);
    if (spare) matching.extra(0, j) = static_cast<float>(-saved / (2 * unit_spread * slot_spread));
    for (size_t kind = 0; kind < bars.barred.size(); ++kind) {
      if (bars.barred[kind][columns[j].index]) matching.extra(1 + kind, j) = kFloatInfinity;
    }
  }

  const std::vector<uint32_t> owners = SolveCoarseToFine(matching, job);
  for (size_t j = 0; j < owners.size(); ++j) {
    if (owners[j] < rows.size()) result[columns[j].index] = rows[owners[j]].index;
  }
  return result;
}

std::vector<uint32_t> AssignByCost(size_t units, size_t slots, SlotCost cost, Job& job) {
  // Taking each slot's least cost off changes no choice, and leaves floats more digits for it.
  std::vector<double> costs(slots * units);
  double dearest = 0;
  for (size_t slot = 0; slot < slots; ++slot) {
    const std::span row = std::span(costs).subspan(slot * units, units);
    for (size_t unit = 0; unit < units; ++unit) row[unit] = cost(unit, slot);
    const double least = std::ranges::min(row);
    for (double& each : row) {
      each -= least;
      if (each != kInfinity) dearest = std::max(dearest, each);
    }
  }
  Matching matching(units, slots + 1);
  const double scale = dearest > 0 ? 1 / dearest : 1;
  for (uint32_t slot = 0; slot < slots; ++slot) {
    matching.row(slot).kind = 1 + slot;
    for (size_t unit = 0; unit < units; ++unit) {
      matching.extra(1 + slot, unit) = static_cast<float>(costs[slot * units + unit] * scale);
    }
  }
  std::vector<uint32_t> result = matching.Solve(job);
  result.resize(units, kNoSlot);
  std::ranges::replace_if(result, [&](uint32_t row) { return row >= slots; }, kNoSlot);
  return result;
}

std::vector<uint32_t> AssignInTurn(size_t units, std::span<const uint32_t> order, SlotCost cost,
                                   Job& job) {
  std::vector<uint32_t> result(units, kNoSlot);
  std::vector<uint32_t> left(units);
  std::ranges::iota(left, 0);
  for (const uint32_t slot : order) {
    if (!job.Continue()) break;
    const auto taken =
        std::ranges::min_element(left, {}, [&](uint32_t unit) { return cost(unit, slot); });
    result[*taken] = slot;
    left.erase(taken);
  }
  return result;
}

}  // namespace wend
