#pragma once

#include "routing/path.h"
#include "routing/router.h"
#include "runtime/job.h"

namespace wend {

// Makes `path` kStillClear, with its cost, and returns true, if the router's body can walk all of
// the query's held route, within its cost limit, and that ends at its goal.
bool IsStillClear(const Router& router, const PathQuery& query, double snap_distance, Job& job,
                  Path& path);

}  // namespace wend
