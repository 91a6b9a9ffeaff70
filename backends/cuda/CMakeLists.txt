file(GLOB sources CONFIGURE_DEPENDS *.cpp *.cu)
add_library(gpubench_cuda STATIC ${sources})
target_link_libraries(gpubench_cuda PUBLIC gpubench_nvidia CUDA::cudart_static)
gpubench_reuse_headers(gpubench_cuda gpubench_portable)
list(JOIN gpubench_warnings "," host_warnings)
set(nvcc_options -Xcompiler=${host_warnings} -Xcompiler=-O1 --expt-relaxed-constexpr)
target_compile_options(gpubench_cuda PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_options}>")
target_compile_definitions(gpubench_cuda PRIVATE NVTX_DISABLE)
gpubench_embed(gpubench_cuda nvrtc_header headers/standard.h)

list(JOIN module_options "," host_options)
# Warnings 177 and 186 are for unused members, and comparisons that only some types need.
gpubench_compile_modules(gpubench_cuda cuda cu "KERNEL|DEVICE_KERNEL"
                         "${nvcc_options};-Xcompiler=${host_options};--diag-suppress=177,186")
