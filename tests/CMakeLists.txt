find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_subdirectory(formats)
add_subdirectory(runtime)

if(WEND_SERVICE)
  add_subdirectory(client)
  add_subdirectory(e2e)
  add_subdirectory(store)
endif()
