// Mermaid's sequence diagrams. They are read one statement at a time, and the importer matches each
// block with its `end`. Syntax errors name the rules, so their names are a user's words.
parser grammar MermaidParser;

options { tokenVocab = MermaidLexer; superClass = ParserBase; contextSuperClass = RuleBase; }
@parser::header {
#include "ParserBase.h"
}

statement: (message | participant | note | activation | block | HINT)? (END_OF_LINE | EOF);

message: left=name arrow=ARROW right=name label=TEXT;
participant: PARTICIPANT name SETTINGS? ALIAS?;
note: (NOTE name | MENU name?) (',' name)? TEXT;
activation: LIFELINE name ALIAS?;
block: ALT | OPT | LOOP | PAR | CRITICAL | BREAK | FRAME | ELSE | AND | OPTION | END;

name: NAME+;
