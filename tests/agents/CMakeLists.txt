wend_test(agents
  SOURCES
    chases_test.cc crowds_test.cc following_test.cc graphs_test.cc groups_test.cc meshes_test.cc
    sieve_test.cc slots_test.cc states_test.cc
  USES wend::agents wend::formats hwy::hwy)
