#include "runtime/admission.h"

#include <cstdint>

namespace wend {

Admission::Verdict Admission::Admit(Lane lane, size_t bytes, Clock::time_point now) {
  const std::lock_guard lock(mutex_);
  const auto place = shares_.try_emplace(lane, Share{.last_end = now}).first;
  Share& share = place->second;
  const Verdict verdict = Judge(share, bytes);
  if (verdict == Verdict::kAdmitted) {
    ++calls_;
    ++share.calls;
    bytes_ += bytes;
    share.bytes += bytes;
  }
  if (share.calls == 0) shares_.erase(place);
  return verdict;
}

void Admission::Dismiss(Lane lane, size_t bytes, Clock::time_point now) {
  constexpr int kEndsAveraged = 32;
  const std::lock_guard lock(mutex_);
  const auto place = shares_.find(lane);
  Share& share = place->second;
  --calls_;
  --share.calls;
  bytes_ -= bytes;
  share.bytes -= bytes;
  share.pace += (now - share.last_end - share.pace) / kEndsAveraged;
  share.last_end = now;
  if (share.calls == 0) shares_.erase(place);
}

size_t Admission::calls() const {
  const std::lock_guard lock(mutex_);
  return calls_;
}

Admission::Verdict Admission::Judge(const Share& share, size_t bytes) const {
  if (calls_ + share.calls >= limits_.calls) return Verdict::kTooMany;
  if (bytes > 0 && bytes_ > 0 && (bytes_ + bytes) + (share.bytes + bytes) > limits_.bytes) {
    return Verdict::kTooLarge;
  }
  if (share.calls >= kBurst && share.pace * static_cast<int64_t>(share.calls) > limits_.wait) {
    return Verdict::kTooSlow;
  }
  return Verdict::kAdmitted;
}

}  // namespace wend
