#include "frontend/elaborate/pattern/Patterns.h"

#include "frontend/elaborate/Subjects.h"
#include "frontend/elaborate/pattern/Classes.h"
#include "frontend/elaborate/pattern/Names.h"
#include "ir/support/Text.h"

namespace parley::elaborate {
namespace {

using Kind = PatternNode::Kind;
using Form = syntax::Pattern::Kind;

size_t weightOf(const Pattern &pattern) {
  size_t weight = pattern.nodes.size();
  for (const LetterClass &letters : pattern.classes)
    weight += elaborate::weightOf(letters);
  for (const Nfa &automaton : pattern.automata)
    for (const Nfa::StateData &state : automaton.states)
      weight += 1 + state.moves.size();
  return weight;
}

/// Each `add` gives the index of a node, which after an error is a mere stand-in.
class PatternElaborator {
public:
  PatternElaborator(Context &context, const Scope &scope, LetterKind wanted = LetterKind::Any)
      : context(context), scope(scope), kinds(context, wanted) {}

  uint32_t add(const syntax::Pattern &syntax) {
    Context::Nested nested(context, syntax.loc);
    context.spend(syntax.loc);
    switch (syntax.kind) {
    case Form::Class:
      return addClass(classIn(syntax.letters));
    case Form::Any:
      return addClass(LetterClass::any(syntax.loc));
    case Form::Name:
      return addName(syntax.name);
    case Form::Rewrite:
      return addClass(rewrite(syntax));
    case Form::Sequence:
      return addOperator(Kind::Sequence, syntax.loc, syntax.operands);
    case Form::Union:
      return addOperator(Kind::Union, syntax.loc, syntax.operands);
    case Form::Star:
      return addOperator(Kind::Star, syntax.loc, syntax.operands);
    case Form::Plus:
      return addOperator(Kind::Plus, syntax.loc, syntax.operands);
    default:
      return addOperator(Kind::Optional, syntax.loc, syntax.operands);
    }
  }

  uint32_t addOperator(Kind kind, Loc loc, llvm::ArrayRef<syntax::Pattern> operands) {
    if (operands.size() == 1 && (kind == Kind::Sequence || kind == Kind::Union))
      return add(operands.front());
    PatternNode node = {kind, loc};
    for (const syntax::Pattern &operand : operands)
      node.operands.push_back(add(operand));
    return pattern.add(std::move(node));
  }

  uint32_t addClass(std::optional<LetterClass> letters) {
    if (!letters || !kinds.admit(letters->kind(), letters->loc))
      return addStandIn();
    // A class takes the memory of several statements.
    constexpr uint64_t costOfClass = 2;
    context.spend(letters->loc, costOfClass);
    return pattern.add(std::move(*letters));
  }

  std::optional<LetterClass> classIn(const syntax::Class &syntax) {
    // Only a procedure's name can need the hint; other kinds get a better error from `addClass`.
    bool inStack = kinds.kind() == LetterKind::Procedure;
    return elaborateClass(context, syntax, scope,
                          inStack ? LetterKind::Procedure : LetterKind::Any);
  }

  uint32_t addName(syntax::Name name) {
    std::optional<NamedPart> part = lookupPart(context, name, kinds.kind());
    if (!part)
      return addStandIn();
    if (auto *letters = std::get_if<LetterClass>(&*part))
      return addClass(std::move(*letters));
    ObjectId id = std::get<ObjectId>(*part);
    if (!kinds.admit(lettersOf(id, context.module), name.loc))
      return addStandIn();
    const Object &object = context.module[id];
    PatternNode reference = {Kind::Reference, name.loc, id.index};
    if (object.derivation)
      return pattern.add(reference);
    const auto &named = object.as<Pattern>();
    size_t weight = weightOf(named);
    // To copy large patterns too would make a long chain of names quadratic.
    constexpr size_t copyLimit = 64;
    bool isCopied = weight <= copyLimit || named.asClass();
    size_t referenced = named.referencedWeight + (isCopied ? 0 : weight);
    context.spend(name.loc, isCopied ? weight : 0);
    context.spendOnReference(name.loc, referenced);
    pattern.referencedWeight += referenced;
    return isCopied ? pattern.append(named) : pattern.add(reference);
  }

