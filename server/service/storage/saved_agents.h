#pragma once

#include "absl/status/statusor.h"
#include "engine/remains.h"
#include "store/stored.pb.h"

// Agents and recent requests as the store keeps them between two holders of a world.
namespace wend {

stored::Parting PartingOf(const Remains& remains);
absl::StatusOr<Remains> RemainsOf(const stored::Parting& parting);

}  // namespace wend
