find_package(hwy CONFIG REQUIRED)

wend_library(worlds
  SOURCES areas.cc corner_graph.cc corner_patches.cc mover.cc optics.cc picture.cc places.cc slot_layout.cc space.cc world.cc
  USES wend::geometry wend::search absl::flat_hash_map absl::flat_hash_set absl::function_ref absl::strings)
target_link_libraries(wend_worlds PRIVATE hwy::hwy)
# Highway includes these files again for each instruction set.
set_property(SOURCE grid/block_costs.cc grid/step_turns.cc PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(grid)
add_subdirectory(graph)
add_subdirectory(mesh)
