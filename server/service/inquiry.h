#pragma once

#include <atomic>
#include <cstddef>

#include "absl/status/status.h"
#include "engine/snapshot.h"
#include "google/protobuf/repeated_ptr_field.h"
#include "runtime/job.h"
#include "service/axes.h"
#include "service/backend.h"
#include "service/movers.h"

namespace wend {

template <typename Message>
using Repeated = google::protobuf::RepeatedPtrField<Message>;

// What one call's queries, of every kind, are answered with.
struct Inquiry {
  Backend& backend;
  const Snapshot& snapshot;
  const MoverReader& movers;
  Job& job;
  const Axes axes{snapshot.world()};
  std::atomic<size_t> reply_bytes = 0;  // Of the large answers, so far.

  // Whether the reply has room for an answer of this size. Once it has not, the call will fail.
  // Answers too small to matter are not counted here, since threads would fight over the count.
  bool Fits(size_t bytes) {
    constexpr size_t kSmall = 1024;
    if (bytes > kSmall) reply_bytes.fetch_add(bytes, std::memory_order_relaxed);
    return !overflowed();
  }

  bool overflowed() const {
    return reply_bytes.load(std::memory_order_relaxed) > backend.engine.limits().max_reply_mb << 20;
  }

  // Adds `count` empty answers for workers to fill. Returns false if the call was cancelled.
  template <typename Answer>
  bool AddAnswers(int count, Repeated<Answer>& answers) {
    constexpr int kBetweenTurns = 4096;
    answers.Reserve(count);
    for (int i = 0; i < count; ++i) {
      if (i % kBetweenTurns == 0 && !job.Continue()) return false;
      answers.Add();
    }
    return true;
  }
};

}  // namespace wend
