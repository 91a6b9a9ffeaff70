file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gpubench_cpu STATIC ${sources})
target_link_libraries(gpubench_cpu PUBLIC gpubench_portable)
gpubench_reuse_headers(gpubench_cpu gpubench_portable)
set_source_files_properties(std.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>
                                               SKIP_PRECOMPILE_HEADERS ON)

# A short copy is quicker inline than as a call, and a pack stays in registers only when unrolled.
set(vectorise -O2 -ftree-vectorize -fno-builtin-memcpy
              "$<$<CXX_COMPILER_ID:GNU>:-fno-tree-loop-distribute-patterns;-fpeel-loops>")
gpubench_compile_modules(gpubench_cpu cpu cpp KERNEL
                         "${module_options};$<$<CONFIG:Release>:${vectorise}>")
