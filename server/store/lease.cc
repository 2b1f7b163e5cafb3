#include "store/lease.h"

namespace wend {

uint64_t Lease::term() const {
  // In this order, a new deadline is never paired with the term before it.
  const Clock::time_point until = trusted_until_;
  return Clock::now() < until ? term_.load() : kNoTerm;
}

absl::Status Lease::Renew() {
  const Clock::time_point asked = Clock::now();
  const absl::StatusOr<bool> kept = tables_.Renew(process_, kSpan);
  if (!kept.ok()) return kept.status();
  if (!*kept || term() == kNoTerm) ++term_;
  trusted_until_ = asked + kSpan * 9 / 10;
  return absl::OkStatus();
}

absl::Status Lease::End() {
  trusted_until_ = Clock::time_point::min();
  return tables_.Renew(process_, std::chrono::milliseconds(1)).status();
}

}  // namespace wend
