wend_test(geometry SOURCES zone_test.cc USES wend::geometry)
