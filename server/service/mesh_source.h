#pragma once

#include <memory>

#include "absl/status/statusor.h"
#include "formats/load_options.h"
#include "wend/v1/world.pb.h"
#include "worlds/world.h"

namespace wend {

// Sets the options that concern meshes.
void ReadMeshOptions(const v1::CreateWorldRequest& request, LoadOptions& options);

absl::StatusOr<std::shared_ptr<const World>> BuildMesh(const v1::Triangles& triangles,
                                                       const LoadOptions& options);

}  // namespace wend
