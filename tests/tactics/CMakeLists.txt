wend_test(tactics SOURCES assignment_test.cc USES wend::tactics)
