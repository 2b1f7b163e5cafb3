pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)
wend_library(http
  SOURCES connection.cc listener.cc origin.cc request.cc
  USES wend::runtime absl::statusor absl::strings OpenSSL::SSL PkgConfig::httplib)
