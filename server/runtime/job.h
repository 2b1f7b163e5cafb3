#pragma once

#include <cstddef>

#include "absl/functional/function_ref.h"

namespace wend {

// One call's claim on the workers. This base class runs everything on the calling thread and is
// never cancelled, which suits a program that links the engine. Thread-safe.
class Job {
 public:
  virtual ~Job() = default;

  // Calls `work` on ranges that together cover [0, count) once, perhaps on several threads at a
  // time, and returns when all have ended. Returns false if cancellation left some out.
  virtual bool ForEach(size_t count, absl::FunctionRef<void(size_t begin, size_t end)> work) {
    if (count > 0) work(0, count);
    return true;
  }

  // Gives waiting callers a turn, and returns whether the result is still wanted. It is cheap: long
  // loops call it every few tens of microseconds. Hold no lock across it.
  virtual bool Continue() { return true; }

  // Calls `work`, which may block or run long without calling Continue, while others use the
  // worker.
  virtual void Aside(absl::FunctionRef<void()> work) { work(); }

  // The same claim, for work that must finish once it has begun.
  virtual Job& Uncancellable() { return *this; }
};

}  // namespace wend
