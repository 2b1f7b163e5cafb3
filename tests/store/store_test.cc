#include "store/store.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/resource.h>

#include <csignal>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "engine/tick.h"
#include "tests/temporary_folder.h"

namespace wend {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// A toy world. The edit "k=v" sets the key k, "k-" removes it, and "+v" appends to a list. The
// source is its first edit.
struct Toy {
  std::map<char, std::string> keys;
  std::string list;
  uint64_t version = 1;

  bool operator==(const Toy&) const = default;

  void Apply(const std::string& edit) {
    if (edit[0] == '+') {
      list += edit;
    } else if (edit[1] == '-') {
      keys.erase(edit[0]);
    } else {
      keys[edit[0]] = edit;
    }
  }
};
using Toys = std::map<std::string, Toy>;

class StoreTest : public testing::Test {
 protected:
  void Reopen() {
    store_.reset();
    store_ = Store::Open(folder_.path()).value();
  }

  absl::Status Create(const std::string& name, const std::string& source) {
    toys_[name] = {};
    toys_[name].Apply(source);
    return store_->Create({name, 1}, source);
  }

  absl::Status Copy(const std::string& name, const std::string& original) {
    toys_[name] = Toy(toys_[original]);
    return store_->Copy({name, toys_[name].version}, original);
  }

  absl::Status Edit(const std::string& name, const std::vector<std::string>& edits,
                    const std::string& request_id = "") {
    Toy after = toys_[name];
    std::vector<StoredEdit> stored;
    for (const std::string& edit : edits) {
      stored.push_back({.bytes = edit,
                        .key = edit[0] == '+' ? "" : edit.substr(0, 1),
                        .removes = edit[0] != '+' && edit[1] == '-',
                        .existed = toys_[name].keys.contains(edit[0])});
      after.Apply(edit);
    }
    absl::Status status = store_->Append(name, ++after.version, request_id, stored);
    if (status.ok()) toys_[name] = after;
    return status;
  }

  absl::Status Delete(const std::string& name) {
    toys_.erase(name);
    return store_->Delete(name);
  }

  Toys Replay() {
    Toys toys;
    std::vector<Toy> states;
    const std::vector<StoredLayer> layers = store_->Load().value();
    for (const StoredLayer& layer : layers) {
      Toy toy = layer.parent ? states.at(*layer.parent) : Toy();
      if (!layer.parent) toy.Apply(layer.source);
      for (const std::string& edit : layer.edits) toy.Apply(edit);
      states.push_back(toy);
      if (!layer.world) continue;
      toy.version = layer.world->version;
      toys[layer.world->name] = toy;
    }
    return toys;
  }

  size_t StoredEdits() {
    size_t count = 0;
    const std::vector<StoredLayer> layers = store_->Load().value();
    for (const StoredLayer& layer : layers) count += layer.edits.size();
    return count;
  }

