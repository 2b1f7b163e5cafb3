target_sources(wend_worlds PRIVATE
  block_costs.cc step_turns.cc corner_space.cc footing.cc grid_islands.cc grid_map.cc grid_optics.cc grid_space.cc grid_world.cc raster.cc
  rectangles.cc step_patches.cc subgoal_space.cc terrain_space.cc)
