wend_library(geometry SOURCES zone.cc USES absl::inlined_vector absl::statusor)
