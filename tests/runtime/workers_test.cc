#include "runtime/workers.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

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

void Nap() { std::this_thread::sleep_for(std::chrono::microseconds(50)); }

// Keeps a seat from everyone until it is opened.
class Blocker {
 public:
  void Enter(Workers& workers, Lane lane) {
    ASSERT_TRUE(workers.Submit(lane, {}, [opened = opened_](Job&) { opened.wait(); }));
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

TEST(Workers, ShedsTheBusyLaneAndAdmitsTheQuietOne) {
  Workers workers(1, 8);
  Blocker blocker;
  for (int i = 0; i < 4; ++i) blocker.Enter(workers, 1);
  EXPECT_FALSE(workers.Submit(1, {}, [](Job&) { ADD_FAILURE(); }));
  for (Lane lane = 2; lane < 6; ++lane) blocker.Enter(workers, lane);
  EXPECT_EQ(workers.calls(), 8);
  EXPECT_FALSE(workers.Submit(9, {}, [](Job&) { ADD_FAILURE(); }));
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
