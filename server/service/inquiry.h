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
#include "wend/v1/path.pb.h"

namespace wend {

template <typename Message>
using Repeated = google::protobuf::RepeatedPtrField<Message>;

// Makes `answer` that of a malformed item.
template <typename Answer>
void Refuse(const absl::Status& status, Answer& answer) {
  answer.set_error(std::string(status.message()));
  if constexpr (requires { answer.outcome(); }) answer.set_outcome(v1::OUTCOME_INVALID);
}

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

  // Has answer_one(query, answer) fill an answer for each query, unless they are there already to
  // be added to. What it returns is that item's error.
  template <typename Query, typename Answer, typename AnswerOne>
  void AnswerEach(const Repeated<Query>& queries, Repeated<Answer>& answers,
                  const AnswerOne& answer_one) {
    if (queries.empty() || !AddAnswers(queries.size() - answers.size(), answers)) return;
    job.ForEach(queries.size(), [&](size_t begin, size_t end) {
      for (int i = static_cast<int>(begin); i < static_cast<int>(end) && !overflowed(); ++i) {
        if (const absl::Status status = answer_one(queries[i], answers[i]); !status.ok())
          Refuse(status, answers[i]);
      }
    });
  }

  template <typename Item>
  absl::StatusOr<std::shared_ptr<const Router>> RouterFor(const Item& item, PathKind kind) const {
    const absl::StatusOr<Mover> mover = movers.For(item);
    return mover.ok() ? snapshot.navigator->RouterFor(*mover, kind) : mover.status();
  }
};

}  // namespace wend
