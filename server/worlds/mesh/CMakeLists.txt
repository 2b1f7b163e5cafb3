target_sources(wend_worlds PRIVATE
  carve.cc chunk.cc corridor.cc floorplan.cc floors.cc footprint.cc gate_space.cc level_optics.cc
  margin.cc mesh_space.cc mesh_world.cc overlay.cc path_map.cc pen.cc polygon.cc rect_tree.cc
  relief.cc sight_space.cc spots.cc surface.cc tariff.cc walk.cc walls.cc weld.cc)
# GCC takes the spare room of an absl::InlinedVector, when it is moved, for values that are read.
target_compile_options(wend_worlds PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
