#include "backend/networks/patterns/Alphabet.h"

#include "ir/pattern/Spell.h"
#include "ir/support/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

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

} // namespace

Alphabet::Alphabet(llvm::ArrayRef<const Pattern *> patterns, const Vocabulary &vocabulary,
                   Budget &budget)
    : vocabulary(vocabulary), budget(budget) {
  std::vector<const LetterClass *> classes;
  for (const Pattern *pattern : patterns) {
    kind = *unify(kind, pattern->letters);
    llvm::append_range(classes, llvm::make_pointer_range(pattern->classes));
  }
  addCells(classes);

  BitsMap<llvm::BitVector, Letter> letterBySignature;
  for (auto [index, cell] : llvm::enumerate(cells)) {
    budget.check();
    llvm::BitVector signature(classes.size());
    for (auto [bit, letters] : llvm::enumerate(classes))
      signature[bit] = matches(*letters, cell);
    auto [entry, isNew] = letterBySignature.try_emplace(std::move(signature), groups.size());
    if (isNew)
      groups.emplace_back();
    groups[entry->second].push_back(index);
  }
  if (kind == LetterKind::Event)
    for (const LetterClass *letters : classes)
      written.try_emplace(lettersOf(*letters), letters);
}

Alphabet::Alphabet(const Vocabulary &vocabulary, Budget &budget)
    : vocabulary(vocabulary), budget(budget), kind(LetterKind::Symbol) {
  addCells({});
  for (uint32_t cell = 0; cell < cells.size(); ++cell)
    groups.push_back({cell});
}

void Alphabet::addCells(llvm::ArrayRef<const LetterClass *> classes) {
  if (kind == LetterKind::Symbol || (kind == LetterKind::Any && !vocabulary.symbols.empty())) {
    llvm::append_range(cells, vocabulary.symbols.ids());
    return;
  }
  std::vector<const EventFilter *> filters;
  llvm::StringSet<> procedures;
  for (const LetterClass *letters : classes) {
    letters->forEachItem([&](const ClassItem &item) {
      if (const auto *filter = std::get_if<EventFilter>(&item))
        filters.push_back(filter);
      else if (procedures.insert(std::get<ProcedureName>(item).name).second)
        cells.emplace_back(std::get<ProcedureName>(item));
    });
  }
  if (kind == LetterKind::Event)
    llvm::append_range(cells, splitEvents(filters, vocabulary, budget));
  else
    cells.emplace_back(ProcedureName());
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
  LetterSet set(size());
  for (Letter letter = 0; letter < size(); ++letter)
    set[letter] = matches(letters, letter);
  return set;
}

LetterClass Alphabet::classOf(const LetterSet &letters) const {
  if (letters.all())
    return LetterClass::any();
  if (auto known = written.find(letters); known != written.end())
    return *known->second;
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
      value = Apc(Product());
      for (uint32_t operand : node.operands)
        value = value.followedBy(values[operand], effort);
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
