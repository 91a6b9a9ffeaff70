# Chooses nvcc, its host compiler and the GPU generations, then enables CUDA.
# Needs find_package(CUDAToolkit).

# One generation keeps a developer's build quick. With PTX it also runs on later ones.
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE cards ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" cards "${cards}")
  string(REPLACE "." "" cards "${cards}")
  list(REMOVE_DUPLICATES cards)
  execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-arch OUTPUT_VARIABLE known)
  string(REGEX MATCHALL "[0-9]+" known "${known}")
  list(JOIN known "|" known)
  list(FILTER cards INCLUDE REGEX "^(${known})$")
  if(NOT cards)
    set(cards 90)
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${cards})
endif()
if(NOT CMAKE_CUDA_COMPILER)
  set(CMAKE_CUDA_COMPILER ${CUDAToolkit_NVCC_EXECUTABLE})
endif()

# nvcc refuses a host compiler that is newer than itself, so it may need another than the program's.
function(accepted_by_nvcc result compiler)
  execute_process(COMMAND ${CMAKE_CUDA_COMPILER} -ccbin ${compiler} -x cu -E /dev/null
                  RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
  if(refused)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(CMAKE_CUDA_HOST_COMPILER NAMES $ENV{CUDAHOSTCXX} g++ g++-15 g++-14 g++-13 g++-12
             VALIDATOR accepted_by_nvcc)
if(NOT CMAKE_CUDA_HOST_COMPILER)
  message(FATAL_ERROR "CUDA ${CUDAToolkit_VERSION} accepts no g++ that is here. Install an older one "
                      "beside yours and name it in CUDAHOSTCXX, or give -DGPUBENCH_CUDA=OFF.")
endif()

enable_language(CUDA)
# The newest that nvcc has. It binds the headers that .cu files include, too.
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_RUNTIME_LIBRARY None)
# The C++ runtime is that of the program's compiler, not the older one of nvcc's.
set(CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES "")
set(CMAKE_CUDA_IMPLICIT_LINK_LIBRARIES "")
