#pragma once

#include <memory>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "store/logs.h"
#include "store/stored.pb.h"

namespace wend {

// Is shown edits latest first, and says whether each still makes a difference to the world.
using EditFilter = absl::FunctionRef<bool(const stored::Edit&)>;

// Whether a log that holds `bytes` is worth compacting: it has doubled since it was made, so that
// the work is a constant share of that of writing, or it is the end of a long line of copies.
bool IsOvergrown(const stored::Log& header, size_t bytes);

// Drafts a log that gives the same world as the one at `end`, with its last kRememberedRequests
// requests. Of the edits it has only the latest of each key, none for a thing that was added and
// then removed, and none that `matters` refuses. The end of a long line of copies takes in its
// ancestors' edits too, and so lets them go.
absl::StatusOr<std::unique_ptr<Logs::Draft>> DraftCompacted(Logs& logs, const stored::Mark& end,
                                                            EditFilter matters);

}  // namespace wend
