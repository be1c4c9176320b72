#include "frontend/syntax/Builder.h"

#include "frontend/syntax/Limits.h"
#include "ir/support/Text.h"

#include "llvm/ADT/STLExtras.h"

namespace parley::syntax {
namespace {

Family::Kind familyKind(size_t keyword) {
  switch (keyword) {
  case Kind::PROCESS:
    return Family::Kind::Process;
  case Kind::LOCK:
    return Family::Kind::Lock;
  case Kind::REENTRANT:
    return Family::Kind::ReentrantLock;
  case Kind::RW:
    return Family::Kind::ReadWriteLock;
  default:
    return Family::Kind::Resource;
  }
}

/// A chart has no code, so there `join;` and `when(1);` refer to charts of those names.
void markReferences(Tokens &tokens, Span chart) {
  auto isAmong = [&](size_t index, std::initializer_list<size_t> types) {
    return llvm::is_contained(types, tokens.typeAt(index));
  };
  for (size_t index = chart.begin; index < chart.end; ++index)
    if (isAmong(index, {Kind::SKIP_, Kind::BREAK, Kind::END, Kind::RETURN, Kind::JOIN, Kind::WHEN,
                        Kind::AWAIT, Kind::ASSERT}) &&
        isAmong(index - 1, {Kind::OPEN_BRACE, Kind::CLOSE_BRACE, Kind::SEMICOLON, Kind::ALLOW}) &&
        isAmong(index + 1, {Kind::SEMICOLON, Kind::OPEN_PAREN}))
      tokens.all[index].type = Kind::NAME;
}

} // namespace

void Builder::readDeclarations() {
  auto keep = [&](Tree &tree) {
    addDeclaration(static_cast<Parser::DeclarationContext &>(tree));
    if (file.declarations.size() <= limits::declarations)
      return;
    diagnostics.report(Code::Limit, locOf(tree.start),
                       "this is past the limit of " + countOf(limits::declarations, "declaration"));
    throw Abandon();
  };
  reader.readItems(Parser::RuleDeclaration, {0, tokens.all.size() - 1}, keep,
                   [&](Span lost) { addBroken(lost); });
}

std::optional<Expr> Builder::readExpression() {
  std::optional<Expr> result;
  reader.readWhole(Parser::RuleWholeExpression, [&](Tree &tree) {
    result = expression(static_cast<Parser::WholeExpressionContext &>(tree).expression());
  });
  return result;
}

std::optional<Assert> Builder::readClaim() {
  std::optional<Assert> result;
  reader.readWhole(Parser::RuleWholeClaim, [&](Tree &tree) {
    result = claim(*static_cast<Parser::WholeClaimContext &>(tree).claim());
  });
  return result;
}

void Builder::addDeclaration(Parser::DeclarationContext &tree) {
  if (tree.family(0) || tree.signature(0) || tree.start->getType() == Kind::SYMBOL)
    return addList(tree);
  isDamaged = false;
  Decl built = declaration(tree);
  if (isDamaged && !keepsDamaged)
    addBroken({tokens.indexOf(tree.start), tokens.indexOf(tree.stop) + 1});
  else
    file.declarations.push_back(std::move(built));
}

void Builder::addList(Parser::DeclarationContext &tree) {
  size_t keyword = tree.start->getType();
  Loc loc = locBeforeSemicolon(tree, tokens);
  std::vector<Decl> &list = file.declarations;
  for (Parser::FamilyContext *family : tree.family())
    list.push_back(
        {name(family), loc, {}, Family{familyKind(keyword), subscript(family->subscript())}});
  for (Parser::SignatureContext *signature : tree.signature())
    list.push_back({name(signature), loc, parameters(signature->parameters()),
                    Signal{keyword == Kind::ACTION}});
  for (Parser::NameContext *symbol : tree.name())
    list.push_back({name(symbol), loc, {}, Symbol{}});
}

Decl Builder::declaration(Parser::DeclarationContext &tree) {
  if (tree.procedure())
    return procedure(*tree.procedure());
  std::vector<Parser::NameContext *> names = tree.name();
  Decl result{names.empty() ? Name() : name(names.front()), locBeforeSemicolon(tree, tokens),
              parameters(tree.parameters())};
  switch (tree.start->getType()) {
  case Kind::IMPORT: {
    Loc path = locOf(tree.STRING());
    result.form = Import{tokens.text(path).drop_front().drop_back().str(), path};
    break;
  }
  case Kind::CONST:
    result.form = Const{expression(tree.expression())};
    break;
  case Kind::ENUM: {
    std::vector<Name> &members = result.form.emplace<Enum>().members;
    for (Parser::NameContext *member : llvm::drop_begin(names))
      members.push_back(name(member));
    break;
  }
  case Kind::CHANNELS:
    result.form = Channels{tree.PER_MESSAGE() != nullptr};
    break;
  case Kind::CHART:
    markReferences(tokens, reader.contents(tokens.indexOf(tree.block()->start)));
    result.form = Chart{block(tree.block())};
    break;
  case Kind::GRAPH:
    markReferences(tokens, reader.contents(tokens.indexOf(tree.graphBody()->start)));
    result.form = graph(tree.graphBody());
    break;
  case Kind::SYSTEM:
    result.form = system(tree.systemBody());
    break;
  case Kind::PATTERN:
    result.form = NamedPattern{pattern(tree.pattern())};
    break;
  case Kind::AUTOMATON:
    result.form = automaton(tree.automatonBody());
    break;
  case Kind::FORMULA:
    result.form = Formula{expression(tree.expression())};
    break;
  case Kind::LET:
    result.form = Let{expression(tree.expression())};
    break;
  case Kind::ASSERT:
    result.form = claim(*tree.claim());
    break;
  default:
    result.form.emplace<Network>(network(tree.networkBody())).isRing = tree.RING() != nullptr;
  }
  return result;
}

Decl Builder::procedure(Parser::ProcedureContext &tree) {
  return {name(tree.name()), locOf(&tree), parameters(tree.parameters()),
          Procedure{tree.type() ? std::optional(type(tree.type())) : std::nullopt,
                    block(tree.block())}};
}

std::vector<Parameter> Builder::parameters(Parser::ParametersContext *tree) {
  std::vector<Parameter> result;
  if (!tree)
    return result;
  for (Parser::ParameterContext *parameter : tree->parameter())
    result.push_back({name(parameter->name()),
                      parameter->type() ? std::optional(type(parameter->type())) : std::nullopt,
                      parameter->SET() != nullptr});
  return result;
}

Assert Builder::claim(Parser::ClaimContext &tree) {
  return {tree.NOT() != nullptr, named(tree.name(), nullptr, tree.arguments()),
          tree.expression() ? std::optional(expression(tree.expression())) : std::nullopt,
          locOf(&tree)};
}

Graph Builder::graph(Tree *body) {
  Graph result;
  forEach<Parser::GraphMemberContext>(body, Parser::RuleGraphMember, [&](auto &member) {
    if (member.stops.empty()) {
      result.nodes.push_back({name(member.name()), block(member.block())});
      return;
    }
    Graph::Chain chain;
    for (Parser::CalleeContext *stop : member.stops)
      (stop == member.stops.back() ? chain.targets : chain.stops).push_back(callee(stop));
    for (Parser::CalleeContext *other : member.others)
      chain.targets.push_back(callee(other));
    result.chains.push_back(std::move(chain));
  });
  return result;
}

System Builder::system(Tree *body) {
  System result;
  forEach<Parser::SystemMemberContext>(body, Parser::RuleSystemMember, [&](auto &member) {
    if (member.variable())
      result.shared.push_back(variable(*member.variable()));
    else if (member.procedure())
      result.procedures.push_back(procedure(*member.procedure()));
    else if (member.expression())
      result.finals.push_back(expression(member.expression()));
    else
      result.processes.push_back({name(member.name()), subscript(member.subscript()),
                                  locOf(&member), block(member.block())});
  });
  return result;
}

Automaton Builder::automaton(Tree *body) {
  Automaton result;
  forEach<Parser::TransitionContext>(body, Parser::RuleTransition, [&](auto &transition) {
    Automaton::Chain chain{locBeforeSemicolon(transition, tokens)};
    for (Parser::NameContext *stop : transition.stops)
      (stop == transition.stops.back() ? chain.targets : chain.stops).push_back(name(stop));
    for (Parser::NameContext *other : transition.others)
      chain.targets.push_back(name(other));
    if (transition.pattern())
      chain.label = pattern(transition.pattern());
    result.chains.push_back(std::move(chain));
  });
  return result;
}

Network Builder::network(Tree *body) {
  Network result;
  forEach<Parser::NetworkMemberContext>(body, Parser::RuleNetworkMember, [&](auto &member) {
    countPatternParts(member, 1);
    if (member.START()) {
      result.starts.push_back(pattern(member.left));
      return;
    }
    Loc arrow = member.ARROW() ? locOf(member.ARROW()) : Loc();
    result.rules.push_back({locBeforeSemicolon(member, tokens),
                            member.name() ? name(member.name()) : Name(),
                            pattern(member.left, arrow),
                            arrow ? std::optional(pattern(member.right, arrow)) : std::nullopt});
  });
  return result;
}

Loc locBeforeSemicolon(const antlr4::ParserRuleContext &tree, const Tokens &tokens) {
  size_t last = tokens.indexOf(tree.stop);
  return locOf(tree.start).through(tokens.all[last - (tokens.typeAt(last) == Kind::SEMICOLON)].loc);
}

} // namespace parley::syntax
