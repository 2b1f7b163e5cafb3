#pragma once

#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "runtime/job.h"
#include "service/backend.h"
#include "wend/v1/world.pb.h"

// The handlers of the calls that manage worlds. service.proto says what each does.
namespace wend {

struct MeshFace;

absl::Status HandleCreateWorld(Backend& backend, const v1::CreateWorldRequest& request,
                               v1::CreateWorldResponse& response, Job& job);
absl::Status HandleGetWorld(Backend& backend, const v1::GetWorldRequest& request,
                            v1::GetWorldResponse& response, Job& job);
absl::Status HandleListWorlds(Backend& backend, const v1::ListWorldsRequest& request,
                              v1::ListWorldsResponse& response, Job& job);
absl::Status HandleDeleteWorld(Backend& backend, const v1::DeleteWorldRequest& request,
                               v1::DeleteWorldResponse& response, Job& job);

// CreateWorld, which tells `report` what share of a bake is done as it goes.
absl::Status CreateWorld(Backend& backend, const v1::CreateWorldRequest& request,
                         v1::CreateWorldResponse& response, Job& job,
                         absl::FunctionRef<void(double)> report);

// CreateWorld, for a read-only world. If there are `baked` faces, a level takes them and is not
// baked.
absl::Status CreateTemplate(Backend& backend, const v1::CreateWorldRequest& request,
                            std::vector<MeshFace> baked);

}  // namespace wend
