wend_library(worlds
  SOURCES
    areas.cc corner_graph.cc corner_patches.cc mover.cc optics.cc picture.cc places.cc
    slot_layout.cc space.cc walked_optics.cc world.cc
    graph/graph_edits.cc graph/graph_islands.cc graph/graph_map.cc graph/graph_optics.cc
    graph/graph_space.cc graph/graph_world.cc graph/room_sound.cc graph/rooms.cc graph/vertices.cc
    grid/corner_space.cc grid/footing.cc grid/grid_islands.cc grid/grid_map.cc grid/grid_optics.cc
    grid/grid_space.cc grid/grid_world.cc grid/raster.cc grid/rectangles.cc grid/step_patches.cc
    grid/step_ties.cc grid/subgoal_space.cc grid/terrain_space.cc
    mesh/box_tree.cc mesh/carve.cc mesh/chunk.cc mesh/corridor.cc mesh/floorplan.cc mesh/floors.cc
    mesh/footprint.cc mesh/level_optics.cc mesh/margin.cc mesh/mesh_space.cc mesh/mesh_world.cc
    mesh/overlay.cc mesh/path_map.cc mesh/pen.cc mesh/polygon.cc mesh/portal_space.cc
    mesh/region_costs.cc mesh/relief.cc mesh/sight_space.cc mesh/skim.cc mesh/spots.cc
    mesh/surface.cc mesh/walk.cc mesh/walls.cc mesh/weld.cc
  SIMD_SOURCES grid/block_costs.cc grid/step_turns.cc
  USES
    wend::geometry wend::search absl::flat_hash_map absl::flat_hash_set absl::function_ref
    absl::node_hash_map absl::strings)
# GCC takes the spare room of an absl::InlinedVector, when it is moved, for values that are read.
target_compile_options(wend_worlds PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
