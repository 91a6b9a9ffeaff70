# In the order in which reports show them. Each is a function in ops/.
set(ops copy axpy max_element cast mod2 fill scale add triad dot permute h2d d2h duplex launch sleep)
list(TRANSFORM ops REPLACE ".+" "const Op& \\0()" OUTPUT_VARIABLE declarations)
list(TRANSFORM ops REPLACE ".+" "&ops::\\0()" OUTPUT_VARIABLE addresses)
string(APPEND declarations ";")
list(JOIN addresses ", " addresses)
configure_file(ops/all.cpp.in all_ops.cpp @ONLY)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
file(GLOB element_loops CONFIGURE_DEPENDS ops/*.cpp verify/pattern.cpp)
list(REMOVE_ITEM sources ${element_loops})
# A target of their own, because a precompiled header serves one level of optimisation.
add_library(gpubench_loops OBJECT ${element_loops})
target_compile_options(gpubench_loops PRIVATE $<$<CONFIG:Release>:-O3>)

add_library(gpubench_core STATIC ${sources} ${CMAKE_CURRENT_BINARY_DIR}/all_ops.cpp
                                 $<TARGET_OBJECTS:gpubench_loops>)
gpubench_embed(gpubench_core report_asset report/page.css)
foreach(target gpubench_core gpubench_loops)
  target_link_libraries(${target} PUBLIC Boost::headers fmt::fmt spdlog::spdlog OpenMP::OpenMP_CXX
                                         nlohmann_json::nlohmann_json ${CMAKE_DL_LIBS})
  target_precompile_headers(${target} PRIVATE ${common_headers})
  # A reference rounds each operation as it is written.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
endforeach()
