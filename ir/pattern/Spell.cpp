#include "ir/pattern/Spell.h"

#include "ir/pattern/EventCells.h"
#include "ir/support/SignalName.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

using Texts = std::vector<std::string>;

/// Every text of `heads`, followed by the separator and every text of `tails`.
Texts combine(const Texts &heads, llvm::StringRef separator, const Texts &tails) {
  Texts texts;
  for (const std::string &head : heads)
    for (const std::string &tail : tails)
      texts.push_back((head + separator + tail).str());
  return texts;
}

/// A filter may need several items, as source can name only one value or all.
class ItemSpeller {
public:
  ItemSpeller(const Vocabulary &vocabulary,
              llvm::function_ref<std::string(const Pattern &)> spellStack)
      : vocabulary(vocabulary), spellStack(spellStack) {}

  Texts operator()(SymbolId symbol) const { return {vocabulary.spell(symbol)}; }
  Texts operator()(const ProcedureName &procedure) const { return {spellName(procedure.name)}; }

  Texts operator()(const EventFilter &filter) const {
    static constexpr const char *verbs[] = {" sends ", " receives ", " does "};
    Texts processes = members(filter.process, vocabulary.processes);
    if (!filter.kind)
      return combine({"on"}, " ", processes);
    Texts texts = combine(processes, verbs[size_t(*filter.kind)], labels(filter));
    Texts peers = members(filter.peer, vocabulary.processes);
    if (peers.front() == "_")
      return texts;
    return combine(texts, *filter.kind == Event::Kind::Send ? " to " : " from ", peers);
  }

  Texts operator()(const ThreadFilter &filter) const {
    Texts parts;
    if (!filter.process.isAll())
      parts.push_back(members(filter.process, vocabulary.processes, /*allowAll=*/false).front());
    if (!filter.label.empty())
      parts.push_back("at " + spellName(filter.label));
    Texts locks;
    for (Members lock : filter.locks)
      locks.push_back(members(lock, vocabulary.locks, /*allowAll=*/false).front());
    if (!locks.empty())
      parts.push_back((filter.holdsOnly ? "holding only " : "holding ") +
                      llvm::join(locks, " and "));
    else if (filter.holdsOnly)
      parts.emplace_back("holding nothing");
    if (!filter.procedure.empty())
      parts.push_back("in " + spellName(filter.procedure));
    if (filter.stack)
      parts.push_back("stack (" + (spellStack ? spellStack(*filter.stack) : "...") + ")");
    if (filter.finished)
      parts.emplace_back("finished");
    return {llvm::join(parts, " ")};
  }

  /// Source cannot nest a `not`, so this lists the events.
  Texts operator()(const NestedClass &nested) const {
    std::vector<const EventFilter *> filters;
    nested->forEachItem(
        [&](const ClassItem &item) { filters.push_back(&std::get<EventFilter>(item)); });
    Budget unlimited;
    Texts texts;
    for (const EventCell &cell : splitEvents(filters, vocabulary, unlimited))
      if (nested->matches(cell.sample, cell.sampleLabel))
        llvm::append_range(texts, (*this)(cell.events));
    return texts;
  }

private:
  /// With `allowAll`, a range that happens to hold every member is `_`.
  template <typename IdT>
  Texts members(Members range, const Store<IdT, FamilyId> &families, bool allowAll = true) const {
    if (range.isAll() || (allowAll && range.count == families.size()))
      return {"_"};
    Texts texts;
    uint32_t end = range.first + range.count;
    for (uint32_t index = range.first; index < end;) {
      const Family &family = vocabulary.families[families[IdT(index)]];
      bool isWhole = family.indexed && index == family.first && family.size <= end - index;
      texts.push_back(isWhole ? spellName(family.name) + "[_]" : vocabulary.spell(IdT(index)));
      index += isWhole ? family.size : 1;
    }
    return texts;
  }

  Texts labels(const EventFilter &filter) const {
    if (!filter.signal)
      return {"_"};
    const Signal &signal = vocabulary.signals[filter.signal];
    Texts texts = {spellSignalName(signal.name)};
    for (auto [index, range] : llvm::enumerate(filter.values))
      texts = combine(texts, index == 0 ? "(" : ", ", values(range, signal.fields[index].type));
    return filter.values.empty() ? texts : combine(texts, "", {")"});
  }

  Texts values(ValueRange range, Type type) const {
    if (range.low <= type.low && type.high <= range.high)
      return {"_"};
    Texts texts;
    for (int64_t value = range.low; value <= range.high; ++value)
      texts.push_back(vocabulary.spell(type, value));
    return texts;
  }

  const Vocabulary &vocabulary;
  llvm::function_ref<std::string(const Pattern &)> spellStack;
};

} // namespace

std::string spell(const LetterClass &letters, const Vocabulary &vocabulary,
                  llvm::function_ref<std::string(const Pattern &)> spellStack) {
  Texts items;
  for (const ClassItem &item : letters.items)
    llvm::append_range(items, std::visit(ItemSpeller(vocabulary, spellStack), item));
  if (items.empty())
    return letters.negated ? "[_]" : "[not _]";
  return (letters.negated ? "[not " : "[") + llvm::join(items, ", ") + "]";
}

std::string spell(llvm::ArrayRef<SymbolId> word, const Vocabulary &vocabulary) {
  auto names = llvm::map_range(word, [&](SymbolId symbol) { return vocabulary.spell(symbol); });
  return word.empty() ? "()" : llvm::join(Texts(names.begin(), names.end()), " ");
}

} // namespace parley
