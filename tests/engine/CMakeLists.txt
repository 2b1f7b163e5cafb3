wend_test(engine SOURCES engine_test.cc model_test.cc tick_test.cc USES wend::engine)
