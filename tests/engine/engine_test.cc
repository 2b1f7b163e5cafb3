#include <chrono>
#include <cmath>
#include <string>
#include <vector>

#include "tests/engine/engine_fixture.h"

namespace wend {
namespace {

using ::absl::StatusCode;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using Worlds = EngineFixture;

TEST_F(Worlds, ANameIsTakenUntilItsWorldIsDeleted) {
  EXPECT_THAT(engine_.Find("a").status(), IsRefusal(StatusCode::kNotFound, "\"a\""));
  ASSERT_TRUE(Make({.name = "a", .world = corridor_}).ok());
  EXPECT_THAT(engine_.Check({.name = "a"}), IsRefusal(StatusCode::kAlreadyExists, "\"a\""));
  EXPECT_THAT(Make({.name = "a", .world = corridor_}),
              IsRefusal(StatusCode::kAlreadyExists, "\"a\""));
  const std::shared_ptr<LiveWorld> held = *engine_.Find("a");
  ASSERT_TRUE(engine_.Delete("a").ok());
  EXPECT_EQ(engine_.Delete("a").code(), StatusCode::kNotFound);
  ASSERT_TRUE(Make({.name = "a", .world = corridor_}).ok());

  Job job;
  EXPECT_EQ(held->Run({.edits = {Rock("r", 1)}}, job).status().code(), StatusCode::kNotFound);
  EXPECT_EQ(Now("a")->version, 1);
}

TEST_F(Worlds, AMalformedPlanLeavesNothingBehind) {
  const auto refusal = [this](WorldPlan plan) {
    plan.world = corridor_;
    return Make(plan);
  };
  for (const std::string& name : {std::string(), std::string("a\nb"), std::string(256, 'x')}) {
    EXPECT_THAT(refusal({.name = name}), IsRefusal(StatusCode::kInvalidArgument, "name"));
  }
  EXPECT_THAT(refusal({.name = "a", .lease = std::chrono::duration<double>(NAN)}),
              IsRefusal(StatusCode::kInvalidArgument, "lease"));
  EXPECT_THAT(refusal({.name = "a", .movers = {{"ghost", {.radius = -1}}}}),
              IsRefusal(StatusCode::kInvalidArgument, "ghost"));
  EXPECT_THAT(refusal({.name = "a", .movers = {{"x", {}}, {"y", {}}, {"z", {}}}}),
              IsRefusal(StatusCode::kResourceExhausted, "--max_named_movers"));
  EXPECT_EQ(Make({.name = "a", .copy_of = "nowhere"}).code(), StatusCode::kNotFound);
  EXPECT_EQ(engine_.size(), 0);
}

TEST_F(Worlds, ACopyInheritsMoversAndThenGoesItsOwnWay) {
  ASSERT_TRUE(Make({.name = "a",
                    .world = corridor_,
                    .movers = {{"ant", {.radius = 0}}},
                    .repeatable = true,
                    .lease = std::chrono::hours(1)})
                  .ok());
  ASSERT_TRUE(Run("a", {.edits = {Rock("old", 1)}}).ok());
  ASSERT_TRUE(Make({.name = "b", .copy_of = "a", .movers = {{"bee", {.radius = 0.25}}}}).ok());
  EXPECT_EQ(&Now("b")->world(), &Now("a")->world());
  EXPECT_EQ(Now("b")->version, 1);
  EXPECT_EQ(Now("b")->settings->movers.size(), 2);
  EXPECT_TRUE(Now("b")->settings->repeatable);
  EXPECT_EQ(Now("b")->settings->lease.count(), 0);

  ASSERT_TRUE(Run("b", {.edits = {Rock("new", 3)}}).ok());
  EXPECT_EQ(Now("a")->world().obstacles().size(), 1);
  ASSERT_TRUE(engine_.Delete("a").ok());
  EXPECT_EQ(Now("b")->world().obstacles().size(), 2);
}

TEST_F(Worlds, ATemplateCanOnlyBeCopied) {
  ASSERT_TRUE(Make({.name = "map", .world = corridor_, .read_only = true}).ok());
  const auto read_only = IsRefusal(StatusCode::kFailedPrecondition, "copy_of");
  EXPECT_THAT(Run("map", {.edits = {Rock("r", 1)}}).status(), read_only);
  EXPECT_THAT(engine_.Delete("map"), read_only);
  EXPECT_THAT(Make({.name = "map", .replace = true, .world = corridor_}), read_only);
  ASSERT_TRUE(Make({.name = "match", .copy_of = "map"}).ok());
  EXPECT_TRUE(Run("match", {.edits = {Rock("r", 1)}}).ok());
}

TEST_F(Worlds, AReplacementIsTheNextVersionAndAFailedOneChangesNothing) {
  ASSERT_TRUE(Make({.name = "a", .replace = true, .world = corridor_}).ok());
  const std::shared_ptr<const Snapshot> pinned = Now("a");
  EXPECT_FALSE(
      Make({.name = "a", .replace = true, .world = Drawn(".."), .movers = {{"m", {.radius = -1}}}})
          .ok());
  EXPECT_EQ(Now("a"), pinned);
  ASSERT_TRUE(Make({.name = "a", .replace = true, .world = Drawn("..")}).ok());
  ASSERT_TRUE(Make({.name = "a", .replace = true, .copy_of = "a", .movers = {{"m", {}}}}).ok());
  EXPECT_EQ(Now("a")->version, 3);
  EXPECT_EQ(Now("a")->world().walkable_area(), 2);
  EXPECT_EQ(pinned->world().walkable_area(), 5);
}

TEST_F(Worlds, AreListedInPagesUpToTheLimit) {
  for (const char* name : {"b/2", "a", "b/1", "c", "b/3"}) {
    ASSERT_TRUE(Make({.name = name, .world = corridor_}).ok());
  }
  EXPECT_THAT(Make({.name = "d", .copy_of = "a"}),
              IsRefusal(StatusCode::kResourceExhausted, "--max_worlds"));
  EXPECT_TRUE(Make({.name = "c", .replace = true, .copy_of = "a"}).ok());
  const auto page = [this](const std::string& prefix, const std::string& after) {
    std::vector<std::string> names;
    for (const auto& world : engine_.List(prefix, after, 2)) names.push_back(world->name());
    return names;
  };
  EXPECT_THAT(page("", ""), ElementsAre("a", "b/1"));
  EXPECT_THAT(page("b/", ""), ElementsAre("b/1", "b/2"));
  EXPECT_THAT(page("b/", "b/2"), ElementsAre("b/3"));
  EXPECT_THAT(page("a", "a"), IsEmpty());
}

TEST_F(Worlds, ALeaseRunsFromTheLastUse) {
  constexpr std::chrono::seconds kLease(100);
  ASSERT_TRUE(Make({.name = "kept", .world = corridor_}).ok());
  ASSERT_TRUE(Make({.name = "idle", .world = corridor_, .lease = kLease}).ok());
  ASSERT_TRUE(Make({.name = "used", .world = corridor_, .lease = kLease}).ok());
  const LiveWorld::Clock::time_point before_use = LiveWorld::Clock::now();
  ASSERT_TRUE(engine_.Find("used").ok());
  EXPECT_THAT(engine_.ExpireLeases(before_use), IsEmpty());
  EXPECT_THAT(engine_.ExpireLeases(before_use + kLease), ElementsAre("idle"));
  EXPECT_THAT(engine_.ExpireLeases(before_use + 1000 * kLease), ElementsAre("used"));
  EXPECT_EQ(engine_.size(), 1);
}

TEST_F(Worlds, WhatTheJournalRefusesDoesNotHappen) {
  ASSERT_TRUE(Make({.name = "a", .world = corridor_}).ok());
  const std::shared_ptr<const Snapshot> before = Now("a");
  const Tick tick = {.request_id = "r", .edits = {Rock("r", 1)}};
  journal_.answer = [] { return absl::ResourceExhaustedError("full"); };
  EXPECT_EQ(Make({.name = "b", .copy_of = "a"}), journal_.answer());
  EXPECT_EQ(Run("a", tick).status(), journal_.answer());
  EXPECT_EQ(engine_.Delete("a"), journal_.answer());
  EXPECT_TRUE(Run("a", {}).ok());
  EXPECT_EQ(Now("a"), before);
  EXPECT_EQ(engine_.size(), 1);
  journal_.answer = absl::OkStatus;
  EXPECT_EQ(Run("a", tick)->snapshot->version, 2);
}

}  // namespace
}  // namespace wend
