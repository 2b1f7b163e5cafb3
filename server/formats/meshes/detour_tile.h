#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "worlds/mesh/mesh_map.h"

namespace wend {

// What Detour knows of a polygon besides its shape.
struct DetourTags {
  uint8_t area;
  uint16_t flags;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads a defaulted comparison.
  friend auto operator<=>(const DetourTags&, const DetourTags&) = default;
};

// Detour tiles as read so far, with z up. Faces and links have no area yet, and links no id.
struct DetourTiles {
  struct Connection {
    Link link;
    DetourTags tags;
    uint32_t user_id;
  };

  std::vector<MeshFace> faces;
  std::vector<DetourTags> tags;  // One for each face.
  std::vector<Connection> connections;
  double agent_radius = 0;
  double agent_height = 0;
  double step_height = 0;
};

// Whether `bytes` start as a tile does.
bool IsDetourTile(std::string_view bytes);

// Adds one tile, with references of either width. INVALID_ARGUMENT if it is malformed.
absl::Status AddDetourTile(std::string_view bytes, DetourTiles& tiles);

}  // namespace wend
