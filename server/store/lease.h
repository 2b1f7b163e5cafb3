#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "store/tables.h"

namespace wend {

// This process's lease in the store, after Gray and Cheriton. While the store has it, no other
// process can take a world that this one holds. The process trusts it for a little less long,
// counted from before it asked, so the two clocks need only run at about the same rate.
//
// A term is an unbroken stretch of that trust. A world that was this process's at some time in the
// present term therefore still is, which a query can see without asking the store.
class Lease {
 public:
  static constexpr std::chrono::milliseconds kSpan{2000};
  static constexpr uint64_t kNoTerm = 0;

  explicit Lease(Tables& tables) : tables_(tables) {}

  // No other process has had this name.
  const std::string& process() const { return process_; }

  // kNoTerm if the lease may have run out. Thread-safe.
  uint64_t term() const;

  // These two are for one thread at a time.
  absl::Status Renew();
  absl::Status End();

 private:
  using Clock = std::chrono::steady_clock;

  Tables& tables_;
  const std::string process_ = NewStoreId();
  std::atomic<uint64_t> term_ = kNoTerm;
  std::atomic<Clock::time_point> trusted_until_ = Clock::time_point::min();
};

}  // namespace wend
