wend_library(worlds
  SOURCES areas.cc corner_graph.cc corner_patches.cc mover.cc optics.cc picture.cc places.cc slot_layout.cc space.cc world.cc
  USES wend::geometry wend::search absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::strings)
add_subdirectory(grid)
add_subdirectory(graph)
