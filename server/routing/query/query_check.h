#pragma once

#include "absl/status/status.h"
#include "routing/path.h"
#include "worlds/world.h"

namespace wend {

// The most goals that one query may name.
inline constexpr size_t kMostGoals = 10'000;

// INVALID_ARGUMENT with the cause if `query` is malformed, or names a goal that `world` lacks.
absl::Status CheckQuery(const PathQuery& query, const World& world);

// Whether `query` is sound, and asks for no more than the way from its start to its goal.
bool IsPointToPoint(const PathQuery& query);

}  // namespace wend