  void addAutomaton(const syntax::Automaton &automaton, Loc loc) {
    Drawing drawing = {{Kind::Automaton, loc}};
    drawing.states = {{"start", {Nfa::initial}}, {"end", {drawing.nfa.addState(true)}}};
    for (const syntax::Automaton::Chain &chain : automaton.chains) {
      for (auto [source, target] : llvm::zip(chain.stops, llvm::drop_begin(chain.stops)))
        addEdge(drawing, chain, source, target);
      for (syntax::Name target : chain.targets)
        addEdge(drawing, chain, chain.stops.back(), target);
    }
    drawing.node.index = pattern.automata.size();
    pattern.automata.push_back(std::move(drawing.nfa));
    pattern.add(std::move(drawing.node));
  }

  Pattern finish() {
    pattern.letters = kinds.kind();
    return std::move(pattern);
  }

private:
  struct NamedState {
    State state = 0;
    /// Nowhere for `start` and `end`.
    Loc firstMention;
  };
  struct Drawing {
    PatternNode node;
    Nfa nfa;
    llvm::StringMap<NamedState> states;
  };

  State stateOf(Drawing &drawing, syntax::Name name) {
    auto [entry, isNew] = drawing.states.try_emplace(name.text);
    NamedState &named = entry->second;
    if (isNew)
      named = {drawing.nfa.addState(), name.loc};
    if (named.firstMention)
      context.noteUse(name, named.firstMention);
    else
      context.noteUse(name, Use::Kind::BuiltIn);
    return named.state;
  }

  uint32_t addStandIn() { return pattern.add(LetterClass::any()); }

  void addEdge(Drawing &drawing, const syntax::Automaton::Chain &chain, syntax::Name from,
               syntax::Name to) {
    if (from.text == "end")
      context.diagnostics.report(Code::Misplaced, from.loc, "no edge can leave 'end'");
    if (to.text == "start")
      context.diagnostics.report(Code::Misplaced, to.loc, "no edge can lead to 'start'");
    State source = stateOf(drawing, from);
    State target = stateOf(drawing, to);
    if (!chain.label)
      return drawing.nfa.addMove(source, epsilon, target, chain.loc);
    uint32_t label = add(*chain.label);
    if (pattern.nodes[label].kind == Kind::Class) {
      drawing.nfa.addMove(source, pattern.nodes[label].index, target, chain.loc);
      pattern.nodes.pop_back();
    } else {
      drawing.node.operands.push_back(label);
      drawing.node.spans.emplace_back(source, target);
    }
  }

  std::optional<LetterClass> rewrite(const syntax::Pattern &syntax) {
    std::optional<LetterClass> before = sideOfRewrite(syntax.operands[0]);
    std::optional<LetterClass> after = sideOfRewrite(syntax.operands[1]);
    if (!before || !after)
      return std::nullopt;
    before->loc = syntax.loc;
    before->becomes = std::make_shared<const LetterClass>(std::move(*after));
    return before;
  }

  std::optional<LetterClass> sideOfRewrite(const syntax::Pattern &syntax) {
    size_t errorsBefore = context.diagnostics.errorCount();
    Pattern side = elaborateUnion(context, syntax, scope, LetterKind::Symbol);
    if (context.diagnostics.errorCount() > errorsBefore)
      return std::nullopt;
    if (side.asClass())
      return *side.asClass();
    context.diagnostics.report(Code::TypeMismatch, syntax.loc,
                               "each side of '/' must be one symbol or one class");
    return std::nullopt;
  }

  Context &context;
  const Scope &scope;
  KindTracker kinds;
  Pattern pattern;
};

} // namespace

Pattern elaborateUnion(Context &context, llvm::ArrayRef<syntax::Pattern> alternatives,
                       const Scope &scope, LetterKind wanted) {
  PatternElaborator elaborator(context, scope, wanted);
  elaborator.addOperator(Kind::Union, alternatives.front().loc, alternatives);
  return elaborator.finish();
}

Object::Body elaboratePattern(Context &context, const syntax::Decl &decl) {
  Scope empty;
  PatternElaborator elaborator(context, empty);
  if (const auto *automaton = decl.as<syntax::Automaton>())
    elaborator.addAutomaton(*automaton, decl.name.loc);
  else
    elaborator.add(decl.as<syntax::NamedPattern>()->pattern);
  return makeBody(elaborator.finish());
}

Object::Body elaboratePattern(Context &context, const syntax::Expr &expr, const Scope &scope) {
  PatternElaborator elaborator(context, scope);
  if (expr.kind == syntax::Expr::Kind::Pattern)
    elaborator.add(*expr.pattern);
  else if (expr.kind == syntax::Expr::Kind::Class)
    elaborator.addClass(elaborator.classIn(*expr.eventClass));
  else if (context.checkArgumentCount(expr.name, expr.loc, expr.operands.size(), 0))
    elaborator.addName(expr.name);
  return makeBody(elaborator.finish());
}

} // namespace parley::elaborate
