cmake_minimum_required(VERSION 3.25)
project(Wend VERSION 0.1.0 DESCRIPTION "A pathfinding server for games" LANGUAGES C CXX)

option(WEND_SERVICE "Build the gRPC server and clients as well as the engine" ON)
option(WEND_TESTS "Build the tests" ON)
option(WEND_BENCHMARKS "With the tests, offer the target wend_bench" ON)

include(cmake/Targets.cmake)

if(WEND_SERVICE)
  add_subdirectory(proto)
endif()
add_subdirectory(server)
if(WEND_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
