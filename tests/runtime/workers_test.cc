#include "runtime/workers.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <random>
#include <string>
#include <thread>
#include <vector>

namespace wend {
namespace {

constexpr size_t kRoomy = 1000;
constexpr size_t kLarge = Workers::kSmallRequestBytes + 1;
constexpr Admission::Verdict kAdmitted = Admission::Verdict::kAdmitted;

void Nap() { std::this_thread::sleep_for(std::chrono::microseconds(50)); }

// Keeps a seat from everyone until it is opened.
class Blocker {
 public:
  void Enter(Workers& workers, Lane lane) {
    ASSERT_EQ(workers.Submit(lane, {}, [opened = opened_](Job&) { opened.wait(); }), kAdmitted);
  }
  void Open() { open_.set_value(); }

 private:
  std::promise<void> open_;
  std::shared_future<void> opened_ = open_.get_future();
};

TEST(Workers, ALongCallLetsAShortOneBy) {
  std::atomic<bool> short_ran = false;
  bool long_saw_it = false;
  {
    Workers workers(1, kRoomy);
    workers.Submit(0, {}, [&](Job& job) {
      while (!short_ran && job.Continue()) Nap();
      long_saw_it = short_ran;
    });
    workers.Submit(0, {}, [&](Job&) { short_ran = true; });
  }
  EXPECT_TRUE(long_saw_it);
}

TEST(Workers, AHugeBatchLetsAShortCallByAndStopsWhenCancelled) {
  std::stop_source cancel;
  bool whole = true;
  {
    Workers workers(1, kRoomy);
    workers.Submit(0, cancel.get_token(), [&](Job& job) {
      whole = job.ForEach(1'000'000'000, [](size_t, size_t) { Nap(); });
    });
    workers.Submit(0, {}, [&](Job&) { cancel.request_stop(); });
  }
  EXPECT_FALSE(whole);
}

TEST(Workers, UncancellableWorkFinishes) {
  std::stop_source cancel;
  cancel.request_stop();
  std::atomic<size_t> done = 0;
  {
    Workers workers(2, kRoomy);
    workers.Submit(0, cancel.get_token(), [&](Job& job) {
      EXPECT_FALSE(job.Continue());
      EXPECT_TRUE(job.Uncancellable().ForEach(100, [&](size_t a, size_t b) { done += b - a; }));
    });
  }
  EXPECT_EQ(done, 100);
}

TEST(Workers, ACallThatBlocksAsideHoldsNoSeat) {
  std::promise<int> handed;
  int got = 0;
  {
    Workers workers(1, kRoomy);
    workers.Submit(0, {}, [&](Job& job) { job.Aside([&] { got = handed.get_future().get(); }); });
    workers.Submit(0, {}, [&](Job&) { handed.set_value(7); });
  }
  EXPECT_EQ(got, 7);
}

TEST(Workers, TwoLongItemsRunSideBySide) {
  std::atomic<int> inside = 0;
  std::thread::id threads[2];
  {
    Workers workers(2, kRoomy);
    workers.Submit(0, {}, [&](Job& job) {
      job.ForEach(2, [&](size_t item, size_t) {
        threads[item] = std::this_thread::get_id();
        ++inside;
        while (inside < 2 && job.Continue()) Nap();
      });
    });
  }
  EXPECT_NE(threads[0], threads[1]);
}

TEST(Workers, LanesTakeTurnsAndEachKeepsItsOrder) {
  std::string order;
  {
    Workers workers(1, kRoomy);
    Blocker blocker;
    blocker.Enter(workers, 0);
    for (const char name : std::string("abcdXY")) {
      workers.Submit(name >= 'a' ? 1 : 2, {}, [&order, name](Job&) { order += name; });
    }
    blocker.Open();
  }
  EXPECT_EQ(order, "aXbYcd");
}

TEST(Workers, ALaneBeginsNoMoreLongCallsThanItMayPause) {
  size_t begun = 0;
  size_t most = 0;
  {
    Workers workers(1, kRoomy);
    const auto call = [&](Job& job) {
      most = std::max(most, ++begun);
      for (int i = 0; i < 50 && job.Continue(); ++i) Nap();
      --begun;
    };
    for (int i = 0; i < 40; ++i) workers.Submit(0, {}, call, kLarge);
  }
  EXPECT_GT(most, 1);
  EXPECT_LE(most, Rotation::kMostPaused);
}

TEST(Workers, ASmallCallPassesLargeOnesOfEveryLane) {
  std::string order;
  {
    Workers workers(1, kRoomy);
    Blocker blocker;
    blocker.Enter(workers, 0);
    for (Lane lane = 1; lane <= 3; ++lane) {
      workers.Submit(lane, {}, [&](Job&) { order += 'L'; }, kLarge);
    }
    workers.Submit(3, {}, [&](Job&) { order += 's'; });
    blocker.Open();
  }
  EXPECT_EQ(order, "sLLL");
}

TEST(Workers, AFloodOfSmallCallsHoldsUpNoQuietLane) {
  std::string order;
  {
    Workers workers(1, kRoomy);
    Blocker blocker;
    blocker.Enter(workers, 0);
    for (int i = 0; i < 200; ++i) workers.Submit(1, {}, [&](Job&) { order += 'f'; });
    workers.Submit(2, {}, [&](Job&) { order += 'q'; });
    workers.Submit(3, {}, [&](Job&) { order += 'L'; }, kLarge);
    blocker.Open();
  }
  EXPECT_LE(order.find('q'), 3);
  EXPECT_LE(order.find('L'), Rotation::kMostPaused + 2);
}

TEST(Workers, EndlessSmallCallsDoNotStarveALargeOne) {
  std::atomic<bool> large_ran = false;
  std::function<void(Job&)> again;
  {
    Workers workers(1, kRoomy);
    again = [&](Job&) {
      if (!large_ran) workers.Submit(1, {}, again);
    };
    Blocker blocker;
    blocker.Enter(workers, 0);
    workers.Submit(1, {}, again);
    workers.Submit(2, {}, [&](Job&) { large_ran = true; }, kLarge);
    blocker.Open();
  }
  EXPECT_TRUE(large_ran);
}

TEST(Workers, ASmallCallIsNotShedWithTheLargeOnesOfItsLane) {
  Workers workers(1, 5);
  Blocker blocker;
  blocker.Enter(workers, 0);
  for (const auto verdict : {kAdmitted, kAdmitted, Admission::Verdict::kTooMany}) {
    EXPECT_EQ(workers.Submit(1, {}, [](Job&) {}, kLarge), verdict);
  }
  EXPECT_EQ(workers.Submit(1, {}, [](Job&) {}), kAdmitted);
  EXPECT_EQ(workers.calls(), 4);
  blocker.Open();
}

TEST(Workers, NestedLoopsVisitEachItemOnceOnNoMoreThreadsThanAllowed) {
  constexpr size_t kInner = 37;
  std::mt19937 random(1);
  for (const int threads : {1, 2, 5}) {
    std::vector<std::vector<int>> visits(40);
    std::atomic<int> computing = 0;
    {
      Workers workers(threads, kRoomy);
      for (std::vector<int>& items : visits) {
        items.resize(random() % 20 * kInner);
        workers.Submit(random() % 3, {}, [&](Job& job) {
          job.ForEach(items.size() / kInner, [&](size_t first_row, size_t end_row) {
            for (size_t row = first_row; row < end_row; ++row) {
              job.ForEach(kInner, [&](size_t begin, size_t end) {
                EXPECT_LE(++computing, threads);
                for (size_t i = begin; i < end; ++i) ++items[row * kInner + i];
                Nap();
                --computing;
              });
              job.Aside(Nap);
            }
          });
        });
      }
    }
    for (const std::vector<int>& items : visits) EXPECT_THAT(items, testing::Each(1));
  }
}

}  // namespace
}  // namespace wend
