wend_test(runtime SOURCES machine_test.cc workers_test.cc USES wend::runtime)
