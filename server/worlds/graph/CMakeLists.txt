target_sources(wend_worlds PRIVATE
  graph_edits.cc graph_islands.cc graph_map.cc graph_optics.cc graph_space.cc graph_world.cc room_sound.cc rooms.cc vertices.cc)
