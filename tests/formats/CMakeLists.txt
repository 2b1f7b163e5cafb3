wend_test(formats SOURCES grid_text_test.cc USES wend::formats)
