wend_library(runtime
  SOURCES admission.cc machine.cc rotation.cc seated_job.cc seats.cc thread_pool.cc workers.cc
  USES absl::flat_hash_map absl::function_ref absl::strings Threads::Threads)
