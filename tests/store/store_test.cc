#include <gmock/gmock.h>
#include <sys/resource.h>

#include <csignal>
#include <random>
#include <string>
#include <vector>

#include "engine/tick.h"
#include "tests/store/toy_store.h"

namespace wend {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kLargeEdit = "a=" + std::string(5 * Logs::kPartBytes, 'x');

TEST_F(ToyStore, RandomHistoriesReplayAsAPlainModelAndLeaveNothingBehind) {
  std::mt19937 random(7);
  const auto pick = [&random](const std::string& from) {
    return from.substr(random() % from.size(), 1);
  };
  for (int step = 0; step < 1500; ++step) {
    const std::string name = pick("uvwxyz");
    const std::string other = pick("uvwxyz");
    const std::string value = std::to_string(step);
    const auto edit = [&] {
      std::vector<std::string> edits(1 + random() % 3);
      for (std::string& text : edits) text = pick("abcd+") + pick("=-") + value;
      ASSERT_TRUE(Edit(TenureOf(name), edits).ok());
    };
    const int dice = static_cast<int>(random() % 100);
    absl::Status status;
    if (dice < 20 && toys_.contains(other)) {
      status = Copy(name, other);
    } else if (dice < 22 || !toys_.contains(name)) {
      status = Create(name, pick("abc") + "=" + value);
    } else if (dice < 28) {
      status = Delete(name);
    } else if (dice < 45) {
      status = Compact(name, edit);
    } else {
      edit();
    }
    status.Update(store_->logs().Sweep());
    ASSERT_TRUE(status.ok()) << status;
    if (step % 1000 == 500) Reopen();
    ASSERT_EQ(Replay(), toys_) << "step " << step;
  }
  while (!toys_.empty()) ASSERT_TRUE(Delete(std::string(toys_.begin()->first)).ok());
  EXPECT_EQ(RowsAfterSweeps(), 0);
}

TEST_F(ToyStore, ACompactedLogHoldsOnlyWhatStillMattersAndTheLatestRequests) {
  ASSERT_TRUE(Create("w", "a=0").ok());
  Tenure tenure = TenureOf("w");
  for (size_t i = 0; i <= kRememberedRequests; ++i) {
    const std::string number = std::to_string(i);
    ASSERT_TRUE(Edit(tenure, {"b=1", "c=" + number, "b-", "a-"}, number).ok());
    tenure.end.set_length(i + 1);
  }
  ASSERT_TRUE(Compact("w").ok());
  EXPECT_THAT(History(TenureOf("w").end), ElementsAre("a=0", "c=1024", "a-"));
  const stored::Entry entry = store_->logs().EntriesTo(TenureOf("w").end).value().at(0);
  EXPECT_EQ(entry.requests().size(), kRememberedRequests);
  EXPECT_EQ(entry.requests(0).id(), "1");
  EXPECT_EQ(entry.version(), 2);
}

TEST_F(ToyStore, ALongLineOfCopiesIsCutShort) {
  ASSERT_TRUE(Create("w", "a=0").ok());
  for (int i = 0; i < 20; ++i) {
    ASSERT_TRUE(Edit(TenureOf("w"), {"b=" + std::to_string(i)}).ok());
    ASSERT_TRUE(Copy("w", "w").ok());
  }
  ASSERT_TRUE(IsOvergrown(TenureOf("w").header, 0));
  ASSERT_TRUE(Compact("w").ok());
  EXPECT_THAT(History(TenureOf("w").end), ElementsAre("a=0", "b=19"));
  EXPECT_EQ(RowsAfterSweeps(), 7);  // The world, and a header, an entry and a user for two logs.
}

TEST_F(ToyStore, ACopyAddsFourRowsHoweverLongTheHistory) {
  ASSERT_TRUE(Create("w", kLargeEdit).ok());
  for (int i = 0; i < 20; ++i) ASSERT_TRUE(Edit(TenureOf("w"), {"+x"}).ok());
  const int64_t before = RowsAfterSweeps();
  ASSERT_TRUE(Copy("copy", "w").ok());
  EXPECT_EQ(RowsAfterSweeps() - before, 4);
  EXPECT_EQ(Replay(), toys_);
}

TEST_F(ToyStore, ALogThatIsNeverFinishedIsSweptAwayButNotWhileItIsWritten) {
  {
    Logs::Draft draft(store_->logs(), {});
    ASSERT_TRUE(draft.AddInParts(kLargeEdit).ok());
    ASSERT_TRUE(store_->logs().Sweep().ok());
    ASSERT_TRUE(draft.AddInParts(kLargeEdit).ok());
  }
  EXPECT_EQ(RowsAfterSweeps(), 0);
}

TEST_F(ToyStore, AWriteIsRefusedOnceAnythingElseHasHappenedToItsWorld) {
  ASSERT_TRUE(Create("w", "a=0").ok());
  const auto refused_after = [this](absl::FunctionRef<absl::Status(Tenure)> meanwhile) {
    const Tenure early = TenureOf("w");
    EXPECT_EQ(meanwhile(early), absl::OkStatus());
    return absl::IsAborted(Edit(early, {"a=late"}));
  };
  EXPECT_TRUE(refused_after([&](Tenure t) { return Edit(std::move(t), {"a=1"}); }));
  EXPECT_TRUE(refused_after([&](Tenure t) { return store_->Claim("w", t.row).status(); }));
  EXPECT_TRUE(refused_after([&](Tenure t) { return store_->Confirm(t, /*fence=*/true); }));
  EXPECT_TRUE(refused_after([&](Tenure t) { return store_->LetGo({{{std::move(t)}}}, ""); }));
  EXPECT_TRUE(refused_after([&](const Tenure&) { return Compact("w"); }));
  EXPECT_TRUE(refused_after([&](const Tenure&) { return Create("w", "a=0"); }));
  EXPECT_TRUE(refused_after([&](const Tenure&) {
    return Delete("w").ok() ? Create("w", "a=0") : absl::UnknownError("");
  }));
  EXPECT_FALSE(refused_after([&](Tenure t) { return store_->Confirm(t, /*fence=*/false); }));
  EXPECT_EQ(Replay(), toys_);
}

TEST_F(ToyStore, ADiskWithNoRoomRefusesTheWholeChangeAndThenRecovers) {
  ASSERT_TRUE(Create("w", "a=0").ok());
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit before;
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight = {.rlim_cur = 1 << 20, .rlim_max = before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &tight);
  const absl::Status edit = Edit(TenureOf("w"), {"b=1", kLargeEdit});
  const absl::Status replacement = Create("w", kLargeEdit);
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_FALSE(edit.ok());
  EXPECT_FALSE(replacement.ok());
  EXPECT_EQ(Replay(), toys_);
  EXPECT_TRUE(Edit(TenureOf("w"), {"d=1"}).ok());
  EXPECT_TRUE(store_->tables().Flush().ok());
  Reopen();
  EXPECT_EQ(Replay(), toys_);
  EXPECT_EQ(RowsAfterSweeps(), 7);
}

TEST_F(ToyStore, RefusesWhatItCannotReadAndLeavesItAlone) {
  ASSERT_TRUE(Create("w", "a=0").ok());
  store_.reset();
  const auto refusal_after = [this](const char* sql) {
    Database(folder_.path() / "worlds.db").RunScript(sql);
    return OpenSqliteTables(folder_.path()).status().ToString();
  };
  EXPECT_THAT(refusal_after("PRAGMA user_version = 3"), HasSubstr("format 3"));
  EXPECT_EQ(refusal_after("PRAGMA user_version = 2"), "OK");
  Reopen();
  EXPECT_EQ(Replay(), toys_);
  store_.reset();
  EXPECT_THAT(refusal_after("PRAGMA application_id = 5"), HasSubstr("another program"));
  folder_.Write("worlds.db", std::string(5000, 'x'));
  EXPECT_THAT(OpenSqliteTables(folder_.path()).status().ToString(), HasSubstr("not a database"));
}

}  // namespace
}  // namespace wend
