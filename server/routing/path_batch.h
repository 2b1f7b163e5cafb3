#pragma once

#include <cstddef>

#include "absl/status/status.h"
#include "routing/navigator.h"
#include "routing/path.h"
#include "runtime/job.h"
#include "worlds/mover.h"

namespace wend {

// A list of queries and the place for their answers. Workers read and write it where it lies, so a
// batch is never copied. Several threads call it at once, each with other items.
class PathBatch {
 public:
  virtual ~PathBatch() = default;

  virtual size_t size() const = 0;

  // Sets every field of `query`, which holds an earlier item. An error makes the item kInvalid.
  // May be called more than once for an item.
  virtual absl::Status Read(size_t item, PathQuery& query) const = 0;

  // Called once an item, in any order. `path` lasts only for the call.
  virtual void Write(size_t item, const PathQuery& query, const Path& path) = 0;
};

// Answers every item of `batch`, for `mover` unless the item has its own, and counts the outcomes.
// Items with one goal share their work. Returns false if `job` was cancelled first.
bool FindPaths(const Navigator& navigator, PathKind kind, const Mover& mover, PathBatch& batch,
               Job& job);

}  // namespace wend
