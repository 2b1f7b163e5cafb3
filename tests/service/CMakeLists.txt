wend_test(service
  SOURCES
    access_test.cc calls_test.cc grpc_test.cc limits_test.cc operations_test.cc restart_test.cc
    templates_test.cc tick_scripts_test.cc ../fuzz/tick_script.cc
  USES wend::grpc wend::service wend_harness)
add_dependencies(service_test wend-server)
target_sources(service_test PRIVATE $<TARGET_OBJECTS:wend_proto>)  # For the descriptor of the service.

wend_test(json SOURCES json_test.cc USES wend::json)
target_sources(json_test PRIVATE $<TARGET_OBJECTS:wend_proto>)
