# Gives the code of older ANTLR tools what newer ones write by themselves. STEM is the path of the
# generated files, without "Lexer.cpp" or "Parser.cpp".

foreach(part Lexer Parser)
  file(READ ${STEM}${part}.cpp code)

  # Build a grammar's tables when it is first used, not each time the program starts.
  if(code MATCHES "::Initializer [A-Za-z0-9]+::_init;")
    string(REGEX REPLACE "[A-Za-z0-9]+::Initializer [A-Za-z0-9]+::_init;" "" code "${code}")
    string(REPLACE "  _interpreter = new " "  static Initializer once;\n  _interpreter = new " code
                   "${code}")
  endif()

  # The tables are the tool's own, and to verify them would take a sixth of a small file's run.
  string(REPLACE "  atn::ATNDeserializer deserializer;"
                 "  atn::ATNDeserializationOptions options;
  options.setVerifyATN(false);
  atn::ATNDeserializer deserializer(options);" code "${code}")

  # A rule knows the types of its own context and of its simulator.
  string(REPLACE "dynamic_cast<" "static_cast<" code "${code}")
  string(REPLACE "getInterpreter<atn::ParserATNSimulator>()"
                 "static_cast<atn::ParserATNSimulator *>(_interpreter)" code "${code}")
  # In C++20 these literals are no longer made of char.
  string(REGEX REPLACE "([ \n])u8\"" "\\1\"" code "${code}")

  file(WRITE ${STEM}${part}.cpp "${code}")
endforeach()
