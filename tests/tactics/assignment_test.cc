#include "tactics/assignment.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <random>
#include <set>

#include "tactics/shapes.h"
#include "tests/tactics/assignment_oracle.h"

namespace wend {
namespace {

using PairCost = std::function<double(size_t, size_t)>;

// Fails the test unless each slot is taken once.
double TotalOf(const std::vector<uint32_t>& choice, size_t slots, const PairCost& cost) {
  std::set<uint32_t> taken;
  double total = 0;
  for (size_t unit = 0; unit < choice.size(); ++unit) {
    if (choice[unit] == kNoSlot) continue;
    EXPECT_TRUE(taken.insert(choice[unit]).second);
    total += cost(unit, choice[unit]);
  }
  EXPECT_EQ(taken.size(), slots);
  return total;
}

// Scattered, on a lattice, in three far clumps, or stacked on three points.
std::vector<Point> RandomUnits(size_t count, std::mt19937& random) {
  const auto layout = random() % 4;
  std::uniform_real_distribution<double> within(-10, 10);
  std::vector<Point> units;
  for (size_t i = 0; i < count; ++i) {
    const Point loose = {within(random), within(random)};
    const Point clump = {i % 3 * 90.0, i % 3 == 1 ? 70.0 : 0};
    const Point ranked = {i % 7 * 1.0, std::floor(i / 7.0)};
    units.push_back(std::array{loose, ranked, loose + clump, clump}[layout]);
  }
  return units;
}

std::vector<Point> RandomSlots(size_t count, std::mt19937& random) {
  const FormationQuery query = {.goal = {random() % 50 * 1.0, 20},
                                .shape = static_cast<Shape>(random() % 5)};
  return LayOutShape(query, count, 1.5, {0.6, 0.8});
}

TEST(Assignment, HasTheLeastSquaredDistances) {
  Job job;
  for (int seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    const std::vector<Point> units = RandomUnits(1 + random() % 90, random);
    const size_t count = seed % 3 == 0 ? 1 + random() % units.size() : units.size();
    const std::vector<Point> slots = RandomSlots(count, random);
    const PairCost squared = [&](size_t u, size_t s) {
      return Dot(units[u] - slots[s], units[u] - slots[s]);
    };
    const double best = LeastTotalCost(units.size(), count, squared);
    EXPECT_NEAR(TotalOf(AssignBySquaredDistance(units, slots, {}, job), count, squared), best,
                1e-6 * best)
        << "seed " << seed;
  }
}

TEST(Assignment, KeepsUnitsFromSlotsThatAreBarredToThem) {
  Job job;
  for (int seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    const std::vector<Point> units = RandomUnits(3 + random() % 90, random);
    const std::vector<Point> slots = RandomSlots(units.size() - seed % 3, random);
    // Every third unit is wide, and half of the slots are narrow.
    SlotBars bars = {.barred = {std::vector<bool>(units.size()), {}}};
    for (size_t i = 0; i < units.size(); ++i) bars.barred[1].push_back(i % 3 == 0);
    for (size_t i = 0; i < slots.size(); ++i) bars.kind_of_slot.push_back(i < slots.size() / 2);
    const PairCost cost = [&](size_t u, size_t s) {
      return bars.barred[bars.kind_of_slot[s]][u] ? 1e9
                                                  : Dot(units[u] - slots[s], units[u] - slots[s]);
    };
    const double best = LeastTotalCost(units.size(), slots.size(), cost);
    EXPECT_NEAR(TotalOf(AssignBySquaredDistance(units, slots, bars, job), slots.size(), cost), best,
                1e-6 * best)
        << "seed " << seed;
  }
}

TEST(Assignment, HasTheLeastOfAnyCosts) {
  Job job;
  for (int seed = 0; seed < 60; ++seed) {
    std::mt19937 random(seed);
    const size_t units = 1 + random() % 40;
    const size_t slots = 1 + random() % units;
    std::vector<double> costs(units * slots);
    for (double& cost : costs) cost = random() % 4 == 0 ? kInfinity : 1e6 + random() % 50;
    for (size_t s = 0; s < slots; ++s) costs[s * slots + s] = 1e6 + 60;
    const PairCost cost = [&](size_t u, size_t s) { return costs[u * slots + s]; };
    EXPECT_EQ(TotalOf(AssignByCost(units, slots, cost, job), slots, cost),
              LeastTotalCost(units, slots, cost))
        << "seed " << seed;
  }
}

TEST(Assignment, IsTheSameWithEveryInstructionSet) {
  std::mt19937 random(1);
  const std::vector<Point> units = RandomUnits(300, random);
  const std::vector<Point> slots = RandomSlots(300, random);
  Job job;
  const std::vector<uint32_t> widest = AssignBySquaredDistance(units, slots, {}, job);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(AssignBySquaredDistance(units, slots, {}, job), widest) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Assignment, StopsWhenItsJobIsCancelled) {
  struct Cancelled : Job {
    bool Continue() override { return ++asked < 0; }
    int asked = 0;
  } job;
  std::mt19937 random(2);
  const std::vector<Point> units = RandomUnits(4000, random);
  EXPECT_THAT(AssignBySquaredDistance(units, RandomSlots(4000, random), {}, job),
              testing::Each(kNoSlot));
  EXPECT_EQ(job.asked, 1);
}

}  // namespace
}  // namespace wend
