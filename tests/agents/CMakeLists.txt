wend_test(agents
  SOURCES crowds_test.cc following_test.cc graphs_test.cc groups_test.cc meshes_test.cc states_test.cc
  USES wend::agents wend::formats)
