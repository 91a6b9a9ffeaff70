# Asked at every build, and rewritten only when the answer changes.
add_custom_target(gpubench_version
  COMMAND ${CMAKE_COMMAND} -Dsource=${PROJECT_SOURCE_DIR} -Dversion=${PROJECT_VERSION}
          "-Dcompiler=${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" -Dconfig=$<CONFIG>
          -P ${CMAKE_CURRENT_SOURCE_DIR}/version.cmake
  BYPRODUCTS version.cpp COMMENT "Noting the commit" VERBATIM)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(gpubench ${sources} ${CMAKE_CURRENT_BINARY_DIR}/version.cpp)
target_link_libraries(gpubench PRIVATE gpubench_backends CLI11::CLI11)
gpubench_reuse_headers(gpubench gpubench_portable)
