// From ANTLR's trees to the syntax tree.

#pragma once

#include "frontend/syntax/Reader.h"

namespace parley::syntax {

class Builder {
public:
  Builder(Tokens &tokens, File &file, Diagnostics &diagnostics, Reader::Keep onItem = {})
      : tokens(tokens), file(file), diagnostics(diagnostics),
        reader(tokens, file.allows, diagnostics, onItem) {}

  /// See `parseFile`.
  bool keepsDamaged = false;

  /// Fills the file.
  void readDeclarations();
  std::optional<Expr> readExpression();
  std::optional<Assert> readClaim();

private:
  using Tree = antlr4::ParserRuleContext;

  /// One level of an expression or pattern. Keeps the height of trees within `limits::nesting`,
  /// also where they grow upwards, as `a + b + c` does.
  class Level {
  public:
    Level(Builder &builder, Loc loc);
    Level(const Level &) = delete;
    ~Level();
    /// What has been built at this level becomes an operand of the operator at `loc`.
    void wrap(Loc loc);

  private:
    Builder &builder;
    size_t deepestOutside;
  };

  /// The operators and operands of an expression that are still to be read.
  using Run = llvm::ArrayRef<antlr4::tree::ParseTree *>;

  /// Reads the items between the braces of `body`.
  template <typename Item>
  void forEach(Tree *body, size_t rule, llvm::function_ref<void(Item &)> build) {
    reader.readItems(
        rule, reader.contents(tokens.indexOf(body->start)),
        [&](Tree &item) { build(static_cast<Item &>(item)); },
        [&](Span lost) { dropItem(rule, lost); });
  }
  [[noreturn]] void reject(Loc loc, const llvm::Twine &message);

  // BuildDecl.cpp
  void addDeclaration(Parser::DeclarationContext &tree);
  void addList(Parser::DeclarationContext &tree);
  Decl declaration(Parser::DeclarationContext &tree);
  Decl procedure(Parser::ProcedureContext &tree);
  std::vector<Parameter> parameters(Parser::ParametersContext *tree);
  Assert claim(Parser::ClaimContext &tree);
  Graph graph(Tree *body);
  System system(Tree *body);
  Automaton automaton(Tree *body);
  Network network(Tree *body);

  // BuildBroken.cpp
  void dropItem(size_t rule, Span lost);
  void addBroken(Span declaration);

  // BuildStmt.cpp
  Block block(Parser::BlockContext *tree);
  std::vector<Block> blocks(Parser::StatementContext &tree);
  Stmt statement(Parser::StatementContext &tree);
  decltype(Stmt::form) namedStatement(Parser::StatementContext &tree);
  decltype(Stmt::form) keywordStatement(Parser::StatementContext &tree);
  If conditional(Parser::StatementContext &tree);
  CodeEvent codeEvent(Parser::StatementContext &tree, CodeEvent::Kind kind);
  LockUse lockUse(Parser::StatementContext &tree, LockUse::Kind kind);
  Simple simple(Parser::StatementContext &tree, Simple::Kind kind);
  Var variable(Parser::VariableContext &tree);
  std::shared_ptr<const Binder> binder(Parser::BinderContext *tree);

  // BuildExpr.cpp
  Name nameOf(const antlr4::Token *token) const;
  /// The first token of `tree` as a name, which counts as a mention.
  Name name(Tree *tree);
  /// A name, with its subscript or its arguments if it has them.
  Expr named(Tree *head, Parser::SubscriptContext *index, Parser::ArgumentsContext *call);
  Expr reference(Parser::ReferenceContext *tree);
  Expr callee(Parser::CalleeContext *tree);
  SignalUse signal(Parser::SignalContext *tree);
  std::vector<Expr> arguments(Parser::ArgumentsContext *tree);
  std::optional<Expr> subscript(Parser::SubscriptContext *tree);
  Expr operand(Parser::OperandContext &tree);
  Expr namedOperand(Parser::OperandContext &tree);
  TypeExpr type(Parser::TypeContext *tree);

  // BuildOperators.cpp
  /// An `expression` or a `bound`.
  Expr expression(Tree *tree);
  /// Reads on while the operators bind at least as tightly as `loosest`.
  Expr climb(Run &run, int loosest);
  Expr prefixed(Run &run, Level &level);
  Expr quantified(Parser::QuantifierContext &tree, Run &run, Level &level);

  // BuildPattern.cpp
  /// Abandons the file once it is past `limits::patternParts`.
  void countPatternParts(Tree &tree, size_t count);
  Class letters(Parser::LettersContext *tree);
  ClassItem classItem(Parser::ItemContext &tree);
  EventItem eventItem(Parser::ItemContext &tree);
  ThreadItem threadItem(Parser::ItemContext &tree);
  /// Without a tree, the empty word at `where`.
  Pattern pattern(Parser::PatternContext *tree, Loc where = {});
  Pattern sequence(Parser::SequenceContext &tree);
  Pattern factor(Parser::FactorContext &tree);
  Pattern atom(Parser::AtomContext *tree);

  Tokens &tokens;
  File &file;
  Diagnostics &diagnostics;
  Reader reader;
  /// The open levels, and the depth of the deepest leaf built within the innermost.
  size_t depth = 0;
  size_t deepest = 0;
  size_t patternParts = 0;
  /// An error has cost the current declaration a part that the rest of it may depend on.
  bool isDamaged = false;
};

/// The location of a rule without its final semicolon.
Loc locBeforeSemicolon(const antlr4::ParserRuleContext &tree, const Tokens &tokens);

} // namespace parley::syntax
