#include "backend/locks/goals/ClassGoal.h"

#include "backend/automata/Basics.h"
#include "ir/support/Sorted.h"

namespace parley::locks {
namespace {

enum LineageWord : uint8_t { ProcessFits, ProcedureIsOpen, StackStates, WordsPerFilter };

bool isAt(const ThreadFilter &filter, MarkId mark, const Instruction &next) {
  return filter.label.empty() || llvm::is_contained(next.marks, mark);
}

bool mayPass(const ThreadFilter &filter, MarkId mark, SpotId spot, const Program &program) {
  if (!isAt(filter, mark, program.flow.at(spot)))
    return false;
  if (filter.finished && !program.flow.spots[spot].exit)
    return false;
  return llvm::all_of(filter.locks, [&](Members wanted) {
    for (Side side : program.facts.mayHold(spot))
      if (wanted.contains(lockOf(side)))
        return true;
    return false;
  });
}

} // namespace

ClassGoal::ClassGoal(const Program &program, llvm::ArrayRef<const LetterClass *> classes)
    : program(program) {
  for (const LetterClass *letters : classes)
    for (const ClassItem &item : letters->items)
      add(std::get<ThreadFilter>(item));
}

void ClassGoal::add(const ThreadFilter &source) {
  const Frames &frames = program.flow.frames;
  Filter filter = {&source, frames.system.findMark(source.label)};
  if (source.stack) {
    filter.stack = std::make_unique<NfaAcceptor>(reverse(toNfa(*source.stack)));
    llvm::SmallVector<State> states;
    filter.stack->initial(states);
    filter.emptyStack = internStates(states);
  }
  for (Members members : source.locks)
    for (LockId lock : frames.vocabulary.locks.ids())
      if (members.contains(lock))
        addBothSides(observed, lock);
  observesOthers |= source.holdsOnly;
  indexOf[&source] = filters.size();
  filters.push_back(std::move(filter));
}

uint32_t ClassGoal::internStates(llvm::SmallVectorImpl<State> &states) {
  sortAndDropRepeats(states);
  return stateSets.intern(states).id;
}

Lineage ClassGoal::begin(ProcessId process) {
  llvm::SmallVector<uint32_t> words;
  for (const Filter &filter : filters)
    words.append({filter.source->process.contains(process), false, filter.emptyStack});
  return lineages.intern(words).id;
}

Lineage ClassGoal::enter(Lineage caller, const Body &procedure) {
  llvm::SmallVector<uint32_t> words(lineages[caller]);
  for (auto [index, filter] : llvm::enumerate(filters)) {
    uint32_t *own = &words[index * WordsPerFilter];
    own[ProcedureIsOpen] |= filter.source->procedure == procedure.name;
    if (!filter.stack)
      continue;
    llvm::SmallVector<State> next;
    for (auto [letter, letters] : llvm::enumerate(filter.source->stack->classes))
      if (letters.matchesProcedure(procedure.name))
        filter.stack->stepAll(stateSets[own[StackStates]], letter, next);
    own[StackStates] = internStates(next);
  }
  return lineages.intern(words).id;
}

bool ClassGoal::isIn(const LetterClass &letters, const Sighting &thread) {
  return !program.flow.spots[thread.spot].refusedResult &&
         letters.matchesThread(
             [&](const ThreadFilter &filter) { return passes(indexOf.at(&filter), thread); });
}

bool ClassGoal::passes(size_t index, const Sighting &thread) {
  const Filter &filter = filters[index];
  const ThreadFilter &source = *filter.source;
  Interner::Words own = lineages[thread.lineage].slice(index * WordsPerFilter);
  if (!own[ProcessFits] || !isAt(source, filter.mark, program.flow.at(thread.spot)))
    return false;
  if (source.finished && !thread.isFinished)
    return false;
  if (!source.procedure.empty() && (!own[ProcedureIsOpen] || thread.isFinished))
    return false;
  if (filter.stack) {
    Interner::Words states = stateSets[thread.isFinished ? filter.emptyStack : own[StackStates]];
    if (llvm::none_of(states, [&](State state) { return filter.stack->accepts(state); }))
      return false;
  }
  llvm::SmallVector<LockId> held;
  for (Holdings::Entry entry : thread.held)
    held.push_back(lockOf(entry.side));
  return source.allowsLocks(held) && !(source.holdsOnly && thread.holdsOthers);
}

std::vector<SpotId> placesOf(const LetterClass &letters, const Program &program) {
  llvm::DenseMap<const ThreadFilter *, MarkId> marks;
  for (const ClassItem &item : letters.items) {
    const auto &filter = std::get<ThreadFilter>(item);
    marks[&filter] = program.flow.frames.system.findMark(filter.label);
  }
  return program.spotsWhere([&](SpotId spot) {
    return letters.negated || letters.matchesThread([&](const ThreadFilter &filter) {
      return mayPass(filter, marks.at(&filter), spot, program);
    });
  });
}

} // namespace parley::locks
