if(NOT CMAKE_CXX_COMPILER_ID MATCHES Clang)
  message(FATAL_ERROR "GPUBENCH_FUZZ needs libFuzzer: build with Clang, as docs/fuzzing.md shows")
endif()

add_custom_target(fuzzers)

# A fuzzer compiles its own instrumented copy of the listed files of core, and nothing else.
function(gpubench_fuzzer name)
  list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/core/\\0.cpp" OUTPUT_VARIABLE sources)
  set(flags -g1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  add_executable(fuzz_${name} ${name}.cpp ${sources})
  target_compile_definitions(fuzz_${name} PRIVATE _GLIBCXX_ASSERTIONS)
  target_compile_options(fuzz_${name} PRIVATE ${flags})
  target_link_options(fuzz_${name} PRIVATE ${flags})
  target_link_libraries(fuzz_${name} PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
  add_dependencies(fuzzers fuzz_${name})
endfunction()

gpubench_fuzzer(sizes parse/list parse/quantity)
gpubench_fuzzer(durations parse/list parse/quantity)
gpubench_fuzzer(permutation bit_matrix parse/file parse/list parse/permutation)
gpubench_fuzzer(npy parse/npy_header)
gpubench_fuzzer(result parse/file report/json report/text)
