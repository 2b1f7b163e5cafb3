# find_package(Wend [COMPONENTS client engine]). With no component it gives both.
#   client: wend::client, wend::proto and wend::grpc
#   engine: wend::engine and its layers
# wend::read_map needs both.
include(CMakeFindDependencyMacro)

if(NOT Wend_FIND_COMPONENTS)
  set(Wend_FIND_COMPONENTS client engine)
endif()

find_dependency(Threads)
find_dependency(absl CONFIG)
foreach(wend_component IN LISTS Wend_FIND_COMPONENTS)
  if(wend_component STREQUAL "client")
    find_package(Protobuf CONFIG QUIET)
    if(NOT Protobuf_FOUND)
      find_dependency(Protobuf MODULE)
    endif()
    find_dependency(gRPC CONFIG)
  elseif(wend_component STREQUAL "engine")
    find_dependency(Boost CONFIG)
    find_dependency(hwy CONFIG)
    find_dependency(nlohmann_json CONFIG)
    find_dependency(PNG)
    find_dependency(pugixml CONFIG)
    find_dependency(TinyGLTF CONFIG)
    find_dependency(tinyobjloader CONFIG)
    find_dependency(ZLIB)
    find_dependency(zstd CONFIG)
  else()
    set(Wend_FOUND FALSE)
    set(Wend_NOT_FOUND_MESSAGE "There is no component ${wend_component}: ask for client or engine.")
    return()
  endif()
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/WendTargets.cmake)
