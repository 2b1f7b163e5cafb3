wend_library(tactics
  SOURCES
    area_queries.cc area_search.cc arrival.cc assignment.cc best_place.cc bookings.cc formation.cc
    grid_flood.cc ground_samples.cc hearing.cc matching.cc network_flood.cc party.cc probes.cc
    random_point.cc reservation.cc shapes.cc sight.cc slot_choice.cc slot_finder.cc slot_fitting.cc
    slot_review.cc vacancies.cc venue_queue.cc
  SIMD_SOURCES relax.cc
  USES wend::routing absl::flat_hash_map absl::flat_hash_set absl::inlined_vector)
