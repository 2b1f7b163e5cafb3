find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

add_subdirectory(engine)
add_subdirectory(formats)
add_subdirectory(runtime)
add_subdirectory(tactics)

if(WEND_SERVICE)
  add_subdirectory(client)
  add_subdirectory(e2e)
  add_subdirectory(service)
  add_subdirectory(store)
endif()
