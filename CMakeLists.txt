cmake_minimum_required(VERSION 4.4)
project(gpubench VERSION 0.1.0 DESCRIPTION "A verified compute benchmark for CUDA, OpenCL and CPUs"
        LANGUAGES CXX)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "gpubench needs GCC 16, and ${CMAKE_CXX_COMPILER} is "
                      "${CMAKE_CXX_COMPILER_VERSION}. Name another in CXX, and delete "
                      "${PROJECT_BINARY_DIR}.")
endif()

set(GPUBENCH_CUDA AUTO CACHE STRING "Build the CUDA back end: ON, OFF, or AUTO where nvcc is found")
set(GPUBENCH_OPENCL AUTO CACHE STRING "Build the OpenCL back end: ON, OFF, or AUTO where it is found")
option(GPUBENCH_TESTS "Build the tests" ON)
option(GPUBENCH_WERROR "Treat compiler warnings as errors" OFF)
option(GPUBENCH_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${GPUBENCH_WERROR})
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The loops that matter ask for -O3 themselves. The rest builds sooner without it.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG")

set(gpubench_warnings -Wall -Wextra -Wconversion)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${gpubench_warnings}>")
if(GPUBENCH_SANITIZE)
  set(sanitize -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${sanitize};-g1;-D_GLIBCXX_ASSERTIONS>")
  add_link_options(${sanitize})
else()
  # A node's C++ runtime is often older than the compiler's. This copy is private, so drivers that
  # are loaded into the process keep the node's own.
  add_link_options(-static-libstdc++ LINKER:--exclude-libs,libstdc++.a)
endif()
include_directories(${PROJECT_SOURCE_DIR})
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Embed)

find_package(Boost 1.74 CONFIG REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(spdlog REQUIRED)
if(GPUBENCH_CUDA STREQUAL AUTO)
  find_package(CUDAToolkit 12.0)
elseif(GPUBENCH_CUDA)
  find_package(CUDAToolkit 12.0 REQUIRED)
endif()
if(CUDAToolkit_FOUND)
  include(CudaLanguage)
endif()

# Most files spend a third of their time on these.
set(common_headers <algorithm> <chrono> <filesystem> <functional> <map> <memory> <optional> <span>
                   <string> <variant> <vector> <fmt/format.h>)
# Gives `target`, where it is built, the headers that `owner` precompiles.
function(gpubench_reuse_headers target owner)
  if(TARGET ${target} AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM ${owner})
  endif()
endfunction()

add_subdirectory(core)
add_subdirectory(backends)
add_subdirectory(apps/gpubench)
if(CUDAToolkit_FOUND)
  add_subdirectory(benchmarks)
endif()
include(Packaging)
if(GPUBENCH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
