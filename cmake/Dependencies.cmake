find_package(Threads REQUIRED)
find_package(CLI11 2.1 REQUIRED CONFIG)

# LLVM's own CMake package wants every optional dependency of all of LLVM; we need three archives.
find_program(LLVM_CONFIG REQUIRED NAMES llvm-config-22 llvm-config)
execute_process(COMMAND ${LLVM_CONFIG} --version --includedir --libdir --bindir
                OUTPUT_VARIABLE llvm_facts COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" llvm_facts "${llvm_facts}")
list(POP_FRONT llvm_facts LLVM_VERSION LLVM_INCLUDE_DIR LLVM_LIBRARY_DIR LLVM_TOOLS_DIR)
if(LLVM_VERSION VERSION_LESS 22)
  message(FATAL_ERROR "Parley needs LLVM 22 or later, but ${LLVM_CONFIG} is ${LLVM_VERSION}.")
endif()
add_library(parley_llvm INTERFACE)
target_include_directories(parley_llvm SYSTEM INTERFACE ${LLVM_INCLUDE_DIR})
target_link_libraries(parley_llvm INTERFACE ${LLVM_LIBRARY_DIR}/libLLVMSupportLSP.a
                      ${LLVM_LIBRARY_DIR}/libLLVMSupport.a
                      ${LLVM_LIBRARY_DIR}/libLLVMDemangle.a Threads::Threads)

find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)
find_library(CADICAL_LIBRARY libcadical.a REQUIRED)
add_library(parley_cadical INTERFACE)
target_include_directories(parley_cadical SYSTEM INTERFACE ${CADICAL_INCLUDE_DIR})
target_link_libraries(parley_cadical INTERFACE ${CADICAL_LIBRARY})

find_path(CMARK_INCLUDE_DIR cmark.h REQUIRED)
find_library(CMARK_LIBRARY libcmark.a REQUIRED)
add_library(parley_cmark INTERFACE)
target_include_directories(parley_cmark SYSTEM INTERFACE ${CMARK_INCLUDE_DIR})
target_link_libraries(parley_cmark INTERFACE ${CMARK_LIBRARY})
