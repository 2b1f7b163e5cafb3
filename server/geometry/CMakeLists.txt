wend_library(geometry SOURCES spatial_order.cc zone.cc
  USES absl::inlined_vector absl::statusor absl::strings)
