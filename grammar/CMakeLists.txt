# Builds every grammar in this folder into parley_grammar. A language is either Name.g4, or
# NameLexer.g4 with NameParser.g4. Its classes are parley::grammar::NameLexer and NameParser, in
# "grammar/NameLexer.h" and "grammar/NameParser.h".

find_program(ANTLR_TOOL antlr4 REQUIRED)
find_path(ANTLR_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR_LIBRARY NAMES libantlr4-runtime.a libantlr4-runtime-static.a REQUIRED)

# Tools and runtimes from 4.7 to 4.9 share one format of tables. Later ones must match each other.
execute_process(COMMAND ${ANTLR_TOOL} OUTPUT_VARIABLE banner COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "[0-9]+\\.[0-9]+" tool_version "${banner}")
if(tool_version MATCHES "^4\\.[789]$")
  set(tool_version "4.7 to 4.9")
endif()
set(runtime_version "4.10")
if(EXISTS ${ANTLR_INCLUDE_DIR}/support/guid.h)
  set(runtime_version "4.7 to 4.9")
  find_library(UUID_LIBRARY libuuid.a REQUIRED)
elseif(EXISTS ${ANTLR_INCLUDE_DIR}/Version.h)
  file(STRINGS ${ANTLR_INCLUDE_DIR}/Version.h minor REGEX "define ANTLRCPP_VERSION_MINOR")
  string(REGEX REPLACE ".* " "4." runtime_version "${minor}")
endif()
if(NOT tool_version STREQUAL runtime_version)
  message(FATAL_ERROR "The code that ${ANTLR_TOOL} writes (version ${tool_version}) cannot run on "
                      "the ANTLR runtime in ${ANTLR_INCLUDE_DIR} (version ${runtime_version}). "
                      "Set ANTLR_TOOL, ANTLR_INCLUDE_DIR and ANTLR_LIBRARY to a matching pair.")
endif()

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(GLOB grammars CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.g4)
list(TRANSFORM grammars REPLACE "(Lexer|Parser)?\\.g4$" "" OUTPUT_VARIABLE languages)
list(REMOVE_DUPLICATES languages)

add_library(parley_grammar STATIC)
# The generated text alone, which is all that the linter needs.
add_custom_target(parley_parsers)
foreach(language IN LISTS languages)
  set(inputs ${grammars})
  list(FILTER inputs INCLUDE REGEX "^${language}(Lexer|Parser)?\\.g4$")
  set(stem ${generated}/grammar/${language})
  set(outputs ${stem}Lexer.h ${stem}Lexer.cpp ${stem}Parser.h ${stem}Parser.cpp)
  # The inputs are relative, as their names end up in the generated text.
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND ${ANTLR_TOOL} -Dlanguage=Cpp -Werror -no-listener -encoding UTF-8
            -package parley::grammar -o ${generated}/grammar ${inputs}
    COMMAND ${CMAKE_COMMAND} -DSTEM=${stem} -P Tune.cmake
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    DEPENDS ${inputs} Tune.cmake
    COMMENT "Generating the ${language} parser"
    VERBATIM)
  target_sources(parley_grammar PRIVATE ${outputs})
  target_sources(parley_parsers PRIVATE ${outputs})
endforeach()

target_include_directories(parley_grammar SYSTEM PUBLIC
                           ${generated} ${CMAKE_CURRENT_SOURCE_DIR} ${ANTLR_INCLUDE_DIR})
target_compile_definitions(parley_grammar PUBLIC ANTLR4CPP_STATIC)
target_compile_options(parley_grammar PRIVATE -w -ffunction-sections)
target_link_libraries(parley_grammar PUBLIC ${ANTLR_LIBRARY} ${UUID_LIBRARY} Threads::Threads)
