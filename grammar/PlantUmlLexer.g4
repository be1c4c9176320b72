// The words of PlantUML's sequence diagrams, after preprocessing. Keywords are in any case, so the
// lexer is given the text in lower case. No token but END_OF_LINE holds a line break.
lexer grammar PlantUmlLexer;

// Every keyword may also be a name. They come first, before NAME.
PARTICIPANT
    : 'participant' | 'actor' | 'boundary' | 'control' | 'entity' | 'database' | 'collections'
    | 'queue'
    ;
CREATE: 'create';
AS: 'as';
ORDER: 'order';
LIFELINE: 'activate' | 'deactivate' | 'destroy';
AUTOACTIVATE: 'autoactivate';
RETURN: 'return';
GROUP: 'alt' | 'opt' | 'loop' | 'par' | 'par2' | 'break' | 'critical' | 'group' | 'partition';
ELSE: 'else' | 'also';
END: 'end';
BOX: 'box' | 'endbox';
NOTE: [hr]? 'note';
REF: 'ref';
SIDE: 'left' | 'right' | 'center' | 'top' | 'bottom';
CAPTION: 'title' | 'header' | 'footer' | 'caption';
LEGEND: 'legend';
SETTING
    : 'skinparam' | 'skinparamlocked' | 'skin' | 'sprite' | 'hide' | 'show' | 'scale' | 'autonumber'
    | 'newpage' | 'autonewpage' | 'ignore' | 'footbox' | 'mainframe' | 'minwidth' | 'rotate' | 'url'
    | 'set'
    ;

// A delay, a divider or a space.
SEPARATOR: ('...' | '\u2026' | '==') ~'\n'* | '||' [0-9]* '|'+;
NAME: [a-z0-9_.@\u00AA\u00B5\u00BA\u00C0-\u1FFF\u2070-\u2FFF\u3001-\u{10FFFF}]+;
QUOTED_NAME: QUOTE ~["\u201C\u201D\n]+ QUOTE;

// A circle or a cross is part of the arrow only if a space or a border sets it off from the name.
ARROW
    : TAIL? (LEFT_HEAD SHAFT RIGHT_HEAD? | SHAFT RIGHT_HEAD) TIP?
    | TAIL? SHAFT 'x' (BLANK | BORDER)
    ;
// Such as `++` and `--`.
ACTIVATION: [-+*!]+;
TEXT: ':' ~'\n'*;

// A variable stands for a colour of a theme that could not be included.
COLOUR: [#$] PLAIN ([-/|\\] PLAIN)? | '#' (PLAIN ';')? (PAINT ';')* PAINT;
// Its beginning keeps it apart from an arrow such as `<<--`.
STEREOTYPE: '<<' '_'* ~[-\u2013_[>\n] ('>'? ~[>\n])* '>'+ '>';
LINK: '[[' (~[[\]\n] | '[' ~[[\]\n]* ']')* ']]';
ANCHOR: '{' NAME '}';
STYLE: '<style>';

AMPERSAND: '&';
SLASH: '/';
OPEN_BRACKET: '[';
END_OF_LINE: '\n';
SPACE: BLANK+ -> skip;
OTHER: .;

fragment TAIL: BLANK+ [ox] | BORDER [ox]?;
fragment TIP: [ox] BLANK | [ox]? BORDER | SLANT;
fragment BORDER: [[\]?];
fragment LEFT_HEAD: SLANT? '<' '<'? '_'? | HALF_HEAD;
fragment RIGHT_HEAD: '_'? '>' '>'? | HALF_HEAD;
fragment HALF_HEAD: '/' '/'? | '\\' '\\'?;
fragment SHAFT: DASH+ (LINE_STYLE DASH*)? | LINE_STYLE DASH+;
fragment DASH: [-\u2013];
fragment LINE_STYLE: '[' [a-z0-9_#$,;= ]+ ']';
fragment SLANT: '(' [0-9]+ ')';
fragment PAINT: ('back' | 'line' | 'text' | 'header') ('.' PLAIN)? (':' PLAIN)?;
fragment PLAIN: [a-z0-9_]+;
fragment QUOTE: ["\u201C\u201D];
fragment BLANK: [ \t\u00A0\u3000];
