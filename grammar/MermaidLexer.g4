// The words of Mermaid's sequence diagrams. Keywords are in any case, so the lexer is given the
// text in lower case. A word is a keyword only at the start of a statement.
lexer grammar MermaidLexer;

FRONT_MATTER: '---' BLANK* [\r\n] .*? [\r\n] BLANK* '---';
HEADER: 'sequencediagram';

PARTICIPANT: ('create' BLANK+)? ('participant' | 'actor') BLANK -> mode(Declaration);
LIFELINE: ('activate' | 'deactivate' | 'destroy') BLANK -> mode(Declaration);
NOTE: 'note' BLANK+ ('left' BLANK+ 'of' | 'right' BLANK+ 'of' | 'over') BLANK -> mode(Line);
// With its participant, as these words may also be the name before an arrow.
MENU: ('link' | 'links' | 'properties' | 'details') BLANK+ WORD -> mode(Line);
HINT
    : 'autonumber' (BLANK+ ('off' | [0-9.]+))*
    | 'title' ':'? BLANK FREE*
    | ('acctitle' | 'accdescr') BLANK* ':' ~[\r\n]*
    | 'accdescr' [ \t\r\n]* '{' ~'}'* '}'
    ;

ALT: 'alt' CAPTION;
OPT: 'opt' CAPTION;
LOOP: 'loop' CAPTION;
PAR: ('par' | 'par_over') CAPTION;
CRITICAL: 'critical' CAPTION;
BREAK: 'break' CAPTION;
FRAME: ('rect' | 'box') CAPTION;
ELSE: 'else' CAPTION;
AND: 'and' CAPTION;
OPTION: 'option' CAPTION;
END: 'end';

END_OF_LINE: [\r\n;];
DIRECTIVE: '%%{' DIRECTIVE_TEXT '}'+ '%%' -> skip;
UNCLOSED: ('%%{' DIRECTIVE_TEXT | 'accdescr' [ \t\r\n]* '{' ~'}'*) EOF;
COMMENT: REMARK -> skip;
SPACE: BLANK+ -> skip;
NAME: WORD -> mode(Line);
OTHER: .;

// The rest of a message or a note.
mode Line;

// With the central connections and the activation sign, which only change the drawing.
ARROW: ('()' BLANK*)? SHAFT BLANK* ([+-] | '()')?;
TEXT: ':' FREE*;
COMMA: ',';
LINE_END: [\r\n;] -> type(END_OF_LINE), mode(DEFAULT_MODE);
LINE_COMMENT: REMARK -> skip;
LINE_SPACE: BLANK+ -> skip;
LINE_NAME: WORD -> type(NAME);
LINE_OTHER: . -> type(OTHER);

// A name that stands alone may also hold what would begin an arrow.
mode Declaration;

ALIAS: 'as' BLANK FREE*;
SETTINGS: '@{' ~'}'* '}';
DECLARATION_UNCLOSED: '@{' ~'}'* EOF -> type(UNCLOSED);
DECLARATION_END: [\r\n;] -> type(END_OF_LINE), mode(DEFAULT_MODE);
DECLARATION_COMMENT: REMARK -> skip;
DECLARATION_SPACE: BLANK+ -> skip;
DECLARATION_NAME: (~[<>:,;@ \t\u00A0\u3000\r\n] | ENTITY)+ -> type(NAME);
DECLARATION_OTHER: . -> type(OTHER);

fragment SHAFT
    : '-' '-'? ('>' | '>>' | 'x' | ')' | HALF_HEAD)
    | '<<-' '-'? '>>'
    | ('/|' | '\\|' | '//' | '\\\\') '-' '-'?
    ;
fragment HALF_HEAD: '|\\' | '|/' | '\\\\' | '//';

fragment WORD: (~[-+<>:,;()/\\# \t\u00A0\u3000\r\n] | ENTITY | LOOSE_SIGN) WORD_PART*;
fragment WORD_PART
    : ~[-+<>:,;(/\\ \t\u00A0\u3000\r\n]
    | ENTITY
    | '-' ~[-+<>:,;x)|/\\\r\n]
    | '(' ~[-+<>:,;)\r\n]
    | [/\\] ~[-+<>:,;|/\\\r\n]
    ;
fragment LOOSE_SIGN: '-' BLANK | '(' ~[-+<>:,;)\r\n] | '/' BLANK;

fragment CAPTION: (~[a-z0-9_#;\r\n] FREE*)?;
fragment FREE: ~[#;\r\n] | ENTITY;
fragment ENTITY: '#' [a-z0-9_]+ ';';
fragment REMARK
    : '#' [a-z0-9_]* (~[a-z0-9_;\r\n] ~[\r\n]*)?
    | '%' (~[%\r\n] ~[\r\n]* | '%' (~[{\r\n] ~[\r\n]*)?)?
    ;
fragment DIRECTIVE_TEXT: (~'}' | '}'+ '%'? ~[}%])*;
fragment BLANK: [ \t\u00A0\u3000];
