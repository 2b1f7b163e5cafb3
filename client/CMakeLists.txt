add_subdirectory(cpp)
add_subdirectory(cli)
add_subdirectory(examples)
add_subdirectory(demo)
