find_package(hwy CONFIG REQUIRED)

wend_library(tactics
  SOURCES
    assignment.cc formation.cc ground_samples.cc matching.cc muster.cc relax.cc shapes.cc
    slot_choice.cc slot_fitting.cc vacancies.cc
    area_queries.cc area_search.cc best_place.cc bookings.cc grid_flood.cc hearing.cc
    network_flood.cc reservation.cc sight.cc slot_finder.cc slot_review.cc
    probes.cc
  USES wend::routing absl::flat_hash_map absl::inlined_vector hwy::hwy)
# Highway includes this file again for each instruction set.
set_property(SOURCE relax.cc PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
