wend_test(client SOURCES client_test.cc USES wend::client wend::grpc)
