// The grammar of Parley. frontend/syntax parses one declaration or statement at a time, and builds
// the syntax tree from it.
//
// Keywords are contextual: `name` takes nearly all of them. Where a text has two readings, as
// `assert (x);` does, the earlier alternative wins.

parser grammar ParleyParser;
options { tokenVocab = ParleyLexer; superClass = ParserBase; contextSuperClass = RuleBase; }
@parser::header {
#include "ParserBase.h"
}

file            : (ALLOW* declaration | ';')* EOF;
wholeExpression : expression EOF;
wholeClaim      : claim ';'? EOF;

// Declarations

declaration
  : IMPORT STRING (AS name)? ';'
  | CONST name '=' expression ';'
  | ENUM name '{' name (',' name)* ','? '}'
  | (PROCESS | LOCK | RESOURCE | (REENTRANT | RW) LOCK) family (',' family)* ';'
  | (MESSAGE | ACTION) signature (',' signature)* ';'
  | SYMBOL name (',' name)* ';'
  | CHANNELS (PER_PAIR | PER_MESSAGE) ';'
  | CHART name parameters? block
  | GRAPH name parameters? graphBody
  | SYSTEM name parameters? systemBody
  | procedure
  | PATTERN name '=' pattern ';'
  | AUTOMATON name automatonBody
  | FORMULA name parameters? '=' expression ';'
  | (LINE | RING) name networkBody
  | LET name '=' expression ';'
  | ASSERT claim ';'
  ;

family     : name subscript?;
signature  : signalName parameters?;
parameters : '(' (parameter (',' parameter)*)? ')';
parameter  : SET name | name (':' type)?;
procedure  : PROC name parameters? (':' type)? block;
variable   : name ':' type ('=' expression)? ';';
claim      : NOT? name arguments (WITHIN expression)?;

// A lone name is the type of that name: `bool`, `process`, `lock`, `resource`, `class`, an enum or a
// family. `T[N]` is an array.
type  : '(' low=bound '..' high=bound ')' subscript? | low=bound ('..' high=bound)?;
bound : '-'* operand (('*' | '/' | '%' | '+' | '-') '-'* operand)*;

graphBody : '{' (ALLOW* graphMember | ';')* '}';
graphMember
  : NODE name block
  | stops+=callee ('->' stops+=callee)+ (',' others+=callee)* ';'
  ;

systemBody : '{' (ALLOW* systemMember | ';')* '}';
systemMember
  : SHARED variable
  | procedure
  | PROCESS name subscript? block
  | FINAL expression ';'
  ;

automatonBody : '{' (ALLOW* transition | ';')* '}';
transition    : stops+=name ('->' stops+=name)+ (',' others+=name)* (':' pattern)? ';';

networkBody : '{' (ALLOW* networkMember | ';')* '}';
networkMember
  : START left=pattern ';'
  | RULE (name ':')? left=pattern? '->' right=pattern? ';'
  | STEP (name ':')? left=pattern ';'
  ;

// Statements, of charts and of code alike

block : '{' (ALLOW* statement | ';')* '}';

statement
  : CHOICE (FOR binder block | block (OR block)*)
  | PAR (FOR binder block | block (AND block)*)
  | (OPT | LOOP | ATOMIC) block
  | FOR binder block
  | IF expression block (ELSE IF expression block)* (ELSE block)?
  | WHILE expression block
  | SEND signal TO reference (WITH expression)? ';'
  | RECEIVE signal FROM reference (WITH expression)? ';'
  | DO signal ';'
  | VAR variable
  | GOTO name ';'
  | SPAWN callee (AS name)? ';'
  | (ACQUIRE | RELEASE) SHARED? reference ';'
  | LOCKED SHARED? reference block
  | TRY SHARED? reference block (ELSE block)?
  | (SKIP_ | BREAK | END) ';'
  | RETURN expression? ';'
  | (WHEN | AWAIT | ASSERT) expression ';'
  | (READ | WRITE) reference ';'
  | JOIN reference? ';'
  | head=name
    ( label=':'
    | call=arguments? ';'
    | index=subscript? (exchange=event | '=' value=expression) ';'
    )
  ;

event
  : '->' peer=reference ':' what=signal
  | SENDS what=signal TO peer=reference
  | RECEIVES what=signal FROM peer=reference
  | DOES what=signal
  ;

binder    : name IN type;
signal    : signalName call=arguments?;
callee    : name call=arguments?;
reference : name index=subscript? | '_';
subscript : '[' expression ']';
arguments : '(' (expression (',' expression)*)? ')';

// Expressions and formulas
//
// An expression is a flat run of operators and operands, because a quantifier, which reaches as far
// right as it can, would make a rule for each level of precedence ambiguous. Tightest first:
//
//   -x     * / %     + -     == != < <= > >= in ->     not     and     or     implies     iff
//
// `implies` groups to the right, comparisons do not group, and the others group to the left.

expression
  : ('-' | NOT | quantifier)* operand
    ( ( '*' | '/' | '%' | '+' | '-' | '==' | '!=' | '<' | '<=' | '>' | '>=' | IN | '->'
      | AND | OR | IMPLIES | IFF
      )
      ('-' | NOT | quantifier)* operand
    )*
  ;
quantifier : (FORALL | EXISTS) SET? name (',' name)* (IN type)? ':';

operand
  : INTEGER | TRUE | FALSE | '_'
  | LET bindee=name
  | head=name (call=arguments | index=subscript? (field=member | AT label=name)?)
  | '(' expression ')'
  | PATTERN_OPEN pattern? ')'
  | letters
  ;
member : '.' name subscript?;

// Classes and patterns

letters : '[' NOT? item (',' item)* ']';
item
  : ON reference
  | threadFact+
  | reference (eventFacts | threadFact+)?
  ;

eventFacts
  : SENDS (anySignal (TO reference)? | TO reference)?
  | RECEIVES (anySignal (FROM reference)? | FROM reference)?
  | DOES anySignal?
  ;
anySignal : signal | '_';

threadFact
  : (AT | IN) name
  | HOLDING (NOTHING | ONLY? reference (AND reference)*)
  | STACK atom
  | FINISHED
  ;

pattern  : sequence ('|' sequence)*;
sequence : factor+;
// Two wildcards side by side look like a range to the lexer.
factor   : (dots='..' | left=atom) ('/' right=atom)? repeats+=('*' | '+' | '?')*;
atom     : name | '.' | letters | '(' pattern? ')';

// Names

signalName : name | NOT | AND | OR | IMPLIES | IFF | TRUE | FALSE;

name
  : NAME | QUOTED_NAME
  | ACQUIRE | ACTION | AS | ASSERT | AT | ATOMIC | AUTOMATON | AWAIT | BOOL | BREAK | CHANNELS
  | CHART | CHOICE | CLASS | CONST | DO | DOES | ELSE | END | ENUM | EXISTS | FINAL | FINISHED | FOR
  | FORALL | FORMULA | FROM | GOTO | GRAPH | HOLDING | IF | IMPORT | IN | JOIN | LET | LINE | LOCK
  | LOCKED | LOOP | MESSAGE | NODE | NOTHING | ON | ONLY | OPT | PAR | PATTERN | PER_MESSAGE
  | PER_PAIR | PROC | PROCESS | READ | RECEIVE | RECEIVES | REENTRANT | RELEASE | RESOURCE | RETURN
  | RING | RULE | RW | SEND | SENDS | SET | SHARED | SKIP_ | SPAWN | STACK | START | STEP | SYMBOL
  | SYSTEM | TO | TRY | VAR | WHEN | WHILE | WITH | WITHIN | WRITE
  ;
