# Each folder is a library that uses only those listed before it.
add_subdirectory(runtime)
add_subdirectory(geometry)
add_subdirectory(worlds)
add_subdirectory(formats)
