# Makes a CTest test of every test_*.py and *.test.js under tests/, labelled with its folder.
set(WEND_PYTHON /usr/bin/python3 CACHE FILEPATH "The Python that has gRPC, NumPy and pytest")

add_test(NAME python_client COMMAND /usr/bin/python3 stubs.py
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/client/python)
add_test(NAME typescript_client COMMAND npm run build --workspaces
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
set_tests_properties(python_client typescript_client PROPERTIES FIXTURES_SETUP clients)

function(wend_script_tests pattern)
  file(GLOB_RECURSE scripts CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests ${pattern})
  foreach(script IN LISTS scripts)
    cmake_path(GET script PARENT_PATH folder)
    add_test(NAME ${script} COMMAND ${ARGN} tests/${script} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${script} PROPERTIES
      ENVIRONMENT WEND_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}
      FIXTURES_REQUIRED clients LABELS "${folder};scripts" TIMEOUT 600)
  endforeach()
endfunction()

wend_script_tests(test_*.py ${WEND_PYTHON} -m pytest -q -rs)
wend_script_tests(*.test.js node --test)
