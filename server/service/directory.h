#pragma once

#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/engine.h"
#include "runtime/job.h"
#include "wend/v1/world.pb.h"

namespace wend {

// How calls come by worlds. This base class has them all in its engine, which says what each method
// does. A Replica fetches them from a store that it shares, so all but Find may block. Thread-safe.
class Directory {
 public:
  // Whether to wait for a world that another replica holds.
  enum class Patience { kWait, kNone };

  explicit Directory(Engine& engine) : engine_(engine) {}
  virtual ~Directory() = default;

  absl::StatusOr<std::shared_ptr<LiveWorld>> Find(const std::string& name, Job& job) {
    return Fetch(name, Patience::kWait, job);
  }
  virtual absl::StatusOr<std::shared_ptr<LiveWorld>> Fetch(const std::string& name,
                                                           Patience /*patience*/, Job& /*job*/) {
    return engine_.Find(name);
  }

  virtual absl::Status Check(const WorldPlan& plan) { return engine_.Check(plan); }
  virtual absl::StatusOr<std::shared_ptr<const Snapshot>> Create(const WorldPlan& plan) {
    return engine_.Create(plan);
  }
  virtual absl::Status Delete(const std::string& name) { return engine_.Delete(name); }

  virtual absl::StatusOr<std::vector<v1::World>> List(const std::string& prefix,
                                                      const std::string& after, size_t most,
                                                      Job& job);

 protected:
  Engine& engine() { return engine_; }

 private:
  Engine& engine_;
};

// UNAVAILABLE, marked so that a stream can tell that its client should try another replica.
absl::Status WrongReplica(const std::string& cause);
bool IsWrongReplica(const absl::Status& status);

}  // namespace wend
