wend_test(geometry SOURCES angle_test.cc zone_test.cc USES wend::geometry)
