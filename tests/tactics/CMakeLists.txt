wend_test(tactics SOURCES assignment_test.cc formation_test.cc USES wend::formats wend::tactics)
