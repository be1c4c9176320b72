// PlantUML's sequence diagrams, after preprocessing. They are read one line at a time: the importer
// matches each group with its `end`, and skips the lines inside a note or the like.
// Syntax errors name the rules, so their names are a user's words.
parser grammar PlantUmlParser;

options { tokenVocab = PlantUmlLexer; superClass = ParserBase; contextSuperClass = RuleBase; }
@parser::header {
#include "ParserBase.h"
}

// As in PlantUML, a line that can be read as a message is one: `database -> queue`.
line: parallel='&'? (duration | message | command)? END_OF_LINE;

duration: ANCHOR ARROW ANCHOR TEXT?;

message
    : ANCHOR? (left=party ANCHOR?)? arrow=ARROW (right=party ('&' others+=name)* ANCHOR?)?
      activation=ACTIVATION? decoration* label=TEXT?
    ;
party: first=name (AS second=name)?;
decoration: COLOUR | STEREOTYPE | LINK;

command: participant | lifeline | autoactivation | reply | group | note | hint;

participant
    : (CREATE PARTICIPANT? | PARTICIPANT) party (decoration | ORDER ACTIVATION? NAME)* body='['?
    ;
lifeline: LIFELINE name? COLOUR* | name sign=ACTIVATION COLOUR?;
autoactivation: AUTOACTIVATE state=NAME?;
reply: RETURN COLOUR? label=rest;
group: (GROUP | ELSE | END) COLOUR* label=rest;
note: '/'? keyword=(NOTE | REF) ~(TEXT | END_OF_LINE)* TEXT?;

hint
    // The text is on the lines that follow.
    : SIDE? opening=CAPTION
    | opening=LEGEND SIDE*
    | (SIDE? CAPTION | LEGEND | SETTING | BOX | STYLE | SEPARATOR) rest
    // `left to right direction`
    | SIDE NAME SIDE NAME
    ;
rest: ~END_OF_LINE*;

name
    : NAME | QUOTED_NAME
    | PARTICIPANT | CREATE | AS | ORDER | LIFELINE | AUTOACTIVATE | RETURN | GROUP | ELSE | END
    | BOX | NOTE | REF | SIDE | CAPTION | LEGEND | SETTING
    ;
