# wend::proto is the API's messages, and wend::grpc its stubs. Include "wend/v1/NAME.pb.h".
find_package(Protobuf CONFIG QUIET)
if(NOT Protobuf_FOUND)
  find_package(Protobuf MODULE REQUIRED)
endif()
find_package(gRPC CONFIG REQUIRED)

# wend_generate(TARGET [GRPC] ROOT DIR PROTOS ...): a library of the C++ for protos under DIR.
function(wend_generate target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "GRPC" "ROOT" "PROTOS")
  set(out ${PROJECT_BINARY_DIR}/proto)
  set(suffix pb)
  set(flags --cpp_out=${out})
  if(arg_GRPC)
    set(suffix grpc.pb)
    set(flags --grpc_out=${out} --plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>)
  endif()
  add_library(${target} STATIC)
  foreach(proto IN LISTS arg_PROTOS)
    string(REGEX REPLACE "proto$" "${suffix}" stem ${out}/${proto})
    add_custom_command(
      OUTPUT ${stem}.cc ${stem}.h
      COMMAND protobuf::protoc -I${arg_ROOT} ${flags} ${proto}
      DEPENDS ${arg_ROOT}/${proto})
    target_sources(${target} PRIVATE ${stem}.cc)
  endforeach()
  target_include_directories(${target} SYSTEM PUBLIC $<BUILD_INTERFACE:${out}>)
  # Generated files repeat each other's static names.
  set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
endfunction()

file(GLOB protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} wend/v1/*.proto)
wend_generate(wend_proto ROOT ${CMAKE_CURRENT_SOURCE_DIR} PROTOS ${protos})
target_link_libraries(wend_proto PUBLIC protobuf::libprotobuf)
# Each generated file would otherwise spend most of its time on these.
target_precompile_headers(wend_proto PRIVATE
  <google/protobuf/generated_message_reflection.h> <google/protobuf/message.h>
  <google/protobuf/wire_format.h>)
add_library(wend::proto ALIAS wend_proto)

wend_generate(wend_grpc GRPC ROOT ${CMAKE_CURRENT_SOURCE_DIR} PROTOS wend/v1/service.proto)
target_link_libraries(wend_grpc PUBLIC wend::proto gRPC::grpc++)
add_library(wend::grpc ALIAS wend_grpc)

# The store's own rows, which are no part of the API.
wend_generate(wend_stored ROOT ${PROJECT_SOURCE_DIR}/server PROTOS store/stored.proto)
target_link_libraries(wend_stored PUBLIC wend::proto)
