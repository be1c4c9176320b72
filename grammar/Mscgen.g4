// The language of mscgen, with the inline expressions of its dialect Xù. Keywords are in any case,
// so the lexer is given the text in lower case.
//
// A chart is read one row at a time. Syntax errors name the rules, so their names are a user's
// words.
grammar Mscgen;

options { superClass = ParserBase; contextSuperClass = RuleBase; }
@parser::header {
#include "ParserBase.h"
}

chartHead: keyword=('msc' | 'xu') '{' (attribute (',' attribute)* ';')? entityList;
entityList: entity (',' entity)* ';';
entity: name attributeList*;

// A row that ends in '{' opens an inline expression.
row: (arcs+=arc (',' arcs+=arc)* (';' | opening='{') | closing='}' ';'?);
arc: (separator=SEPARATOR | left=end relation right=end) attributes=attributeList?;
end: name | '*';
relation: RIGHT_ARROW | LEFT_ARROW | TWO_WAY_ARROW | LINE | BOX | NAME;

attributeList: '[' (all+=attribute (',' all+=attribute)*)? ']';
attribute: key=NAME '=' value=name;
name: NAME | QUOTED_TEXT | BOX | 'msc' | 'xu';

SEMICOLON: ';';
CLOSE_BRACE: '}';
SEPARATOR: '...' | '---' | '|||';
RIGHT_ARROW: '->' | '=>' | '>>' | '=>>' | ':>' | '-x';
LEFT_ARROW: '<-' | '<=' | '<<' | '<<=' | '<:' | 'x-';
TWO_WAY_ARROW: '<->' | '<=>' | '<<>>' | '<<=>>' | '<:>';
LINE: '--' | '==' | '..' | '::';
BOX: [ar]? 'box' | 'note';
NAME: [a-z0-9_\u00A1-\u{10FFFF}]+ ('.' [0-9]+)?;
QUOTED_TEXT: '"' (~["\\] | '\\'+ ~'\\')* '"';

COMMENT: ('/*' COMMENT_TEXT '*'+ '/' | ('#' | '//') ~[\r\n]*) -> skip;
UNCLOSED: ('/*' COMMENT_TEXT '*'* | '"' (~["\\] | '\\'+ ~'\\')*) EOF;
SPACE: [ \t\r\n\f\u00A0]+ -> skip;
OTHER: .;

fragment COMMENT_TEXT: (~'*' | '*'+ ~[*/])*;
