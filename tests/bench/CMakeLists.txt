find_package(benchmark CONFIG REQUIRED)
find_package(Boost CONFIG REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_TILE_CACHE_LIBRARY DetourTileCache REQUIRED)

# One program of every file here. `./dev bench` builds and runs it.
file(GLOB sources CONFIGURE_DEPENDS *.cc)
add_executable(wend_bench EXCLUDE_FROM_ALL ${sources})
target_link_libraries(wend_bench PRIVATE
  wend::engine wend::formats wend_harness benchmark::benchmark_main Boost::headers
  ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY} ${DETOUR_TILE_CACHE_LIBRARY} ${RECAST_LIBRARY})
add_dependencies(wend_bench wend-server)

add_executable(survey_client EXCLUDE_FROM_ALL survey/client.cc)
target_link_libraries(survey_client PRIVATE wend::client)
