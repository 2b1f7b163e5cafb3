wend_library(engine
  SOURCES engine.cc limits.cc live_world.cc visible_paint.cc
  USES wend::agents wend::formats wend::runtime wend::routing wend::tactics)
