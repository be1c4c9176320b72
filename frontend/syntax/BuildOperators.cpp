// Groups a flat run of operators and operands by precedence climbing.

#include "frontend/syntax/Builder.h"
#include "frontend/syntax/Limits.h"

#include "llvm/ADT/STLExtras.h"

namespace parley::syntax {
namespace {

/// Loosest first.
enum Precedence : uint8_t { Iff, Implies, Or, And, Not, Comparison, Sum, Product, Negation };

struct Infix {
  size_t token;
  Precedence precedence;
  Operator op = {};
  Expr::Kind kind = Expr::Kind::Binary;
};

constexpr Infix infixes[] = {
    {Kind::STAR, Product, Operator::Multiply},
    {Kind::SLASH, Product, Operator::Divide},
    {Kind::PERCENT, Product, Operator::Remainder},
    {Kind::PLUS, Sum, Operator::Add},
    {Kind::MINUS, Sum, Operator::Subtract},
    {Kind::EQUAL, Comparison, Operator::Equal},
    {Kind::NOT_EQUAL, Comparison, Operator::NotEqual},
    {Kind::LESS, Comparison, Operator::Less},
    {Kind::LESS_EQUAL, Comparison, Operator::LessEqual},
    {Kind::GREATER, Comparison, Operator::Greater},
    {Kind::GREATER_EQUAL, Comparison, Operator::GreaterEqual},
    {Kind::IN, Comparison, {}, Expr::Kind::In},
    {Kind::ARROW, Comparison, {}, Expr::Kind::Arrow},
    {Kind::AND, And, Operator::And},
    {Kind::OR, Or, Operator::Or},
    {Kind::IMPLIES, Implies, Operator::Implies},
    {Kind::IFF, Iff, Operator::Iff},
};

antlr4::Token *tokenOf(antlr4::tree::ParseTree *terminal) {
  return static_cast<antlr4::tree::TerminalNode *>(terminal)->getSymbol();
}

const Infix &infixOf(antlr4::tree::ParseTree *terminal) {
  return *std::ranges::find(infixes, tokenOf(terminal)->getType(), &Infix::token);
}

/// `outer`, which begins at its own location, with `operand` as its last operand.
Expr around(Expr outer, Expr operand) {
  outer.loc.end = operand.loc.end;
  outer.operands.push_back(std::move(operand));
  return outer;
}

} // namespace

Builder::Level::Level(Builder &builder, Loc loc)
    : builder(builder), deepestOutside(builder.deepest) {
  builder.deepest = builder.depth;
  wrap(loc);
  ++builder.depth;
}

Builder::Level::~Level() {
  --builder.depth;
  builder.deepest = std::max(builder.deepest, deepestOutside);
}

void Builder::Level::wrap(Loc loc) {
  // A leaf takes a level too, though nothing is nested in it.
  if (builder.deepest++ > limits::nesting) {
    builder.diagnostics.report(Code::Limit, loc, describeNesting());
    throw Rejected();
  }
}

Expr Builder::expression(Tree *tree) {
  Run run = tree->children;
  return climb(run, Iff);
}

Expr Builder::climb(Run &run, int loosest) {
  Tree *rule = grammar::asRule(run.front());
  Level level(*this, rule ? locOf(rule->start) : locOf(tokenOf(run.front())));
  Expr left = prefixed(run, level);
  const Infix *previous = nullptr;
  while (!run.empty() && infixOf(run.front()).precedence >= loosest) {
    const Infix &infix = infixOf(run.front());
    Loc loc = locOf(tokenOf(run.front()));
    run = run.drop_front();
    if (previous && previous->precedence == Comparison && infix.precedence == Comparison)
      reject(loc, "comparisons do not chain; join them with 'and', or add parentheses");
    bool extendsList = previous == &infix && (infix.precedence == And || infix.precedence == Or);
    if (!extendsList) {
      level.wrap(loc);
      Expr node{.kind = infix.kind, .op = infix.op, .loc = left.loc};
      left = around(std::move(node), std::move(left));
    }
    Expr right = climb(run, infix.precedence + (infix.precedence == Implies ? 0 : 1));
    left = around(std::move(left), std::move(right));
    previous = &infix;
  }
  return left;
}

Expr Builder::prefixed(Run &run, Level &level) {
  antlr4::tree::ParseTree *first = run.front();
  run = run.drop_front();
  if (Tree *rule = grammar::asRule(first))
    return rule->getRuleIndex() == Parser::RuleOperand
               ? operand(*static_cast<Parser::OperandContext *>(rule))
               : quantified(*static_cast<Parser::QuantifierContext *>(rule), run, level);
  bool isNot = tokenOf(first)->getType() == Kind::NOT;
  return around(
      {.kind = isNot ? Expr::Kind::Not : Expr::Kind::Negate, .loc = locOf(tokenOf(first))},
      climb(run, isNot ? Not : Negation));
}

Expr Builder::quantified(Parser::QuantifierContext &tree, Run &run, Level &level) {
  Expr quantifier{.kind = tree.FORALL() ? Expr::Kind::Forall : Expr::Kind::Exists,
                  .bindsSet = tree.SET() != nullptr,
                  .loc = locOf(tree.start)};
  if (Parser::TypeContext *domain = tree.type()) {
    if (domain->start->getType() == Kind::OPEN_BRACKET && domain->low->children.size() == 1 &&
        !domain->high)
      quantifier.eventClass = expression(domain->low).eventClass;
    else
      quantifier.domain = std::make_shared<TypeExpr>(type(domain));
  }

  // `forall x, y:` is short for `forall x: forall y:`.
  std::vector<Parser::NameContext *> variables = tree.name();
  Expr body = climb(run, Iff);
  for (Parser::NameContext *variable : llvm::reverse(variables)) {
    if (variable != variables.front())
      level.wrap(locOf(variable));
    quantifier.name = name(variable);
    body = around(quantifier, std::move(body));
  }
  return body;
}

} // namespace parley::syntax
