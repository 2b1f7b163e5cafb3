#include "runtime/admission.h"

#include <gtest/gtest.h>

#include <chrono>

namespace wend {
namespace {

using Verdict = Admission::Verdict;
using std::chrono::milliseconds;

constexpr Admission::Clock::time_point kDawn;

TEST(Admission, ShedsTheBusyLaneAndAdmitsTheQuietOne) {
  Admission queue({.calls = 8});
  for (int i = 0; i < 4; ++i) EXPECT_EQ(queue.Admit(1, 0, kDawn), Verdict::kAdmitted);
  EXPECT_EQ(queue.Admit(1, 0, kDawn), Verdict::kTooMany);
  for (Lane lane = 2; lane < 6; ++lane) EXPECT_EQ(queue.Admit(lane, 0, kDawn), Verdict::kAdmitted);
  EXPECT_EQ(queue.calls(), 8);
  EXPECT_EQ(queue.Admit(9, 0, kDawn), Verdict::kTooMany);
  queue.Dismiss(1, 0, kDawn);
  EXPECT_EQ(queue.Admit(9, 0, kDawn), Verdict::kAdmitted);
}

TEST(Admission, OneLaneTakesHalfOfTheBytes) {
  Admission queue({.calls = 100, .bytes = 100});
  EXPECT_EQ(queue.Admit(1, 30, kDawn), Verdict::kAdmitted);
  EXPECT_EQ(queue.Admit(1, 21, kDawn), Verdict::kTooLarge);
  EXPECT_EQ(queue.Admit(1, 20, kDawn), Verdict::kAdmitted);
  EXPECT_EQ(queue.Admit(2, 26, kDawn), Verdict::kTooLarge);
  EXPECT_EQ(queue.Admit(2, 25, kDawn), Verdict::kAdmitted);
}

TEST(Admission, AHugeRequestGetsInAloneAndKeepsOutNoSmallOne) {
  Admission queue({.calls = 100, .bytes = 100});
  EXPECT_EQ(queue.Admit(1, 500, kDawn), Verdict::kAdmitted);
  EXPECT_EQ(queue.Admit(2, 1, kDawn), Verdict::kTooLarge);
  EXPECT_EQ(queue.Admit(2, 0, kDawn), Verdict::kAdmitted);
}

TEST(Admission, AtThreeTimesItsPaceALaneHoldsWhatItCanClearInTime) {
  Admission queue({.calls = 10'000, .wait = milliseconds(1000)});
  auto now = kDawn;
  for (int round = 0; round < 1000; ++round) {
    for (int i = 0; i < 3; ++i) queue.Admit(1, 0, now);
    queue.Dismiss(1, 0, now += milliseconds(5));
  }
  EXPECT_NEAR(queue.calls(), 200, 1);
  queue.Admit(1, 0, now);
  EXPECT_EQ(queue.Admit(1, 0, now), Verdict::kTooSlow);
  EXPECT_EQ(queue.Admit(2, 0, now), Verdict::kAdmitted);
}

TEST(Admission, ABurstGetsInHoweverSlowItsLane) {
  Admission queue({.calls = 10'000, .wait = milliseconds(1)});
  for (int i = 0; i < 2; ++i) queue.Admit(1, 0, kDawn);
  const auto later = kDawn + std::chrono::hours(1);
  queue.Dismiss(1, 0, later);
  while (queue.Admit(1, 0, later) == Verdict::kAdmitted) continue;
  EXPECT_EQ(queue.calls(), Admission::kBurst);
}

}  // namespace
}  // namespace wend
