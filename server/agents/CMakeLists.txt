wend_library(agents
  SOURCES
    avoidance.cc behaviour.cc chase.cc crowd.cc detours.cc itinerary.cc leeway.cc listeners.cc
    locomotion.cc lookout.cc march.cc mover_table.cc orders.cc place_watch.cc point_grid.cc
    saving.cc sliding.cc trades.cc traffic.cc traits.cc walker.cc
  SIMD_SOURCES sieve.cc
  USES wend::tactics absl::flat_hash_map absl::flat_hash_set absl::inlined_vector)
