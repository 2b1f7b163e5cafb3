# The oracle is brute force, so unlike the tests it is optimised.
add_library(mesh_fixtures STATIC mesh_fixture.cc mesh_oracle.cc random_mesh.cc)
target_include_directories(mesh_fixtures PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(mesh_fixtures PUBLIC wend::routing)

find_library(DETOUR_LIBRARY Detour REQUIRED)
wend_test(mesh
  SOURCES area_queries_test.cc detour_files_test.cc floors_test.cc level_files_test.cc
    random_mesh_test.cc rounding_test.cc
  USES mesh_fixtures wend::formats wend::tactics ${DETOUR_LIBRARY})
