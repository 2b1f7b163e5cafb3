find_package(Boost CONFIG REQUIRED)

wend_library(search
  SOURCES
    graph.cc hierarchy.cc hub_labels.cc hub_table.cc labels.cc landmarks.cc path_sample.cc
    path_tree.cc reachability.cc
  SIMD_SOURCES hub_sets.cc
  USES wend::geometry absl::flat_hash_map absl::flat_hash_set absl::function_ref)
target_link_libraries(wend_search PRIVATE Boost::headers)
