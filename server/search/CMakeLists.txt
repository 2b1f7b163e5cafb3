find_package(Boost CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)

wend_library(search
  SOURCES graph.cc hierarchy.cc hub_labels.cc hub_sets.cc hub_table.cc labels.cc landmarks.cc
          path_sample.cc path_tree.cc reachability.cc
  USES wend::geometry absl::flat_hash_map absl::flat_hash_set absl::function_ref)
target_link_libraries(wend_search PRIVATE Boost::headers hwy::hwy)
# Highway includes this file again for each instruction set.
set_property(SOURCE hub_sets.cc PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
