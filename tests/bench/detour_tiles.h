#pragma once

#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourTileCache.h>
#include <recastnavigation/DetourTileCacheBuilder.h>

#include <array>
#include <span>

#include "tests/bench/levels.h"

// Baking for Detour, with its demo's settings. It shares no code with Wend's own bake.
namespace wend::bench {

inline std::array<float, 3> ToDetour(Point p) {
  return {static_cast<float>(p.x), static_cast<float>(p.z), static_cast<float>(p.y)};
}

void BakeDetourMesh(const HillTown& level, std::span<const Box> marshes, dtNavMesh& mesh);

// A tile cache that keeps its layers uncompressed, which is its quickest.
class DetourCache : dtTileCacheCompressor, dtTileCacheMeshProcess {
 public:
  // Bakes `mesh` too.
  DetourCache(const HillTown& level, dtNavMesh& mesh);

  dtTileCache& tiles() { return tiles_; }

 private:
  int maxCompressedSize(int size) override { return size; }
  dtStatus compress(const unsigned char* from, int size, unsigned char* to, int room,
                    int* used) override;
  dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room,
                      int* used) override {
    return compress(from, size, to, room, used);
  }
  void process(dtNavMeshCreateParams* params, unsigned char* areas, unsigned short* flags) override;

  dtTileCacheAlloc allocator_;
  dtTileCache tiles_;
};

}  // namespace wend::bench
