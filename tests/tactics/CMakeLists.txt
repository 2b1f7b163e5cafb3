wend_test(tactics SOURCES assignment_test.cc formation_test.cc USES wend::formats wend::tactics)
wend_test(senses SOURCES area_test.cc mesh_senses_test.cc places_test.cc sight_test.cc USES site wend::tactics)
