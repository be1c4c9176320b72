// Says how a loop falls apart, or which process runs away in it.

#include "backend/graphs/report/Faults.h"

#include "backend/graphs/Analyses.h"
#include "backend/graphs/Witnesses.h"
#include "backend/replay/Scenario.h"
#include "ir/support/Text.h"

#include "llvm/ADT/MapVector.h"

#include <algorithm>

namespace parley {

/// The walk, turned to begin at its node nearest to `start`.
std::vector<uint32_t> Faults::fromEntry(const SplitWalk &split) const {
  std::vector<uint32_t> walk = split.walk;
  auto distance = [&](uint32_t node) { return liveness.distanceFromStart(NodeId(node)); };
  std::ranges::rotate(walk, std::ranges::min_element(walk, {}, distance));
  return walk;
}

std::vector<uint32_t> Faults::pathRound(const SplitWalk &split, size_t rounds) const {
  std::vector<uint32_t> walk = fromEntry(split);
  std::vector<uint32_t> path = liveness.pathTo(liveness.parentOf(NodeId(walk.front())));
  for (size_t done = 0; done < rounds; ++done)
    llvm::append_range(path, walk);
  return path;
}

std::optional<Witness> Faults::witnessOfLoop(const SplitWalk &split, size_t rounds) const {
  std::optional<Witness> lead = runnable(witnessOf(liveness.occurrencesOn(pathRound(split, 0))));
  if (!lead)
    return std::nullopt;
  Witness steps = witnessOf(liveness.occurrencesOn(pathRound(split, rounds)));
  // The way to the loop is in order already, so it stays in front.
  llvm::copy(lead->steps, steps.steps.begin());
  std::optional<Witness> witness = runnable(steps);
  if (witness && rounds == 1)
    witness->loopStart = lead->steps.size();
  return witness;
}

const Occurrence *Faults::crossingIn(const SplitWalk &split) const {
  const Occurrence *crossing = nullptr;
  for (const Occurrence *occurrence : liveness.occurrencesOn(fromEntry(split))) {
    const Event &event = vocabulary.events[occurrence->event];
    if (event.isSend() && event.channel == split.surplus)
      return occurrence;
    if (event.isAction() || split.far.contains(event.process) == split.far.contains(event.peer))
      continue;
    confirmReplay(split.far.contains(vocabulary.channels[event.channel].receiver));
    if (!crossing && event.isSend())
      crossing = occurrence;
  }
  return crossing;
}

Diagnostic Faults::describeSilence(const SplitWalk &split) const {
  std::vector<uint32_t> walk = fromEntry(split);
  llvm::MapVector<unsigned, llvm::MapVector<ProcessId, Loc>> sides;
  for (const Occurrence *occurrence : liveness.occurrencesOn(walk)) {
    ProcessId process = vocabulary.events[occurrence->event].process;
    sides[split.far.contains(process)].try_emplace(process, occurrence->loc);
  }
  confirmReplay(sides.size() == 2 && !crossingIn(split));

  std::vector<Note> groups;
  for (const auto &processes : llvm::make_second_range(sides)) {
    std::vector<std::string> names;
    for (ProcessId process : llvm::make_first_range(processes))
      names.push_back(vocabulary.spell(process));
    groups.push_back({processes.front().second, listOf(names)});
  }
  Diagnostic diagnostic = at(NodeId(walk.front()), Code::NotCooperative,
                             "this loop can go round with no message between " + groups[0].message +
                                 " on one side and " + groups[1].message + " on the other");
  diagnostic.note(groups[0].loc, "one side acts here");
  return diagnostic.note(groups[1].loc, "the other side acts here");
}

Diagnostic Faults::describeRunaway(const SplitWalk &split) const {
  const Occurrence *crossing = crossingIn(split);
  confirmReplay(crossing);
  const Event &send = vocabulary.events[crossing->event];
  Diagnostic diagnostic =
      at(NodeId(fromEntry(split).front()), Code::Divergence,
         vocabulary.spell(send.process) + " can run away from " + vocabulary.spell(send.peer) +
             " in this loop, so their channel can grow without limit");
  if (split.surplus)
    return diagnostic.note(crossing->loc, "each round sends more on it than it receives");
  return diagnostic.note(crossing->loc, "nothing makes " + vocabulary.spell(send.process) +
                                            " wait before it sends " +
                                            vocabulary.spell(send.label) + " again");
}

std::vector<Diagnostic> Faults::splitLoops(CutKind kind) const {
  std::vector<Diagnostic> found;
  for (const SplitWalk &split : llvm::ArrayRef(splitWalksOf(id, kind, query)).take_front(limit)) {
    found.push_back(kind == CutKind::Silent ? describeSilence(split) : describeRunaway(split));
    found.back().witness = witnessOfLoop(split, 1);
  }
  return found;
}

} // namespace parley
