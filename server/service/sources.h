#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "engine/limits.h"
#include "wend/v1/world.pb.h"
#include "worlds/mesh/mesh_map.h"
#include "worlds/world.h"

namespace wend {

// INVALID_ARGUMENT unless the request has exactly one source, and only options that suit it.
absl::Status CheckSource(const v1::CreateWorldRequest& request);

// What goes in and out of a build besides the world. LoadOptions says what each is.
struct Building {
  std::function<bool(double)> progress = [](double /*done*/) { return true; };
  std::vector<MeshFace> baked;
  std::vector<std::string> notes;
};

// Builds the world of a request that is not for a copy. This can take long.
absl::StatusOr<std::shared_ptr<const World>> BuildWorld(const v1::CreateWorldRequest& request,
                                                        const Limits& limits, Building& building);

}  // namespace wend
