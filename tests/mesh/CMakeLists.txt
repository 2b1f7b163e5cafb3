# The oracle is brute force, so unlike the tests it is optimised.
add_library(mesh_fixtures STATIC mesh_fixture.cc mesh_oracle.cc random_mesh.cc)
target_include_directories(mesh_fixtures PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(mesh_fixtures PUBLIC wend::routing)

wend_test(mesh SOURCES floors_test.cc random_mesh_test.cc USES mesh_fixtures wend::formats)
