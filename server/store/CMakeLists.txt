find_package(SQLite3 3.35 REQUIRED)

wend_library(store
  SOURCES database.cc layers.cc schema.cc store.cc
  USES wend::engine SQLite::SQLite3)
