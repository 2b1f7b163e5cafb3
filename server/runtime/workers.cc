#include "runtime/workers.h"

#include <utility>

#include "runtime/seated_job.h"

namespace wend {

bool Workers::Submit(Lane lane, std::stop_token cancelled, std::function<void(Job&)> call) {
  if (!Admit(lane)) return false;
  seats_.Start(lane, [this, lane, cancelled = std::move(cancelled), call = std::move(call)] {
    RunSeated(seats_, lane, cancelled, call);
    Dismiss(lane);
  });
  return true;
}

size_t Workers::calls() const {
  const std::lock_guard lock(mutex_);
  return calls_;
}

bool Workers::Admit(Lane lane) {
  const std::lock_guard lock(mutex_);
  if (calls_ == most_calls_) return false;
  size_t& held = calls_by_lane_[lane];
  if (held >= most_calls_ - calls_) return false;
  ++held;
  ++calls_;
  return true;
}

void Workers::Dismiss(Lane lane) {
  const std::lock_guard lock(mutex_);
  --calls_;
  if (--calls_by_lane_[lane] == 0) calls_by_lane_.erase(lane);
}

}  // namespace wend
