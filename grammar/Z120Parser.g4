// The textual grammar of ITU-T Recommendation Z.120, "Message Sequence Chart (MSC)", in its
// editions from 1996 on.
//
// A file is read one statement at a time, so that a long chart needs no large tree. The importer
// matches what opens with what closes. Parts that cannot change a scenario are only delimited.
// Syntax errors name the rules, so their names are a user's words.
parser grammar Z120Parser;

options { tokenVocab = Z120Lexer; superClass = ParserBase; contextSuperClass = RuleBase; }
@parser::header {
#include "ParserBase.h"
}

statement: UTILITIES? (owners=nameList ':')? content=clause? (COMMENT QUOTED_TEXT)? ';';

clause
    : documentHead
    | chartHead
    | instanceHead
    | marker
    | declaration
    | eventLabel
    | event
    | condition
    | reference
    | inlineExpression
    | operandEnd
    | timeConstraint connections?
    | node
    | nodeExpression
    | variableType
    ;

// Documents, charts and instances.

documentHead: MSCDOCUMENT title=~';' ~';'*;
// The first word is `virtual`, `redefined` or `finalized`.
chartHead: NAME? MSC title=name chartParameterList? timeConstraint?;
chartParameterList: '(' (chartParameterList | ~('(' | ')' | '[' | ']'))* ')';
// Either `instance P ...` or, after `P:`, `instance ...`.
instanceHead: INSTANCE ~';'*;

marker
    : ENDMSCDOCUMENT | ENDMSC | ENDINSTANCE | CONCURRENT | ENDCONCURRENT | FINAL | END
    | METHOD | ENDMETHOD | SUSPENSION | ENDSUSPENSION
    ;

declaration
    : ( INST | MSG | TIMER | VARIABLES | WILDCARDS | LANGUAGE | DATA | USING | PARENTHESIS | GATE
      | TEXT
      ) ~';'*
    ;
// The rest of `variables x: Integer; y: Boolean;`.
variableType: NAME;

// Events.

eventLabel: LABEL name;
event: (LABEL label=name | bareLabel=NAME)? what=eventKind orderings+=ordering* timeConstraint?;
eventKind: output | input | timerEvent | action | creation;
ordering: (BEFORE | AFTER) targets+=address (',' targets+=address)*;

output: (OUT | CALL | REPLYOUT) what=message TO (LOST address? | peer=address);
input: (IN | RECEIVE | REPLYIN) what=message FROM (FOUND address? | peer=address);
message: title=name (',' id=name)? arguments=parameterList?;
address: construct=(REFERENCE | INLINE)? target=name (VIA gate=name)?;
parameterList: ('(' | '[') (parameterList | ~('(' | ')' | '[' | ']' | ';'))* (')' | ']');

timerEvent: (STARTTIMER | STOPTIMER | TIMEOUT | SET | RESET) title=name (',' name)? parameterList*;
action: ACTION actionText;
actionText: ~';' ~(';' | BEFORE | AFTER | COMMENT)*;
creation: CREATE title=name parameterList? | STOP;

timeConstraint: (TIME | TOP | BOTTOM) detail*;
condition: CONDITION ~';' detail* connections?;
detail: ~(';' | COMMENT | CONNECT | SEQ);

// Inline expressions and references.

inlineExpression: EXTERNAL? (modifier | composer) BEGIN (sharing | id=name sharing?)?;
operandEnd: (composer | (composer | LOOP | OPT | EXC) END) timeConstraint? connections?;
composer: ALT | PAR | SEQ;
modifier: LOOP loopBoundary? | OPT | EXC;
loopBoundary: '<' least=NAME (',' most=NAME)? '>';
sharing: SHARED nameList?;

reference: REFERENCE (id=name ':')? referenceExpression sharing? timeConstraint? connections?;
referenceExpression: parallelExpression (ALT parallelExpression)*;
parallelExpression: sequenceExpression (PAR sequenceExpression)*;
sequenceExpression: referenceOperand (SEQ referenceOperand)*;
referenceOperand
    : modifier* (name chartParameterList? substitution? | '(' referenceExpression ')')
    ;
substitution: SUBST ~(';' | '(' | ')' | SHARED | CONNECT | ALT | PAR | SEQ)+;

// High-level charts.

node: INITIAL? CONNECT nameList;
// The form of 1996 and 1999: `expr L1; L1: A seq (L2 alt L3); L2: end;`.
nodeExpression
    : (ENDEXPR PAR)? EXPR labelChoice
    | ENDEXPR timeConstraint? connections?
    | referenceOperand timeConstraint? SEQ '(' labelChoice ')'
    ;
connections: CONNECT nameList | SEQ '(' labelChoice ')';
labelChoice: names+=name (ALT names+=name)*;

nameList: names+=name (',' names+=name)*;

// Real charts have messages called `reset`, `data` and `stop`. Quotes are Parley's own way to
// export a name that the standard's letters cannot spell.
name
    : NAME | QUOTED_TEXT
    | ACTION | AFTER | ALT | BEFORE | BEGIN | BOTTOM | CALL | COMMENT | CONCURRENT | CONDITION
    | CONNECT | CREATE | DATA | END | ENDCONCURRENT | ENDEXPR | ENDINSTANCE | ENDMETHOD
    | ENDMSC | ENDMSCDOCUMENT | ENDSUSPENSION | EXC | EXPR | EXTERNAL | FINAL | FOUND | FROM
    | GATE | IN | INITIAL | INLINE | INST | INSTANCE | LABEL | LANGUAGE | LOOP | LOST | METHOD
    | MSC | MSCDOCUMENT | MSG | OPT | OUT | PAR | PARENTHESIS | RECEIVE | REFERENCE | REPLYIN
    | REPLYOUT | RESET | SEQ | SET | SHARED | STARTTIMER | STOP | STOPTIMER | SUBST
    | SUSPENSION | TEXT | TIME | TIMEOUT | TIMER | TO | TOP | USING | UTILITIES | VARIABLES
    | VIA | WILDCARDS
    ;
