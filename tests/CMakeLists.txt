find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_subdirectory(formats)
add_subdirectory(runtime)
