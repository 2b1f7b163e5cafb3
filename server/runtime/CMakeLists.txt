wend_library(runtime
  SOURCES machine.cc seated_job.cc seats.cc thread_pool.cc workers.cc
  USES absl::flat_hash_map absl::function_ref Threads::Threads)
