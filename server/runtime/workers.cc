#include "runtime/workers.h"

#include <utility>

#include "runtime/seated_job.h"

namespace wend {

Admission::Verdict Workers::Submit(Lane lane, std::stop_token cancelled,
                                   std::function<void(Job&)> call, size_t request_bytes) {
  const bool small = request_bytes <= kSmallRequestBytes;
  const size_t bytes = small ? 0 : request_bytes;
  lane = 2 * lane + (small ? 1 : 0);
  const Admission::Verdict verdict = admission_.Admit(lane, bytes, Admission::Clock::now());
  if (verdict != Admission::Verdict::kAdmitted) return verdict;
  seats_.Start(
      lane, small,
      [this, lane, small, bytes, cancelled = std::move(cancelled), call = std::move(call)] {
        RunSeated(seats_, lane, small, cancelled, call);
        admission_.Dismiss(lane, bytes, Admission::Clock::now());
      });
  return verdict;
}

}  // namespace wend
