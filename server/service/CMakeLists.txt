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
    access.cc address.cc agent_commands.cc agent_stage.cc
    axes.cc dispatcher.cc edits.cc flags.cc formations.cc grpc_server.cc
    ground.cc http_server.cc local_files.cc log.cc memory_guard.cc methods.cc metrics.cc movers.cc paths.cc
    server.cc sources.cc templates.cc tick_calls.cc
    tick_streams.cc wire.cc world_calls.cc
    area_calls.cc graph_parts.cc place_calls.cc sense_calls.cc slots.cc
    library_logs.cc mesh_source.cc path_columns.cc probe_calls.cc upload_call.cc
    http_calls.cc layout.cc search_graph.cc storeys.cc
    description.cc directory.cc storage/archive.cc storage/holdings.cc storage/records.cc
    storage/replayer.cc storage/replica.cc storage/saved_agents.cc storage/store_journal.cc
  USES
    wend::http wend::json wend::viewer absl::str_format
    wend::engine wend::proto wend::store gRPC::grpc++ gRPC::grpc++_reflection CLI11::CLI11
    nlohmann_json::nlohmann_json OpenSSL::Crypto prometheus-cpp::core
    spdlog::spdlog)
set_property(SOURCE flags.cc PROPERTY COMPILE_DEFINITIONS WEND_VERSION="${PROJECT_VERSION}")

# Reflection describes only the protos that are linked, so these go in whether used or not.
find_path(GRPC_PROTO_DIR grpc/health/v1/health.proto PATH_SUFFIXES share/grpc-proto REQUIRED)
wend_generate(wend_health ROOT ${GRPC_PROTO_DIR} PROTOS grpc/health/v1/health.proto)
target_link_libraries(wend_health PUBLIC protobuf::libprotobuf)

add_executable(wend-server ../main.cc $<TARGET_OBJECTS:wend_health> $<TARGET_OBJECTS:wend_proto>)
target_link_libraries(wend-server PRIVATE absl::synchronization wend::service)
