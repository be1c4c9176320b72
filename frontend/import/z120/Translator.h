// From the parse tree of one statement to a `Statement`.

#pragma once

#include "frontend/import/z120/Statement.h"
#include "frontend/syntax/Tokens.h"
#include "grammar/Z120Parser.h"

namespace parley::z120 {

/// Also gives the warnings for whatever a statement leaves out.
class Translator {
public:
  using Parser = grammar::Z120Parser;

  Translator(Importer &importer, Diagram &diagram, const syntax::Tokens &tokens)
      : importer(importer), diagram(diagram), tokens(tokens) {}

  Statement translate(Parser::StatementContext *tree);
  /// For a word that stands where a keyword should.
  void reportUnknownStatement(Loc word);

private:
  template <typename Tree>
  llvm::StringRef text(Tree *tree) const {
    return tree ? tokens.text(syntax::locOf(tree)) : llvm::StringRef();
  }
  Names texts(llvm::ArrayRef<Parser::NameContext *> names) const;

  /// A rule that takes anything up to a semicolon would hide a missing one, and with it an event.
  void checkNothingSwallowed(grammar::RuleBase *loose);
  void readClause(grammar::RuleBase *clause);
  void readDocumentHead(Parser::DocumentHeadContext *head);
  void readInstanceHead(Parser::InstanceHeadContext *head);
  void readEvent(Parser::EventContext *event);
  void readMessage(Parser::MessageContext *message, Parser::AddressContext *peer);
  void readAction(Parser::ActionTextContext *action);
  void readOrdering(Parser::OrderingContext *ordering);
  void readInline(Parser::InlineExpressionContext *opening);
  void readReference(Parser::ReferenceContext *reference);
  void readNodeExpression(Parser::NodeExpressionContext *node);
  /// Reads the parts that may end many kinds of statement.
  void readTrailers(grammar::RuleBase *rule);

  // In Expressions.cpp.
  static Fragment::Kind compositionOf(const antlr4::Token *keyword);
  Rounds readRounds(Parser::ModifierContext *modifier);
  FragmentId readExpression(grammar::RuleBase *list);
  FragmentId readOperand(Parser::ReferenceOperandContext *operand);

  Importer &importer;
  Diagram &diagram;
  const syntax::Tokens &tokens;
  Statement statement;
  bool afterDeclaration = false;
};

} // namespace parley::z120
