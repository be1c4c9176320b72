// Classes and patterns.

#include "frontend/syntax/Builder.h"
#include "frontend/syntax/Limits.h"
#include "ir/support/Text.h"

#include "llvm/ADT/STLExtras.h"

namespace parley::syntax {
namespace {

/// A list of one is that one.
Pattern combinePatterns(Pattern::Kind kind, Loc loc, std::vector<Pattern> operands) {
  if (operands.size() == 1)
    return std::move(operands.front());
  return {.kind = kind, .loc = loc, .operands = std::move(operands)};
}

Pattern around(Pattern::Kind kind, Loc last, Pattern operand) {
  Pattern result{.kind = kind, .loc = operand.loc.through(last)};
  result.operands.push_back(std::move(operand));
  return result;
}

Pattern::Kind repeatKind(size_t token) {
  if (token == Kind::STAR)
    return Pattern::Kind::Star;
  return token == Kind::PLUS ? Pattern::Kind::Plus : Pattern::Kind::Optional;
}

/// The first or the second dot of `..`.
Pattern dotOf(const antlr4::Token *dots, uint32_t which) {
  uint32_t begin = locOf(dots).begin + which;
  return {.kind = Pattern::Kind::Any, .loc = {begin, begin + 1}};
}

} // namespace

void Builder::countPatternParts(Tree &tree, size_t count) {
  patternParts += count;
  if (patternParts <= limits::patternParts)
    return;
  diagnostics.report(Code::Limit, locOf(tree.start),
                     "the patterns of this file pass the limit of " +
                         countOf(limits::patternParts, "part"));
  throw Abandon();
}

Class Builder::letters(Parser::LettersContext *tree) {
  Class result{locOf(tree), tree->NOT() != nullptr};
  std::vector<Parser::ItemContext *> items = tree->item();
  countPatternParts(*tree, items.size() - 1);
  result.items.reserve(items.size());
  for (Parser::ItemContext *item : items)
    result.items.push_back(classItem(*item));
  return result;
}

ClassItem Builder::classItem(Parser::ItemContext &tree) {
  ClassItem result{locOf(&tree)};
  if (tree.start == tree.stop) {
    if (tree.start->getType() != Kind::WILDCARD)
      result.name = name(&tree);
  } else if (tree.ON() || tree.eventFacts()) {
    result.event = eventItem(tree);
  } else {
    result.thread = threadItem(tree);
  }
  return result;
}

EventItem Builder::eventItem(Parser::ItemContext &tree) {
  EventItem result{EventItem::Kind::On, reference(tree.reference())};
  Parser::EventFactsContext *facts = tree.eventFacts();
  if (!facts)
    return result;
  if (facts->SENDS())
    result.kind = EventItem::Kind::Send;
  else
    result.kind = facts->RECEIVES() ? EventItem::Kind::Receive : EventItem::Kind::Action;
  if (Parser::AnySignalContext *what = facts->anySignal())
    result.signal =
        what->signal() ? signal(what->signal()) : SignalUse{.loc = locOf(what), .isWildcard = true};
  if (facts->reference())
    result.peer = reference(facts->reference());
  return result;
}

ThreadItem Builder::threadItem(Parser::ItemContext &tree) {
  ThreadItem result;
  if (tree.reference())
    result.process = reference(tree.reference());
  std::vector<size_t> seen;
  for (Parser::ThreadFactContext *fact : tree.threadFact()) {
    size_t keyword = fact->start->getType();
    if (llvm::is_contained(seen, keyword))
      reject(locOf(fact), spellType(keyword) + " is given twice for one thread");
    seen.push_back(keyword);

    if (keyword == Kind::AT)
      result.label = name(fact->name());
    else if (keyword == Kind::IN)
      result.procedure = name(fact->name());
    else if (keyword == Kind::STACK)
      result.stack = std::make_shared<Pattern>(atom(fact->atom()));
    else if (keyword == Kind::FINISHED)
      result.finished = true;
    else if (fact->NOTHING() || fact->ONLY())
      result.holding = ThreadItem::Holding::Only;
    else
      result.holding = ThreadItem::Holding::AtLeast;
    for (Parser::ReferenceContext *lock : fact->reference())
      result.locks.push_back(reference(lock));
  }
  return result;
}

Pattern Builder::pattern(Parser::PatternContext *tree, Loc where) {
  if (!tree)
    return {.kind = Pattern::Kind::Sequence, .loc = where};
  std::vector<Pattern> alternatives;
  for (Parser::SequenceContext *alternative : tree->sequence())
    alternatives.push_back(sequence(*alternative));
  return combinePatterns(Pattern::Kind::Union, locOf(tree), std::move(alternatives));
}

Pattern Builder::sequence(Parser::SequenceContext &tree) {
  std::vector<Pattern> parts;
  parts.reserve(tree.children.size());
  for (Parser::FactorContext *part : tree.factor()) {
    if (part->dots)
      parts.push_back(dotOf(part->dots, 0));
    parts.push_back(factor(*part));
  }
  return combinePatterns(Pattern::Kind::Sequence, locOf(&tree), std::move(parts));
}

Pattern Builder::factor(Parser::FactorContext &tree) {
  Level level(*this, locOf(tree.start));
  countPatternParts(tree,
                    1 + (tree.dots != nullptr) + (tree.right != nullptr) + tree.repeats.size());
  Pattern result = tree.dots ? dotOf(tree.dots, 1) : atom(tree.left);
  if (tree.right) {
    result = around(Pattern::Kind::Rewrite, locOf(tree.right), std::move(result));
    result.operands.push_back(atom(tree.right));
  }
  for (const antlr4::Token *repeat : tree.repeats) {
    level.wrap(locOf(repeat));
    result = around(repeatKind(repeat->getType()), locOf(repeat), std::move(result));
  }
  return result;
}

Pattern Builder::atom(Parser::AtomContext *tree) {
  Loc loc = locOf(tree);
  switch (tree->start->getType()) {
  case Kind::DOT:
    return {.kind = Pattern::Kind::Any, .loc = loc};
  case Kind::OPEN_BRACKET:
    return {.kind = Pattern::Kind::Class, .loc = loc, .letters = letters(tree->letters())};
  case Kind::OPEN_PAREN: {
    Pattern inner = pattern(tree->pattern());
    inner.loc = loc;
    return inner;
  }
  default:
    return {.kind = Pattern::Kind::Name, .loc = loc, .name = name(tree)};
  }
}

} // namespace parley::syntax
