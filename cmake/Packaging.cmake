# `cmake --install`, and the .deb and the tarball that `cpack` makes.
include(GNUInstallDirs)

# The program prints both from its own options, so neither can fall behind.
add_custom_command(
  OUTPUT gpubench.1.gz gpubench.bash
  COMMAND gpubench man > gpubench.1
  COMMAND gzip -9nf gpubench.1
  COMMAND gpubench completion > gpubench.bash
  DEPENDS gpubench)
add_custom_target(manual ALL DEPENDS gpubench.1.gz gpubench.bash)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS gpubench RUNTIME_DEPENDENCY_SET libraries)
install(FILES ${PROJECT_BINARY_DIR}/gpubench.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_BINARY_DIR}/gpubench.bash RENAME gpubench
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN .clang-tidy EXCLUDE)

# Only the tarball takes these. The C and C++ runtimes stay the node's own, because its drivers are
# loaded into the same process and may need newer ones than ours.
install(RUNTIME_DEPENDENCY_SET libraries
        PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|dl|rt|pthread|gcc_s|stdc\\+\\+)\\.so"
        LIBRARY DESTINATION lib/gpubench COMPONENT libraries EXCLUDE_FROM_ALL)
# A search path that CMake rewrites on installing is padded with empty entries until then, and those
# would load libraries from the current directory.
set_target_properties(gpubench PROPERTIES INSTALL_RPATH $ORIGIN/../lib/gpubench
                      INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
# The older kind of search path, which some linkers default to, would bind drivers as well.
target_link_options(gpubench PRIVATE LINKER:--enable-new-dtags)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/PackageContents.cmake)
set(CPACK_PACKAGE_FILE_NAME gpubench-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "gpubench maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Measures memory-bound kernels, transfers and launch latency,
and checks every result on the host.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION utils)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "opencl-icd, libclblast1, libopenblas0")
include(CPack)
