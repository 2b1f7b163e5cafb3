# A game's own project. .ci/try_packages copies it out of the checkout with the two examples.
cmake_minimum_required(VERSION 4.4)
project(Game LANGUAGES C CXX)

find_package(Wend 0.1 REQUIRED)

add_executable(path path.cc)
target_link_libraries(path PRIVATE wend::client wend::read_map)
add_executable(linked linked.cc)
target_link_libraries(linked PRIVATE wend::engine)
