# The build type Asan, for clang, checks memory and undefined behaviour. It also keeps the
# assertions of our code, of LLVM's headers and of the standard library.
string(JOIN " " CMAKE_CXX_FLAGS_ASAN -O1 -gline-tables-only -fno-omit-frame-pointer
       -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined -fno-sanitize-recover=all)

# Has these targets tell libFuzzer what an input covers, at some cost in speed.
function(parley_guide_fuzzer)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Asan>:-fsanitize=fuzzer-no-link>)
  endforeach()
endfunction()
