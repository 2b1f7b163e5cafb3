wend_test(runtime SOURCES admission_test.cc machine_test.cc workers_test.cc USES wend::runtime)
