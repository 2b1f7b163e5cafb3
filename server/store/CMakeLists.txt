find_package(PkgConfig REQUIRED)
find_package(SQLite3 3.35 REQUIRED)
pkg_check_modules(hiredis REQUIRED IMPORTED_TARGET hiredis)

wend_library(store
  SOURCES
    compaction.cc database.cc format_1.cc lease.cc logs.cc redis.cc redis_address.cc
    redis_tables.cc schema.cc sqlite_tables.cc store.cc tables.cc template_sources.cc
  USES wend::engine wend_stored absl::random_random PkgConfig::hiredis SQLite3::SQLite3)
