#include "backend/products/graph/WovenSchedules.h"

#include "backend/automata/Basics.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/products/LeadIn.h"
#include "ir/support/Sorted.h"

#include "llvm/ADT/SmallBitVector.h"

#include <algorithm>

namespace parley::products {

bool hasNoLoop(ObjectId view, const Query &query) {
  return !llvm::is_contained(findComponents(toDigraph(traceOf(view, query))).cyclic, true);
}

bool isTame(ObjectId view, const Query &query) {
  return isCooperative(view, query) || hasNoLoop(view, query);
}

WovenSchedules::WovenSchedules(const Weave &weave, uint32_t bound, WeavingLimits limits,
                               const Query &query)
    : weave(weave), stateLimit(limits.states), vocabulary(query.vocabulary()),
      budget(query.budget) {
  if (llvm::any_of(weave.views,
                   [&](ObjectId view) { return isEmptyWhenTrimmed(traceOf(view, query)); }))
    return;
  for (ObjectId view : weave.views)
    views.emplace_back(withoutLeadIn(traceOf(view, query)), bound,
                       isTame(view, query) ? SIZE_MAX : limits.gaps, vocabulary, budget);
  states.intern(std::vector<State>(views.size(), GraphSchedules::initial));
}

void WovenSchedules::initial(llvm::SmallVectorImpl<State> &out) {
  if (!views.empty())
    out.push_back(0);
}

/// None unless the whole team can do the action.
WovenSchedules::Targets WovenSchedules::targetsOf(State state, const Team &team, Letter letter) {
  Targets targets;
  for (View view : team) {
    auto found = std::ranges::equal_range(optionsAt(state, view).moves, letter, {}, &Move::letter);
    if (found.empty())
      return {};
    targets.emplace_back(view, found.front().target);
  }
  return targets;
}

void WovenSchedules::forEachMove(State state,
                                 llvm::function_ref<void(const Move &, const Targets &)> visit) {
  for (View view = 0; view < views.size(); ++view) {
    for (const Move &move : optionsAt(state, view).moves) {
      if (!vocabulary.events[EventId(move.letter)].isAction()) {
        visit(move, {{view, move.target}});
        continue;
      }
      for (const Team &team : weave.teams.at(EventId(move.letter)))
        if (team.front() == view)
          if (Targets targets = targetsOf(state, team, move.letter); !targets.empty())
            visit(move, targets);
    }
  }
}

State WovenSchedules::stateAfter(State state, const Targets &targets) {
  if (states.size() > stateLimit)
    throw TooManyStates();
  llvm::SmallVector<State, 8> next(states[state]);
  for (auto [view, target] : targets)
    next[view] = target;
  return states.intern(next).id;
}

void WovenSchedules::moves(State state, llvm::SmallVectorImpl<Move> &out) {
  forEachMove(state, [&](const Move &move, const Targets &targets) {
    out.push_back({move.letter, stateAfter(state, targets), move.loc});
  });
}

void WovenSchedules::step(State state, Letter letter, llvm::SmallVectorImpl<State> &out) {
  forEachMove(state, [&](const Move &move, const Targets &targets) {
    if (move.letter == letter)
      out.push_back(stateAfter(state, targets));
  });
}

bool WovenSchedules::accepts(State state) {
  return llvm::all_of(llvm::seq<View>(views.size()),
                      [&](View view) { return optionsAt(state, view).accepts; });
}

/// A process can go on if it has a move that is not barred, or waits for one that can go on.
bool WovenSchedules::isDoomed(State state, llvm::ArrayRef<Letter> barred) {
  if (barred.empty())
    return false;
  llvm::SmallBitVector goesOn(vocabulary.processes.size());
  forEachMove(state, [&](const Move &move, const Targets &) {
    if (!std::ranges::binary_search(barred, move.letter))
      goesOn.set(vocabulary.events[EventId(move.letter)].process.index);
  });
  for (size_t known = 0; std::exchange(known, goesOn.count()) != goesOn.count();)
    for (View view = 0; view < views.size(); ++view)
      for (const Wait &wait : optionsAt(state, view).waits)
        if (goesOn.test(wait.peer.index))
          goesOn.set(wait.process.index);
  for (View view = 0; view < views.size(); ++view)
    for (ProcessId process : optionsAt(state, view).unfinished)
      if (!goesOn.test(process.index))
        return true;
  return false;
}

bool WovenSchedules::lostWords() const {
  return llvm::any_of(views, [](const GraphSchedules &view) { return view.lostWords(); });
}

bool WovenSchedules::isJam(State state) {
  llvm::SmallVector<Wait> waits;
  for (View view = 0; view < views.size(); ++view)
    llvm::append_range(waits, optionsAt(state, view).waits);
  if (llvm::none_of(waits, [](const Wait &wait) { return wait.isForRoom; }))
    return false;
  std::vector<Digraph::Arc> arcs;
  for (const Wait &wait : waits)
    arcs.emplace_back(wait.process.index, wait.peer.index);
  Components circles = findComponents(Digraph(vocabulary.processes.size(), arcs));
  return llvm::any_of(waits, [&](const Wait &wait) {
    return wait.isForRoom && circles.of[wait.process.index] == circles.of[wait.peer.index];
  });
}

bool WovenSchedules::canJam() {
  llvm::SmallVector<Move> unused;
  for (State state = 0; state < states.size(); ++state) {
    budget.addStates();
    if (isJam(state) || lostWords())
      return true;
    unused.clear();
    moves(state, unused);
  }
  return false;
}

llvm::SmallVector<State> WovenSchedules::read(const Witness &run) {
  llvm::SmallVector<State> current;
  initial(current);
  for (const Step &taken : run.steps) {
    if (!taken.event)
      continue;
    stepAll(std::exchange(current, {}), taken.event.index, current);
    sortAndDropRepeats(current);
  }
  return current;
}

} // namespace parley::products
