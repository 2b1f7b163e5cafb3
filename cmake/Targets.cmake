# How every target of the project is compiled.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "Wend needs GCC 16, and ${CMAKE_CXX_COMPILER} is "
    "${CMAKE_CXX_COMPILER_VERSION}. To change compilers, delete ${CMAKE_BINARY_DIR}.")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)  # There are none, and a file that is scanned joins no unity build.
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

# Fused multiply-adds stay off so that a repeatable world gives the same bytes on every processor.
add_compile_options(-Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
# Debian's Abseil includes <ciso646>, which libstdc++ answers with a #warning.
add_compile_options(-Wno-cpp)

find_package(Threads REQUIRED)
find_package(absl CONFIG REQUIRED)
find_package(hwy CONFIG REQUIRED)

# wend_library(NAME SOURCES ... [SIMD_SOURCES ...] [USES ...] [ROOT DIR]): a library, linked as
# wend::NAME. Highway includes each of SIMD_SOURCES again for each instruction set. Its includes
# start from DIR, by default server/.
function(wend_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ROOT" "SOURCES;SIMD_SOURCES;USES")
  if(NOT arg_ROOT)
    set(arg_ROOT ${PROJECT_SOURCE_DIR}/server)
  endif()
  add_library(wend_${name} STATIC ${arg_SOURCES} ${arg_SIMD_SOURCES})
  add_library(wend::${name} ALIAS wend_${name})
  target_include_directories(wend_${name} PUBLIC $<BUILD_INTERFACE:${arg_ROOT}>)
  target_link_libraries(wend_${name} PUBLIC ${arg_USES})
  if(arg_SIMD_SOURCES)
    target_link_libraries(wend_${name} PRIVATE hwy::hwy)
    set_property(SOURCE ${arg_SIMD_SOURCES} PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
  endif()
endfunction()

# wend_test(NAME SOURCES ... [USES ...]): a GoogleTest program, NAME_test, labelled NAME in CTest.
function(wend_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_executable(${name}_test ${arg_SOURCES})
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name}_test PRIVATE ${arg_USES} GTest::gmock_main)
  # Assertion macros are slow to optimise, and the time of a test is spent in the libraries.
  target_compile_options(${name}_test PRIVATE -O0)
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()
