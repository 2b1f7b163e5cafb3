# What `cmake --install` and `cpack` ship: the programs, the libraries and the protos.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Installs the libraries wend::NAME, whose headers are to be found under `headers`.
function(wend_install headers)
  foreach(name IN LISTS ARGN)
    set_target_properties(wend_${name} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(wend_${name} INTERFACE cxx_std_23)
    install(TARGETS wend_${name} EXPORT WendTargets INCLUDES DESTINATION ${headers})
  endforeach()
endfunction()

# Installs programs with the compiler's runtime, which is newer than Debian's.
function(wend_install_programs)
  set(private ${CMAKE_INSTALL_LIBDIR}/wend)
  # CMake would otherwise reserve room in the build tree's programs with empty entries, each of
  # which has them load libraries from the working directory.
  set_target_properties(${ARGN} PROPERTIES
    INSTALL_RPATH $ORIGIN/../${private} BUILD_WITH_INSTALL_RPATH ON)
  install(TARGETS ${ARGN} COMPONENT programs)
  foreach(name IN ITEMS libstdc++.so.6 libgcc_s.so.1)
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}
      OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    file(REAL_PATH ${library} library)
    install(FILES ${library} RENAME ${name} DESTINATION ${private} COMPONENT programs)
  endforeach()
endfunction()

# The engine's folders have plain names, such as geometry/, so they get a root of their own.
set(layers runtime geometry search worlds formats routing tactics agents engine)
wend_install(${CMAKE_INSTALL_INCLUDEDIR}/wend-engine ${layers})
list(TRANSFORM layers PREPEND server/)
install(DIRECTORY ${layers} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/wend-engine
  FILES_MATCHING PATTERN *.h)

if(WEND_SERVICE)
  wend_install_programs(wend-server wend)
  wend_install(${CMAKE_INSTALL_INCLUDEDIR} proto grpc client read_map)
  install(DIRECTORY client/cpp/wend ${PROJECT_BINARY_DIR}/proto/wend TYPE INCLUDE
    FILES_MATCHING PATTERN *.h)
  install(DIRECTORY proto/wend DESTINATION ${CMAKE_INSTALL_DATADIR}/wend/proto)
endif()
install(FILES CHANGELOG.md docs/licences.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/wend)

write_basic_package_version_file(WendConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT WendTargets NAMESPACE wend:: DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Wend)
install(FILES cmake/WendConfig.cmake ${PROJECT_BINARY_DIR}/WendConfigVersion.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/Wend)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Wend developers")
set(CPACK_PACKAGE_DESCRIPTION "The server, its command, and the client and engine as libraries.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Only a game that links the libraries needs these.
list(JOIN "libabsl-dev;libboost-dev;libgrpc++-dev;libhwy-dev;libpng-dev;libprotobuf-dev;\
libpugixml-dev;librecast-dev;libtinygltf-dev;libtinyobjloader-dev;libzstd-dev;nlohmann-json3-dev;\
protobuf-compiler-grpc;zlib1g-dev" ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
