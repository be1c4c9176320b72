#include "backend/networks/patterns/Alphabet.h"

#include "ir/pattern/Spell.h"
#include "ir/support/Interner.h"
#include "ir/support/Sorted.h"
#include "ir/support/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <functional>

namespace parley::networks {
namespace {

using Kind = PatternNode::Kind;

/// `body*`, if the body is a class or as good as one.
std::optional<Apc> starOf(const Apc &body, size_t letterCount) {
  Atom star = {LetterSet(letterCount), true};
  for (const Product &product : body.products()) {
    if (product.size() > 1 && !llvm::all_of(product, std::mem_fn(&Atom::starred)))
      return std::nullopt;
    for (const Atom &atom : product)
      star.letters |= atom.letters;
  }
  return Apc(Product{star});
}

/// Joins halves, as one part at a time would copy a long product again and again.
Apc sequenceOf(llvm::ArrayRef<uint32_t> operands, llvm::ArrayRef<Apc> values, Effort &effort) {
  if (operands.size() <= 1)
    return operands.empty() ? Apc(Product()) : values[operands.front()];
  size_t half = operands.size() / 2;
  Apc front = sequenceOf(operands.take_front(half), values, effort);
  return front.followedBy(sequenceOf(operands.drop_front(half), values, effort), effort);
}

/// Visits the items of all the classes, each with the index of its class.
template <typename Item, typename Visit>
void forEachItem(llvm::ArrayRef<const LetterClass *> classes, Visit visit) {
  for (uint32_t number = 0; number < classes.size(); ++number)
    classes[number]->forEachItem(
        [&](const ClassItem &item) { visit(std::get<Item>(item), number); });
}

/// Whether the class has the letters that none of its items match.
bool matchesUnmentioned(const LetterClass &letters) { return letters.matches(SymbolId()); }

} // namespace

Alphabet::Alphabet(llvm::ArrayRef<const Pattern *> patterns, const Vocabulary &vocabulary,
                   Budget &budget)
    : vocabulary(vocabulary), budget(budget) {
  std::vector<const LetterClass *> classes;
  for (const Pattern *pattern : patterns) {
    kind = *unify(kind, pattern->letters);
    llvm::append_range(classes, llvm::make_pointer_range(pattern->classes));
  }
  Mentions mentions = addCells(classes);

  // A cell is known by the classes that treat it unlike the cells that they do not mention.
  Interner exceptions;
  for (auto [index, cell, mentioning] : llvm::enumerate(cells, mentions)) {
    budget.check();
    sortAndDropRepeats(mentioning);
    llvm::erase_if(mentioning, [&](uint32_t number) {
      return matches(*classes[number], cell) == matchesUnmentioned(*classes[number]);
    });
    auto [letter, isNew] = exceptions.intern(mentioning);
    if (isNew)
      groups.emplace_back();
    groups[letter].push_back(index);
  }

  budget.reserve(classes.size() * size() / CHAR_BIT);
  for (const LetterClass *letters : classes)
    known.try_emplace(letters, size(), matchesUnmentioned(*letters));
  for (Letter letter = 0; letter < size(); ++letter)
    for (uint32_t number : exceptions[letter])
      known[classes[number]][letter] = !matchesUnmentioned(*classes[number]);
  if (kind == LetterKind::Event)
    for (const LetterClass *letters : classes)
      written.try_emplace(known[letters], letters);
}

Alphabet::Alphabet(const Vocabulary &vocabulary, Budget &budget)
    : vocabulary(vocabulary), budget(budget), kind(LetterKind::Symbol) {
  addSymbols({});
  for (uint32_t cell = 0; cell < cells.size(); ++cell)
    groups.push_back({cell});
}

Alphabet::Mentions Alphabet::addCells(llvm::ArrayRef<const LetterClass *> classes) {
  if (kind == LetterKind::Symbol || (kind == LetterKind::Any && !vocabulary.symbols.empty()))
    return addSymbols(classes);
  return kind == LetterKind::Event ? addEvents(classes) : addProcedures(classes);
}

Alphabet::Mentions Alphabet::addSymbols(llvm::ArrayRef<const LetterClass *> classes) {
  llvm::append_range(cells, vocabulary.symbols.ids());
  Mentions mentions(cells.size());
  forEachItem<SymbolId>(
      classes, [&](SymbolId symbol, uint32_t number) { mentions[symbol.index].push_back(number); });
  return mentions;
}

Alphabet::Mentions Alphabet::addEvents(llvm::ArrayRef<const LetterClass *> classes) {
  std::vector<const EventFilter *> filters;
  std::vector<uint32_t> classOfFilter;
  forEachItem<EventFilter>(classes, [&](const EventFilter &filter, uint32_t number) {
    filters.push_back(&filter);
    classOfFilter.push_back(number);
  });
  Mentions mentions;
  for (EventCell &cell : splitEvents(filters, vocabulary, budget)) {
    mentions.emplace_back();
    for (uint32_t filter : cell.filters)
      mentions.back().push_back(classOfFilter[filter]);
    cells.emplace_back(std::move(cell));
  }
  return mentions;
}

Alphabet::Mentions Alphabet::addProcedures(llvm::ArrayRef<const LetterClass *> classes) {
  llvm::StringMap<size_t> cellOf;
  Mentions mentions;
  forEachItem<ProcedureName>(classes, [&](const ProcedureName &procedure, uint32_t number) {
    auto [entry, isNew] = cellOf.try_emplace(procedure.name, cells.size());
    if (isNew) {
      cells.emplace_back(procedure);
      mentions.emplace_back();
    }
    mentions[entry->second].push_back(number);
  });
  cells.emplace_back(ProcedureName());
  mentions.emplace_back();
  return mentions;
}

bool Alphabet::matches(const LetterClass &letters, const Cell &cell) {
  if (const auto *symbol = std::get_if<SymbolId>(&cell))
    return letters.matches(*symbol);
  if (const auto *events = std::get_if<EventCell>(&cell))
    return letters.matches(events->sample, events->sampleLabel);
  return letters.matchesProcedure(std::get<ProcedureName>(cell).name);
}

bool Alphabet::matches(const LetterClass &letters, Letter letter) const {
  return matches(letters, cells[groups[letter].front()]);
}

LetterSet Alphabet::lettersOf(const LetterClass &letters) const {
  budget.check();
  if (auto entry = known.find(&letters); entry != known.end())
    return entry->second;
  LetterSet set(size());
  for (Letter letter = 0; letter < size(); ++letter)
    set[letter] = matches(letters, letter);
  return set;
}

LetterClass Alphabet::classOf(const LetterSet &letters) const {
  if (letters.all())
    return LetterClass::any();
  if (auto entry = written.find(letters); entry != written.end())
    return *entry->second;
  llvm::BitVector inside(cells.size());
  for (Letter letter : letters.set_bits())
    for (uint32_t cell : groups[letter])
      inside.set(cell);
  // A list reads better than a `not`, unless it is much longer or would have no end.
  bool isOpen = std::holds_alternative<ProcedureName>(cells.back());
  LetterClass result;
  result.negated = isOpen ? inside.back() : inside.count() > 4 * (cells.size() - inside.count());
  if (result.negated)
    inside.flip();
  auto toItem = llvm::makeVisitor([](const EventCell &cell) -> ClassItem { return cell.events; },
                                  [](const auto &item) -> ClassItem { return item; });
  for (uint32_t cell : inside.set_bits())
    result.items.push_back(std::visit(toItem, cells[cell]));
  return result;
}

Nfa Alphabet::toNfa(const Pattern &pattern) const {
  return expandClasses(pattern, [&](const LetterClass &letters) {
    LetterSet set = lettersOf(letters);
    return std::vector<Letter>(set.set_bits_begin(), set.set_bits_end());
  });
}

std::optional<Apc> Alphabet::toApc(const Pattern &pattern, Effort &effort) const {
  std::vector<Apc> values;
  for (const PatternNode &node : pattern.nodes) {
    Apc value;
    if (node.kind == Kind::Class) {
      value = Apc(Product{{lettersOf(pattern.classes[node.index])}});
    } else if (node.kind == Kind::Sequence) {
      value = sequenceOf(node.operands, values, effort);
    } else if (node.kind == Kind::Union || node.kind == Kind::Optional) {
      for (uint32_t operand : node.operands)
        value.add(values[operand], effort);
      if (node.kind == Kind::Optional)
        value.add(Product(), effort);
    } else if (node.kind == Kind::Automaton) {
      return std::nullopt;
    } else {
      const Apc &body = values[node.operands.front()];
      std::optional<Apc> star = starOf(body, size());
      if (!star)
        return std::nullopt;
      value = node.kind == Kind::Plus ? body.followedBy(*star, effort) : *star;
    }
    values.push_back(std::move(value));
  }
  return values.back();
}

Pattern Alphabet::toPattern(const Nfa &nfa) const {
  Nfa drawn = nfa;
  std::vector<LetterClass> classes;
  BitsMap<LetterSet, Letter> numbers;
  for (Nfa::StateData &state : drawn.states) {
    budget.check();
    llvm::MapVector<State, LetterSet> byTarget;
    for (const Move &move : std::exchange(state.moves, {})) {
      if (move.letter == epsilon)
        state.moves.push_back(move);
      else
        byTarget.try_emplace(move.target, size()).first->second.set(move.letter);
    }
    for (const auto &[target, letters] : byTarget) {
      auto [entry, isNew] = numbers.try_emplace(letters, classes.size());
      if (isNew)
        classes.push_back(classOf(letters));
      state.moves.push_back({entry->second, target});
    }
  }
  return Pattern::of(kind, std::move(classes), std::move(drawn));
}

Pattern Alphabet::toPattern(const Apc &apc) const {
  Pattern pattern = {kind};
  PatternNode alternatives = {Kind::Union};
  for (const Product &product : apc.products()) {
    PatternNode sequence = {Kind::Sequence};
    for (const Atom &atom : product) {
      uint32_t node = pattern.add(classOf(atom.letters));
      sequence.operands.push_back(
          atom.starred ? pattern.add(PatternNode{.kind = Kind::Star, .operands = {node}}) : node);
    }
    alternatives.operands.push_back(product.size() == 1 ? sequence.operands.front()
                                                        : pattern.add(std::move(sequence)));
  }
  if (alternatives.operands.size() != 1)
    pattern.add(std::move(alternatives));
  return pattern;
}

const EventCell *Alphabet::eventsOf(Letter letter) const {
  return std::get_if<EventCell>(&cells[groups[letter].front()]);
}

std::string Alphabet::spell(Letter letter) const {
  const Cell &cell = cells[groups[letter].front()];
  if (const auto *symbol = std::get_if<SymbolId>(&cell))
    return vocabulary.spell(*symbol);
  if (const auto *events = std::get_if<EventCell>(&cell))
    return parley::spell(
        LetterClass{.items = {EventFilter::of(events->sample, events->sampleLabel)}}, vocabulary);
  llvm::StringRef name = std::get<ProcedureName>(cell).name;
  return name.empty() ? parley::spell(classOf(LetterSet(size()).set(letter)), vocabulary)
                      : spellName(name);
}

std::string Alphabet::spell(llvm::ArrayRef<Letter> word) const {
  std::vector<std::string> letters;
  for (Letter letter : word)
    letters.push_back(spell(letter));
  return word.empty() ? "()" : llvm::join(letters, " ");
}

} // namespace parley::networks
