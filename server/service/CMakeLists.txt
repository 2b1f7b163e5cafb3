find_package(gRPC CONFIG REQUIRED)
find_package(CLI11 CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(prometheus-cpp CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)

add_subdirectory(http)
add_subdirectory(json)

wend_library(service
  SOURCES
    access.cc address.cc agent_commands.cc agent_stage.cc area_calls.cc axes.cc description.cc
    directory.cc dispatcher.cc edits.cc flags.cc formations.cc graph_parts.cc ground.cc
    grpc_server.cc http_calls.cc http_server.cc layout.cc library_logs.cc local_files.cc log.cc
    memory_guard.cc mesh_source.cc methods.cc metrics.cc movers.cc path_columns.cc paths.cc
    place_calls.cc probe_calls.cc raw_service.cc search_graph.cc sense_calls.cc server.cc slots.cc
    sources.cc storeys.cc templates.cc tick_calls.cc tick_streams.cc upload_call.cc wire.cc
    world_calls.cc
    storage/archive.cc storage/holdings.cc storage/records.cc storage/replayer.cc storage/replica.cc
    storage/saved_agents.cc storage/store_journal.cc
  USES
    wend::engine wend::http wend::json wend::proto wend::store wend::viewer
    absl::str_format CLI11::CLI11 gRPC::grpc++ gRPC::grpc++_reflection nlohmann_json::nlohmann_json
    OpenSSL::Crypto prometheus-cpp::core spdlog::spdlog)
set_property(SOURCE flags.cc PROPERTY COMPILE_DEFINITIONS WEND_VERSION="${PROJECT_VERSION}")

# Reflection describes only the protos that are linked, so these go in whether used or not.
find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto PATH_SUFFIXES share/grpc-proto REQUIRED)
wend_generate(wend_health ROOT ${GRPC_PROTO_DIR} PROTOS grpc/health/v1/health.proto)
target_link_libraries(wend_health PUBLIC protobuf::libprotobuf)

add_executable(wend-server ../main.cc $<TARGET_OBJECTS:wend_health> $<TARGET_OBJECTS:wend_proto>)
target_link_libraries(wend-server PRIVATE absl::synchronization wend::service)