  TemporaryFolder folder_;
  std::unique_ptr<Store> store_ = Store::Open(folder_.path()).value();
  Toys toys_;
};

TEST_F(StoreTest, RandomHistoriesReplayAsAPlainModelAndLeaveNothingBehind) {
  std::mt19937 random(7);
  const auto pick = [&random](const std::string& from) {
    return from.substr(random() % from.size(), 1);
  };
  for (int step = 0; step < 3000; ++step) {
    const std::string name = pick("uvwxyz");
    const std::string other = pick("uvwxyz");
    const std::string value = std::to_string(step);
    const int dice = static_cast<int>(random() % 100);
    absl::Status status;
    if (dice < 20 && toys_.contains(other)) {
      status = Copy(name, other);
    } else if (dice < 22 || !toys_.contains(name)) {
      status = Create(name, pick("abc") + "=" + value);
    } else if (dice < 28) {
      status = Delete(name);
    } else {
      std::vector<std::string> edits(1 + random() % 3);
      for (std::string& edit : edits) edit = pick("abcd+") + pick("=-") + value;
      status = Edit(name, edits);
    }
    ASSERT_TRUE(status.ok()) << status;
    if (step % 1000 == 500) Reopen();
    ASSERT_EQ(Replay(), toys_) << "step " << step;
    ASSERT_LE(store_->Load()->size(), 3 * toys_.size());
  }
  while (!toys_.empty()) ASSERT_TRUE(Delete(std::string(toys_.begin()->first)).ok());
  EXPECT_THAT(*store_->Load(), testing::IsEmpty());
}

TEST_F(StoreTest, TheLogHoldsOnlyWhatStillMatters) {
  ASSERT_TRUE(Create("w", "a=0").ok());
  for (int i = 0; i < 200; ++i) {
    ASSERT_TRUE(Edit("w", {"b=1", "c=" + std::to_string(i)}).ok());
    ASSERT_TRUE(Copy("saved", "w").ok());
    ASSERT_TRUE(Edit("w", {"b-"}).ok());
  }
  ASSERT_TRUE(Delete("saved").ok());
  EXPECT_EQ(StoredEdits(), 1);
}

TEST_F(StoreTest, CopiesShareTheirHistory) {
  ASSERT_TRUE(Create("w", "a=0").ok());
  ASSERT_TRUE(Edit("w", std::vector<std::string>(50, "+x")).ok());
  for (int i = 0; i < 20; ++i) ASSERT_TRUE(Copy("copy" + std::to_string(i), "w").ok());
  EXPECT_EQ(StoredEdits(), 50);
  EXPECT_EQ(Replay(), toys_);
}

TEST_F(StoreTest, KeepsTheLatestRequestIds) {
  ASSERT_TRUE(Create("w", "a=0").ok());
  for (size_t i = 0; i <= kRememberedRequests; ++i) {
    ASSERT_TRUE(Edit("w", {"a=1"}, std::to_string(i)).ok());
    ASSERT_TRUE(Edit("w", {"a=2"}).ok());
  }
  Reopen();
  const std::vector<std::string> ids = store_->Load()->back().world->request_ids;
  ASSERT_EQ(ids.size(), kRememberedRequests);
  EXPECT_EQ(ids.front(), "1");
  ASSERT_TRUE(Delete("w").ok());
  ASSERT_TRUE(Create("w", "a=0").ok());
  EXPECT_THAT(store_->Load()->back().world->request_ids, ElementsAre());
}

TEST_F(StoreTest, ADiskWithNoRoomRefusesTheWholeChangeAndThenRecovers) {
  ASSERT_TRUE(Create("w", "a=0").ok());
  std::signal(SIGXFSZ, SIG_IGN);
  rlimit before;
  getrlimit(RLIMIT_FSIZE, &before);
  const rlimit tight = {.rlim_cur = 1 << 20, .rlim_max = before.rlim_max};
  setrlimit(RLIMIT_FSIZE, &tight);
  const absl::Status refusal = Edit("w", {"b=1", "c=" + std::string(4 << 20, 'x')});
  setrlimit(RLIMIT_FSIZE, &before);
  EXPECT_FALSE(refusal.ok());
  EXPECT_EQ(Replay(), toys_);
  EXPECT_TRUE(Edit("w", {"d=1"}).ok());
  EXPECT_TRUE(store_->Flush().ok());
  Reopen();
  EXPECT_EQ(Replay(), toys_);
}

TEST_F(StoreTest, ASecondUserIsRefused) {
  EXPECT_THAT(Store::Open(folder_.path()).status().ToString(), HasSubstr("another server"));
}

TEST_F(StoreTest, RefusesWhatItCannotReadAndLeavesItAlone) {
  ASSERT_TRUE(Create("w", "a=0").ok());
  store_.reset();
  const auto refusal_after = [this](const char* sql) {
    Database(folder_.path() / "worlds.db").RunScript(sql);
    return Store::Open(folder_.path()).status().ToString();
  };
  EXPECT_THAT(refusal_after("PRAGMA user_version = 2"), HasSubstr("format 2"));
  EXPECT_EQ(refusal_after("PRAGMA user_version = 1"), "OK");
  Reopen();
  EXPECT_EQ(Replay(), toys_);
  store_.reset();
  EXPECT_THAT(refusal_after("PRAGMA application_id = 5"), HasSubstr("another program"));
  folder_.Write("worlds.db", std::string(5000, 'x'));
  EXPECT_THAT(Store::Open(folder_.path()).status().ToString(), HasSubstr("not a database"));
}

}  // namespace
}  // namespace wend
