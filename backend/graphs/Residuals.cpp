#include "backend/graphs/Residuals.h"

#include "backend/graphs/compare/Gaps.h"
#include "ir/support/Forget.h"

namespace parley {
namespace {

/// Takes the oldest gaps that can be empty to be so, until the list fits. Gives whether it does.
bool shorten(llvm::SmallVectorImpl<uint32_t> &list, size_t limit, const Gaps &gaps) {
  for (size_t index = 0; list.size() > limit && index + 1 < list.size();) {
    if (gaps.canBeEmpty(GapId(list[index])))
      list.erase(list.begin() + index);
    else
      ++index;
  }
  return list.size() <= limit;
}

} // namespace

struct Residuals::Tables {
  Tables(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget)
      : trace(trace), vocabulary(vocabulary), gaps(trace, vocabulary, budget) {}

  const Nfa &trace;
  const Vocabulary &vocabulary;
  Gaps gaps;
  Interner lists;
};

Residuals::Residuals(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget,
                     size_t gapLimit)
    : tables(std::make_unique<Tables>(trace, vocabulary, budget)), gapLimit(gapLimit) {}

Residuals::~Residuals() = default;

void Residuals::initial(llvm::SmallVectorImpl<State> &out) {
  if (!isEmptyWhenTrimmed(tables->trace))
    out.push_back(tables->lists.intern(tables->gaps.rest(Nfa::initial).index).id);
}

void Residuals::step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) {
  follow(state, letter, [&](Move move) { out.push_back(move.target); });
}

void Residuals::follow(State state, Letter letter, llvm::function_ref<void(Move)> take) {
  Gaps &gaps = tables->gaps;
  ProcessId process = tables->vocabulary.events[EventId(letter)].process;
  llvm::SmallVector<uint32_t, 8> earlier;
  for (Interner::Words later = tables->lists[state];;) {
    GapId gap(later.front());
    later = later.drop_front();
    for (Gaps::Split split : gaps.split(gap, EventId(letter))) {
      llvm::SmallVector<uint32_t, 8> list = earlier;
      for (GapId part : {split.before, split.after})
        if (part)
          list.push_back(part.index);
      llvm::append_range(list, later);
      dropped |= list.size() > gapLimit;
      if (shorten(list, gapLimit, gaps))
        take({letter, tables->lists.intern(list).id, split.loc});
    }
    std::optional<GapId> passed = later.empty() ? std::nullopt : gaps.without(gap, process);
    if (!passed)
      return;
    if (*passed)
      earlier.push_back(passed->index);
  }
}

bool Residuals::accepts(State state) {
  return llvm::all_of(tables->lists[state],
                      [&](uint32_t gap) { return tables->gaps.canBeEmpty(GapId(gap)); });
}

bool Residuals::canStop(State state, ProcessId process) {
  return llvm::all_of(tables->lists[state],
                      [&](uint32_t gap) { return tables->gaps.canAvoid(GapId(gap), process); });
}

size_t Residuals::gapCount(State state) const { return tables->lists[state].size(); }

std::optional<State> Residuals::plainState(State state) const {
  Interner::Words list = tables->lists[state];
  if (list.size() != 1)
    return std::nullopt;
  return tables->gaps.beginning(GapId(list.front()));
}

llvm::SmallVector<Residuals::Stretch> Residuals::stretchesOf(State state) const {
  const Gaps &gaps = tables->gaps;
  llvm::SmallVector<Stretch> stretches;
  Interner::Words list = tables->lists[state];
  for (uint32_t index : list.drop_back()) {
    GapId gap(index);
    stretches.push_back(
        {gaps.beginning(gap), gaps.ending(gap), gaps.processesOf(gap), gaps.canBeEmpty(gap)});
  }
  GapId rest(list.back());
  stretches.push_back({gaps.beginning(rest), std::nullopt, {}, gaps.canBeEmpty(rest)});
  return stretches;
}

size_t Residuals::footprint() const {
  constexpr size_t bytesPerList = 128;
  return tables->lists.size() * bytesPerList;
}

void Residuals::keepOnly(llvm::MutableArrayRef<State> states) {
  forgetAllBut(states, tables->lists);
}

} // namespace parley
