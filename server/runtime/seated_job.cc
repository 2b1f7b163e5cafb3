#include "runtime/seated_job.h"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <utility>

namespace wend {
namespace {

using SeatClock = std::chrono::steady_clock;
using RangeWork = absl::FunctionRef<void(size_t, size_t)>;

constexpr std::chrono::microseconds kTimeSlice(500);
constexpr std::chrono::microseconds kShortSlice(100);
constexpr std::chrono::microseconds kChunkTime(100);
constexpr std::chrono::microseconds kTimeBeforeHelp(100);
constexpr size_t kLargestChunk = 1024;

// One call of ForEach. A helper may wake after the call has returned, so it shares ownership, and
// touches nothing else unless it can Enter.
struct Loop : std::enable_shared_from_this<Loop> {
  Loop(size_t count, RangeWork work) : count(count), work(work) {}

  bool Enter() {
    const std::lock_guard lock(mutex);
    if (!closed) ++helpers;
    return !closed;
  }

  void Exit() {
    const std::lock_guard lock(mutex);
    if (--helpers == 0) helpers_left.notify_one();
  }

  // Lets no more helpers in, and returns whether any are still at work.
  bool Close() {
    const std::lock_guard lock(mutex);
    closed = true;
    return helpers > 0;
  }

  void AwaitHelpers() {
    std::unique_lock lock(mutex);
    helpers_left.wait(lock, [this] { return helpers == 0; });
  }

  const size_t count;
  const RangeWork work;
  const SeatClock::time_point began = SeatClock::now();
  std::atomic<size_t> next = 0;  // The first item that nobody has claimed.
  int woken = 0;                 // Helpers asked for. Only the loop's own thread uses it.
  std::mutex mutex;
  std::condition_variable helpers_left;
  size_t helpers = 0;
  bool closed = false;
};

// What the calling thread is doing. One job runs on many threads, so this is not in the job.
struct Sitting {
  bool seated = false;
  bool brief = false;  // It keeps its seat for a whole slice, whoever waits.
  SeatClock::time_point since;
  Loop* loop = nullptr;  // The innermost that this thread began.
};
thread_local Sitting sitting;

void SitDown(bool brief = false) {
  sitting.brief = brief;
  sitting.seated = true;
  sitting.since = SeatClock::now();
}

class SeatedJob final : public Job {
 public:
  SeatedJob(Seats& seats, Lane lane, std::stop_token cancelled, Job* uncancellable)
      : seats_(seats),
        lane_(lane),
        cancelled_(std::move(cancelled)),
        uncancellable_(uncancellable != nullptr ? *uncancellable : *this) {}

  bool ForEach(size_t count, RangeWork work) override {
    const auto loop = std::make_shared<Loop>(count, work);
    Loop* const outer = std::exchange(sitting.loop, loop.get());
    Claim(*loop, /*helping=*/false);
    sitting.loop = outer;
    if (loop->Close()) Aside([&] { loop->AwaitHelpers(); });
    return !cancelled_.stop_requested();
  }

  bool Continue() override {
    if (cancelled_.stop_requested()) return false;
    if (seats_.wanted()) {
      OfferSeat();
    } else if (seats_.spare() && sitting.loop != nullptr) {
      Recruit(*sitting.loop);
    }
    return true;
  }

  void Aside(absl::FunctionRef<void()> work) override {
    if (!sitting.seated) return work();
    sitting.seated = false;
    seats_.Leave();
    work();
    seats_.Return(lane_);
    SitDown(sitting.brief);
  }

  Job& Uncancellable() override { return uncancellable_; }

 private:
  // Works on chunks that it sizes to take about kChunkTime. A helper stops when its seat is wanted.
  void Claim(Loop& loop, bool helping) {
    size_t chunk = 1;
    while (!(helping && seats_.wanted()) && Continue()) {
      const size_t begin = loop.next.fetch_add(chunk, std::memory_order_relaxed);
      if (begin >= loop.count) return;
      const size_t end = std::min(begin + chunk, loop.count);
      const SeatClock::time_point began = SeatClock::now();
      loop.work(begin, end);
      if (end == loop.count) return;
      const SeatClock::duration took = SeatClock::now() - began;
      if (took < kChunkTime)
        chunk = std::min(chunk * (took < kChunkTime / 4 ? 4 : 2), kLargestChunk);
      if (took > kChunkTime * 4) chunk = (chunk + 1) / 2;
    }
  }

  void OfferSeat() {
    const auto slice = seats_.wanted_at_once() && !sitting.brief ? kShortSlice : kTimeSlice;
    if (!sitting.seated || SeatClock::now() - sitting.since < slice) return;
    seats_.Yield(lane_);
    SitDown();
  }

  // Wakes one helper if what is left of `loop` looks long enough, at the pace so far.
  void Recruit(Loop& loop) {
    const size_t claimed = loop.next.load(std::memory_order_relaxed);
    if (claimed == 0 || claimed >= loop.count) return;
    const SeatClock::duration spent = SeatClock::now() - loop.began;
    const double share_left =
        static_cast<double>(loop.count - claimed) / static_cast<double>(claimed);
    if (spent < kTimeBeforeHelp || spent * share_left < (2 + loop.woken) * kTimeBeforeHelp) return;
    ++loop.woken;
    seats_.TryStart([this, shared = loop.shared_from_this()] {
      if (!shared->Enter()) return;
      SitDown();
      Claim(*shared, /*helping=*/true);
      shared->Exit();
    });
  }

  Seats& seats_;
  const Lane lane_;
  const std::stop_token cancelled_;
  Job& uncancellable_;
};

}  // namespace

void RunSeated(Seats& seats, Lane lane, bool brief, std::stop_token cancelled,
               const std::function<void(Job&)>& task) {
  SeatedJob uncancellable(seats, lane, {}, nullptr);
  SeatedJob job(seats, lane, std::move(cancelled), &uncancellable);
  SitDown(brief);
  task(job);
}

}  // namespace wend
