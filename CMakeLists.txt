cmake_minimum_required(VERSION 3.22)
project(Parley VERSION 0.1.0 LANGUAGES C CXX)

option(PARLEY_WERROR "Treat compiler warnings as errors" OFF)
option(PARLEY_UNITY "Compile the files of each folder as one" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/Dependencies.cmake)
include(cmake/Embed.cmake)
include(cmake/Layers.cmake)
include(cmake/Sanitizers.cmake)

add_subdirectory(grammar)

parley_layer(ir SOURCES ir USES parley_llvm)
parley_layer(passes SOURCES passes USES parley_ir parley_cadical)
parley_layer(backend SOURCES backend USES parley_passes)
parley_layer(frontend
             SOURCES frontend/syntax frontend/elaborate frontend/library frontend/import
                     frontend/format
             USES parley_ir parley_grammar parley_cmark)
parley_layer(driver SOURCES frontend/driver frontend/lsp
             USES parley_frontend parley_backend CLI11::CLI11)
target_compile_definitions(parley_driver PRIVATE PARLEY_VERSION="${PROJECT_VERSION}")
parley_guide_fuzzer(parley_ir parley_grammar parley_frontend parley_driver)

parley_embed(frontend Libraries frontend/library/*.parley)
parley_embed(driver Explanations frontend/driver/explain/pages/*.md)
parley_embed(driver Page frontend/driver/html/*.css frontend/driver/html/*.js
             frontend/driver/html/*.html)

add_executable(parley frontend/Main.cpp)
target_link_libraries(parley PRIVATE parley_driver)
# Loading and relocating shared libraries would cost more than checking a small file. LLVM mentions
# two functions that a static program must not call. Wrapping the first makes any use of it a link
# error. The second is linked with `path::native`, which calls it only for a Windows path.
set(static_options -static
    LINKER:--wrap=getpwnam_r,--wrap=getpwuid_r,--defsym=__wrap_getpwuid_r=abort)
# GCC 12 has a static program register its frames, which the first exception then takes milliseconds
# to sort. It skips that if these functions are null, and the linker's sorted table serves instead.
foreach(function __register_frame_info __deregister_frame_info)
  list(APPEND static_options LINKER:--eh-frame-hdr,--wrap=${function},--defsym=__wrap_${function}=0)
endforeach()
target_link_options(parley PRIVATE LINKER:--gc-sections "$<$<CONFIG:Release>:${static_options}>")

include(cmake/Package.cmake)
add_subdirectory(test)
