#pragma once

#include "absl/status/statusor.h"
#include "formats/file.h"
#include "formats/load_options.h"
#include "worlds/mesh/mesh_map.h"

namespace wend {

// Whether `file` starts as a Detour set or tile does, and not as some other binary file.
bool IsDetourFile(const File& file);

// A set of Detour tiles as Recast's demo saves it (`MSET`), with 32-bit or 64-bit references, or a
// single tile as dtCreateNavMeshData makes it.
//
// Detour's areas 0 and 63 are `ground`, and area N is `area_N`. Where an area's polygons differ in
// flags, those without its commonest get a name that ends in `_flags_F`. A polygon with no flags
// passes no Detour filter, and is `wall`. An off-mesh link is `link_ID` after its user id, then
// `link_ID_2` and so on.
absl::StatusOr<MeshMap> ReadDetourSet(const File& file, const LoadOptions& options);

}  // namespace wend
