#include "backend/products/Membership.h"

#include "backend/automata/Search.h"
#include "backend/graphs/Compare.h"
#include "backend/graphs/GraphFacts.h"
#include "backend/graphs/bounds/TraceMap.h"
#include "backend/products/Facts.h"
#include "backend/products/graph/WovenSchedules.h"
#include "backend/systems/Compare.h"

namespace parley::products {
namespace {

/// Which views do each event. The first also gets those that none has, and so rejects them.
class Shares {
public:
  Shares(const Weave &weave, const Query &query) : weave(weave), vocabulary(query.vocabulary()) {
    for (auto [view, graph] : llvm::enumerate(weave.views))
      for (const Move &move : alphabetOf(traceOf(graph, query)))
        if (ChannelId channel = vocabulary.events[EventId(move.letter)].channel)
          owners[channel] = view;
  }

  /// The letter if the view does it, or else silence.
  Letter shareOf(View view, Letter letter) const {
    if (letter == epsilon)
      return epsilon;
    auto action = weave.teams.find(EventId(letter));
    bool isOwn = action != weave.teams.end()
                     ? llvm::is_contained(action->second.front(), view)
                     : owners.lookup(vocabulary.events[EventId(letter)].channel) == view;
    return isOwn ? letter : epsilon;
  }

  Nfa shareOf(View view, Nfa schedules) const {
    for (Nfa::StateData &state : schedules.states)
      for (Move &move : state.moves)
        move.letter = shareOf(view, move.letter);
    return schedules;
  }

  /// Turns a path of the view's share of the schedules back into one of the schedules.
  Witness restore(View view, Path path, const Nfa &schedules) const {
    State state = Nfa::initial;
    for (Move &move : path) {
      const auto &moves = schedules.states[state].moves;
      const Move *found = llvm::find_if(moves, [&](const Move &whole) {
        return whole.target == move.target && shareOf(view, whole.letter) == move.letter;
      });
      confirmReplay(found != moves.end());
      move = *found;
      state = move.target;
    }
    return witnessOf(path);
  }

private:
  const Weave &weave;
  const Vocabulary &vocabulary;
  llvm::DenseMap<ChannelId, View> owners;
};

/// Throws `Undecided` only if no other view has a witness.
std::optional<Witness> findOutsideViews(const Nfa &schedules, const Query &query) {
  const Weave &weave = weaveOf(query.objectId(1), query);
  Shares shares(weave, query);
  std::optional<std::string> doubt;
  for (auto [view, graph] : llvm::enumerate(weave.views)) {
    try {
      if (std::optional<Path> path = findPathOutside(shares.shareOf(view, schedules), graph, query))
        return shares.restore(view, *path, schedules);
    } catch (const Undecided &undecided) {
      query.budget.check();
      doubt = undecided.what();
    }
  }
  if (doubt)
    throw Undecided(*doubt);
  return std::nullopt;
}

std::optional<Witness> findInsideViews(const Nfa &schedules, const Query &query) {
  const Vocabulary &vocabulary = query.vocabulary();
  const Weave &weave = weaveOf(query.objectId(1), query);
  WovenSchedules woven(weave, TraceMap(schedules, vocabulary).peak, {}, query);
  std::optional<Path> path = findCommonWord(schedules, woven, query.budget);
  if (!path)
    return std::nullopt;
  Shares shares(weave, query);
  for (auto [view, graph] : llvm::enumerate(weave.views)) {
    Path own = *path;
    for (Move &move : own)
      move.letter = shares.shareOf(view, move.letter);
    confirmReplay(isScenarioOf(traceOf(graph, query), witnessOf(own), vocabulary, query.budget));
  }
  return witnessOf(*path);
}

} // namespace

bool hasFixedShares(ObjectId product, const Query &query) {
  return llvm::all_of(weaveOf(product, query).teams,
                      [](const auto &action) { return action.second.size() == 1; });
}

bool keepsSharesInOrder(const Lockstep &lockstep, ObjectId product, const Query &query) {
  const Weave &weave = weaveOf(product, query);
  Shares shares(weave, query);
  for (View view = 0; view < weave.views.size(); ++view) {
    query.budget.check();
    llvm::DenseMap<ProcessId, llvm::SmallVector<ProcessId, 2>> commonLanes;
    for (const Beat &beat : lockstep.beats) {
      if (shares.shareOf(view, beat.id.index) == epsilon)
        continue;
      ProcessId process = query.vocabulary().events[beat.id].process;
      auto &common = commonLanes.try_emplace(process, beat.lanes).first->second;
      llvm::erase_if(common, [&](ProcessId lane) { return !llvm::is_contained(beat.lanes, lane); });
      if (common.empty())
        return false;
    }
  }
  return true;
}

bool hasRun(ObjectId product, const Witness &run, Extent extent, const Query &query) {
  WovenSchedules schedules(weaveOf(product, query), replay(run, query.vocabulary()).peak, {},
                           query);
  return llvm::any_of(schedules.read(run), [&](State state) {
    return extent == Extent::Beginning || schedules.accepts(state);
  });
}

Outcome decideInclusionInViews(const Query &query) {
  return judgeScenarios(query, [&](const Nfa &schedules) {
    return lacksIf(findOutsideViews(schedules, query), query);
  });
}

Outcome decideDisjointnessFromViews(const Query &query) {
  Outcome outcome = judgeScenarios(query, [&](const Nfa &schedules) {
    return sharesIf(findInsideViews(schedules, query), query);
  });
  return warnIfEmpty(std::move(outcome), query.objectId(1), query);
}

} // namespace parley::products
