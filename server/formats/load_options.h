#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "formats/meshes/bake_options.h"
#include "geometry/point.h"
#include "worlds/areas.h"
#include "worlds/grid/grid_map.h"
#include "worlds/up_axis.h"

namespace wend {

struct MeshFace;

// How to turn files into a world. Each reader takes what concerns its kind of world.
struct LoadOptions {
  // Defined before the file's own, so that one of the same name sets that area's cost.
  std::vector<Area> areas;

  // Grids.
  double cell_size = 1;  // In world units.
  Point origin;          // Where cell (0, 0) has its least corner.
  StepRules step_rules;
  int64_t max_cells = int64_t{16384} * 16384;  // Also bounds the columns of voxels in a bake.

  // Editors' files.
  std::vector<std::string> walls;   // What marks walls, by name. Empty: what usually does.
  std::vector<std::string> levels;  // Of an LDtk project. Empty: all that lie beside its first.
  bool in_pixels = false;           // `cell_size` is that of a pixel, not of a tile.
  size_t max_unpacked_bytes = size_t{1088} << 20;

  // Meshes.
  bool is_navmesh = false;  // The faces are the walkable surface already.
  double seam_height = 0;   // With it, edges that are this far apart in height join too.
  UpAxis up_axis = UpAxis::kY;
  BakeOptions bake;
  size_t max_polygons = 2'000'000;
  // If set, a bake leaves its faces here. If it finds some here already, it takes those instead.
  std::vector<MeshFace>* baked = nullptr;
  // Told what share of a bake is done, every few milliseconds. Returns whether to go on.
  std::function<bool(double)> progress = [](double /*done*/) { return true; };

  // Takes each sentence in which a reader tells the user what it made of the files.
  std::function<void(const std::string&)> note = [](const std::string& /*sentence*/) {};
};

}  // namespace wend
