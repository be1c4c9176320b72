// The words of ITU-T Recommendation Z.120, "Message Sequence Chart (MSC)".
lexer grammar Z120Lexer;

// Keywords are in any case, as the lexer sees the text in lower case.
ACTION: 'action';
AFTER: 'after';
ALT: 'alt';
BEFORE: 'before';
BEGIN: 'begin';
BOTTOM: 'bottom';
CALL: 'call';
COMMENT: 'comment';
CONCURRENT: 'concurrent';
CONDITION: 'condition';
CONNECT: 'connect';
CREATE: 'create';
DATA: 'data';
END: 'end';
ENDCONCURRENT: 'endconcurrent';
ENDEXPR: 'endexpr';
ENDINSTANCE: 'endinstance';
ENDMETHOD: 'endmethod';
ENDMSC: 'endmsc';
ENDMSCDOCUMENT: 'endmscdocument';
ENDSUSPENSION: 'endsuspension';
EXC: 'exc';
EXPR: 'expr';
EXTERNAL: 'external';
FINAL: 'final';
FOUND: 'found';
FROM: 'from';
GATE: 'gate';
IN: 'in';
INITIAL: 'initial';
INLINE: 'inline';
INST: 'inst';
INSTANCE: 'instance';
LABEL: 'label';
LANGUAGE: 'language';
LOOP: 'loop';
LOST: 'lost';
METHOD: 'method';
MSC: 'msc';
MSCDOCUMENT: 'mscdocument';
MSG: 'msg';
OPT: 'opt';
OUT: 'out';
PAR: 'par';
PARENTHESIS: 'parenthesis';
RECEIVE: 'receive';
REFERENCE: 'reference';
REPLYIN: 'replyin';
REPLYOUT: 'replyout';
RESET: 'reset';
SEQ: 'seq';
SET: 'set';
SHARED: 'shared';
STARTTIMER: 'starttimer';
STOP: 'stop';
STOPTIMER: 'stoptimer';
SUBST: 'subst';
SUSPENSION: 'suspension';
TEXT: 'text';
TIME: 'time';
TIMEOUT: 'timeout';
TIMER: 'timer';
TO: 'to';
TOP: 'top';
USING: 'using';
UTILITIES: 'utilities';
VARIABLES: 'variables';
VIA: 'via';
WILDCARDS: 'wildcards';

SEMICOLON: ';';
COLON: ':';
COMMA: ',';
OPEN_PAREN: '(';
CLOSE_PAREN: ')';
OPEN_BRACKET: '[';
CLOSE_BRACKET: ']';
LESS: '<';
GREATER: '>';

// Wider than the standard's letters, digits, '_' and '.': tools write ASN.1 names, file names and
// whatever was typed into a drawing.
NAME: LETTER+ ('/' LETTER+)*;
QUOTED_TEXT: ('\'' ~'\''* '\'')+ | '"' ~'"'* '"';

NOTE: '/*' NOTE_TEXT '*'+ '/' -> skip;
UNCLOSED_NOTE: '/*' NOTE_TEXT '*'* EOF;
LINE_NOTE: '//' ~[\r\n]* -> skip;
SPACE: [\u0000-\u0020\u00A0]+ -> skip;
OTHER: .;

fragment LETTER: ~[\u0000-\u0020\u00A0;:,()[\]{}<>'"/*];
fragment NOTE_TEXT: (~'*' | '*'+ ~[*/])*;
