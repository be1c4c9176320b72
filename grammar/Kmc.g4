// The two input formats of KMC (Lange and Yoshida, "Verifying asynchronous interactions via
// communicating session automata"): machines, and local session types.
//
// A file is machines or participants, and is read one of the rules below at a time. Syntax errors
// name the rules, so their names are a user's words.
grammar Kmc;

options { superClass = ParserBase; contextSuperClass = RuleBase; }
@parser::header {
#include "ParserBase.h"
}

// A machine is its head, any number of transitions, and its end.
machineHead: '.' title='outputs' '.' 'state' 'graph';
machineEnd: '.' 'marking' initial=name '.' 'end';
transition: source=name what=communication target=name;

participant: name ':' localType;
// The steps are a list, so that only choices nest.
localType: steps+=step* (branching | stop='end' | variable=name);
step: 'rec' variable=name '.' | what=communication ';';
branching: '{' localType (',' localType)* '}';

communication: peer=name (send='!' | '?') label=name ('<' sort=name? '>')?;
name: NAME | 'outputs' | 'state' | 'graph' | 'marking' | 'end' | 'rec';

DOT: '.';
OPEN_BRACE: '{';
CLOSE_BRACE: '}';
NAME: LETTER+ ('-' LETTER+)*;
COMMENT: '--' ~[\r\n]* -> skip;
SPACE: [ \t\r\n\f\u00A0]+ -> skip;
OTHER: .;

fragment LETTER: [a-zA-Z0-9_'\u00A1-\u{10FFFF}];
