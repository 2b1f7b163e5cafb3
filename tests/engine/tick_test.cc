#include <future>
#include <string>
#include <thread>
#include <vector>

#include "agents/crowd.h"
#include "tests/engine/engine_fixture.h"

namespace wend {
namespace {

using ::absl::StatusCode;

class Ticks : public EngineFixture {
 protected:
  void SetUp() override { ASSERT_TRUE(Make({.name = "w", .world = corridor_}).ok()); }
};

TEST_F(Ticks, EditsMakeOneVersionOrNone) {
  const Edit bad = Paint{Zone::Around({{0, 0}, {1, 1}}), "lava"};
  EXPECT_THAT(Run("w", {.edits = {Rock("a", 1), bad}}).status(),
              IsRefusal(StatusCode::kInvalidArgument, "edit 1"));
  EXPECT_EQ(Run("w", {})->snapshot->version, 1);
  EXPECT_TRUE(Now("w")->world().obstacles().empty());
  const auto after = Run("w", {.edits = {Rock("a", 1), Area{"lava", 9}, bad}})->snapshot;
  EXPECT_EQ(after->version, 2);
  EXPECT_EQ(after->world().obstacles().size(), 1);
}

TEST_F(Ticks, CheckVersionsBeforeTheyChangeAnything) {
  EXPECT_EQ(Run("w", {.expected_version = 2, .edits = {Rock("a", 1)}}).status().code(),
            StatusCode::kAborted);
  EXPECT_EQ(Run("w", {.expected_version = 0}).status().code(), StatusCode::kAborted);
  EXPECT_EQ(Run("w", {.least_version = 2}).status().code(), StatusCode::kFailedPrecondition);
  EXPECT_TRUE(Run("w", {.expected_version = 1, .edits = {Rock("a", 1)}}).ok());
  EXPECT_TRUE(Run("w", {.least_version = 2}).ok());
}

TEST_F(Ticks, ARetryChangesNothingAndGetsTheFirstReceipt) {
  int acts = 0;
  const Tick tick = {.request_id = "r",
                     .expected_version = 1,
                     .edits = {Rock("a", 1)},
                     .act = [&acts](const Snapshot& after, Bookings&, Crowd&, Job&) {
                       ++acts;
                       return std::to_string(after.version);
                     }};
  EXPECT_EQ(Run("w", tick)->earlier_receipt, std::nullopt);
  ASSERT_TRUE(Run("w", {.edits = {RemoveObstacle{"a"}}}).ok());
  const TickResult retry = *Run("w", tick);
  EXPECT_EQ(retry.earlier_receipt, "2");
  EXPECT_EQ(retry.snapshot->version, 3);
  EXPECT_TRUE(retry.snapshot->world().obstacles().empty());
  EXPECT_EQ(acts, 1);
}

TEST_F(Ticks, AnAgentsSlotIsNeitherStoredNorCopied) {
  const auto reserve = [](const Snapshot&, auto /*changes*/, Bookings& bookings, Job&) {
    bookings.Hold({.unit = 1, .place = "bed"});
    bookings.Hold({.unit = 2, .place = "cot"});
    return std::string();
  };
  const auto spawn = [](const Snapshot& now, Bookings& bookings, Crowd& crowd, Job& job) {
    crowd.Enter(now.navigator, bookings, job);
    return crowd.Apply({1, Spawn{{0.5, 0.5}}}, job).ToString();
  };
  ASSERT_TRUE(Run("w", {.book = reserve, .act = spawn}).ok());
  journal_.answer = [] { return absl::InternalError("there is nothing to store"); };
  const auto move = [](const Snapshot&, auto /*changes*/, Bookings& bookings, Job&) {
    bookings.Hold({.unit = 1, .place = "sofa"});
    return std::string();
  };
  ASSERT_TRUE(Run("w", {.book = move}).ok());
  journal_.answer = absl::OkStatus;
  ASSERT_TRUE(Make({.name = "copy", .copy_of = "w"}).ok());
  EXPECT_NE(Now("w")->bookings.Of(1), nullptr);
  EXPECT_EQ(Now("copy")->bookings.Of(1), nullptr);
  EXPECT_NE(Now("copy")->bookings.Of(2), nullptr);
}

TEST_F(Ticks, TheWindowOfRequestIdsIsAsStated) {
  const auto retried = [this](size_t id) {
    return Run("w", {.request_id = std::to_string(id), .edits = {RemoveLink{"x"}}})
        ->earlier_receipt.has_value();
  };
  for (size_t id = 0; id < kRememberedRequests; ++id) ASSERT_FALSE(retried(id));
  EXPECT_TRUE(retried(0));
  EXPECT_FALSE(retried(kRememberedRequests));
  EXPECT_TRUE(retried(1));
  EXPECT_FALSE(retried(0));
  EXPECT_EQ(Run("w", {.request_id = std::string(kLongestRequestId + 1, 'x')}).status().code(),
            StatusCode::kInvalidArgument);
}

TEST_F(Ticks, OneThatIsCancelledFirstNeverBegins) {
  struct Cancelled : Job {
    bool Continue() override { return false; }
  } job;
  EXPECT_EQ(engine_.Find("w").value()->Run({.edits = {Rock("a", 1)}}, job).status().code(),
            StatusCode::kCancelled);
  EXPECT_EQ(Now("w")->version, 1);
}

TEST_F(Ticks, ReadersNeitherWaitForAWriterNorSeeItsEdits) {
  std::promise<void> writing;
  std::promise<void> may_finish;
  journal_.answer = [&] {
    writing.set_value();
    may_finish.get_future().wait();
    return absl::OkStatus();
  };
  std::thread writer([this] { EXPECT_TRUE(Run("w", {.edits = {Rock("a", 1)}}).ok()); });
  writing.get_future().wait();
  EXPECT_TRUE(Run("w", {})->snapshot->world().obstacles().empty());
  EXPECT_EQ(engine_.List("", "", 1).front()->Now()->version, 1);
  may_finish.set_value();
  writer.join();
  EXPECT_EQ(Now("w")->version, 2);
}

TEST_F(Ticks, RacingRetriesApplyOnce) {
  constexpr int kTicks = 200;
  std::vector<std::jthread> callers;
  callers.reserve(4);
  for (int caller = 0; caller < 4; ++caller) {
    callers.emplace_back([this] {
      for (int i = 0; i < kTicks; ++i) {
        const std::string id = std::to_string(i);
        const auto after = Run("w", {.request_id = id, .edits = {Rock(id, 1)}})->snapshot;
        EXPECT_EQ(after->world().obstacles().size(), after->version - 1);
      }
    });
  }
  callers.clear();
  EXPECT_EQ(Now("w")->version, kTicks + 1);
}

}  // namespace
}  // namespace wend
