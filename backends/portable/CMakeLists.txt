# Each file in kernels/maps, kernels/reductions and kernels/modules is a module. OpenCL gets it as
# text. CUDA and the CPU back end compile it as the body of a class template.
set(portable_dir ${CMAKE_CURRENT_SOURCE_DIR} CACHE INTERNAL "")
file(GLOB module_files CONFIGURE_DEPENDS kernels/*/*.h)
set(module_files ${module_files} CACHE INTERNAL "")
# Every op's kernel has the same parameters, used or not, and bits are read through unions.
set(module_options -Wno-unused-parameter -fno-strict-aliasing CACHE INTERNAL "")

# Sets `module`, `skeleton`, `source` and `template` for a module's file.
macro(read_module file)
  get_filename_component(module ${file} NAME_WE)
  get_filename_component(skeleton ${file} DIRECTORY)
  get_filename_component(skeleton ${skeleton} NAME)
  set(kernels ${portable_dir}/kernels)
  set(parts ${kernels}/common.h ${file})
  if(skeleton STREQUAL maps)
    list(APPEND parts ${kernels}/map.h)
  elseif(skeleton STREQUAL reductions)
    set(parts ${kernels}/common.h ${kernels}/partial.h ${file} ${kernels}/reduce.h)
  endif()
  set(source "")
  set(template "template <class In, class Out>\nstruct ${module}_module {\nGPUBENCH_DIALECT\n")
  foreach(part IN LISTS parts)
    file(READ ${part} text)
    string(APPEND source "${text}")
    file(RELATIVE_PATH include ${PROJECT_SOURCE_DIR} ${part})
    string(APPEND template "#include \"${include}\"\n")
  endforeach()
  string(APPEND template "};\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${parts})
endmacro()

# Adds one source a module to `target`, with the entry points whose keyword matches `keywords`.
function(gpubench_compile_modules target backend extension keywords options)
  # Headers take longer than most modules, so several are compiled together.
  add_library(${target}_modules OBJECT)
  set_target_properties(${target}_modules PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 7)
  target_compile_options(${target}_modules PRIVATE "${options}")
  target_link_libraries(${target}_modules PRIVATE gpubench_portable)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_modules>)
  foreach(file IN LISTS module_files)
    read_module(${file})
    string(REGEX MATCHALL "\n(${keywords}) [a-z0-9_]+" entries "${source}")
    list(TRANSFORM entries REPLACE ".* " "")
    list(REMOVE_DUPLICATES entries)
    set(entry_lookups "")
    foreach(entry IN LISTS entries)
      string(APPEND entry_lookups
             "    if (name.entry == \"${entry}\") return entry_for<&Typed::${entry}>();\n")
    endforeach()
    set(output ${CMAKE_CURRENT_BINARY_DIR}/${module}_module.${extension})
    configure_file(${portable_dir}/module.in ${output} @ONLY)
    target_sources(${target}_modules PRIVATE ${output})
    string(APPEND declarations "${backend}::Entry ${backend}_${module}(const KernelName&);\n")
    string(APPEND module_lookups
           "  if (name.module == \"${module}\") return dialect::${backend}_${module}(name);\n")
  endforeach()
  configure_file(${portable_dir}/entries.cpp.in entries.cpp @ONLY)
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/entries.cpp)
endfunction()

foreach(file IN LISTS module_files)
  read_module(${file})
  string(APPEND module_infos
         "\nModuleInfo{\"${module}\", Skeleton::${skeleton}, R\"kernel(${source})kernel\"},")
  if(skeleton STREQUAL reductions)
    string(APPEND reduction_templates "${template}")
    string(APPEND fold_lookups
           "  if (module == \"${module}\") return dialect::fold_of<dialect::${module}_module>(type);\n")
  endif()
endforeach()
configure_file(modules.cpp.in modules.cpp @ONLY)
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/modules.cpp
                            PROPERTIES COMPILE_OPTIONS "${module_options};$<$<CONFIG:Release>:-O2>"
                                       SKIP_PRECOMPILE_HEADERS ON)
# It includes its kernel, for the layout of the plan.
set_source_files_properties(permute.cpp PROPERTIES COMPILE_OPTIONS -Wno-unused-parameter)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(gpubench_portable STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/modules.cpp)
target_link_libraries(gpubench_portable PUBLIC gpubench_core)
target_precompile_headers(gpubench_portable PRIVATE ${common_headers})
