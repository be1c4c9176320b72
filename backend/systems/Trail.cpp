#include "backend/systems/Trail.h"

#include "backend/replay/Scenario.h"

#include <numeric>

namespace parley {
namespace {

using Kind = LocalMove::Kind;
using MoveKind = plain::ThreadMove::Kind;

/// Has the sender of each bundle send the message that its receiver took it for.
void unbundle(llvm::MutableArrayRef<Firing> run, Tabulator &tabulator) {
  llvm::DenseMap<uint32_t, std::deque<Firing *>> inTransit;
  for (Firing &firing : run) {
    const LocalMove &move = firing.move;
    if (move.kind == Kind::Send)
      inTransit[move.subject].push_back(&firing);
    if (move.kind != Kind::Receive)
      continue;
    Firing &send = *inTransit[move.subject].front();
    inTransit[move.subject].pop_front();
    if (!tabulator.tables().channels[move.subject].messages[move.operand].alternatives.empty())
      send.move.offer = tabulator.offerToSend(send.table, send.source, send.move,
                                              tabulator.vocabulary.events[move.event].label);
  }
}

/// Makes the moves of the tabulator's own tables in the interpreter.
class Player {
public:
  Player(const Trail &trail, const Tabulator &tabulator, uint32_t depth, plain::SystemRun &run)
      : trail(trail), tabulator(tabulator), depth(depth), run(run) {
    for (auto [table, thread] : llvm::enumerate(tabulator.tables().threads))
      arrive(table, table, thread.initial);
    nextThread = tabulator.tables().threads.size();
  }

  void play(const Firing &firing) {
    const LocalMove &move = firing.move;
    if (move.kind == Kind::Silent)
      return arrive(firing.thread, firing.table, move.target);
    plain::ThreadMove step = {
        move.kind == Kind::Queue ? MoveKind::Queue : MoveKind::Step, firing.thread,
        tabulator.source(firing.table, firing.source).position.offers[move.offer]};
    if (move.kind == Kind::Failing) {
      failures[firing.thread] = step;
      return;
    }
    const Tables &tables = tabulator.tables();
    if (move.kind == Kind::Receive)
      step.sender = tables.threads[tables.channels[move.subject].sender].process;
    trail.take(step, run);
    arrive(firing.thread, firing.table, move.target);
    if (move.kind == Kind::Spawn)
      arrive(nextThread++, firing.table, move.operand);
  }

  /// An error ends the run, so it is put off until it is asked for.
  void fail(uint32_t thread) {
    confirmReplay(failures.contains(thread));
    trail.take(failures[thread], run);
  }

private:
  void arrive(uint32_t thread, uint32_t table, LocalId state) {
    Tabulator::Source source = tabulator.source(table, state);
    // The interpreter looks deeper than the search did, and may find no such position. It picks one
    // with the thread's next move.
    if (source.role != Tabulator::Source::Role::Standing ||
        !hiddenCalls(tabulator.frames, source.position, depth).empty())
      return;
    plain::ThreadMove stand = {MoveKind::Stand, thread, source.position.stack};
    if (source.position.kind == Position::Kind::Failed)
      failures[thread] = stand;
    else
      trail.take(stand, run);
  }

  const Trail &trail;
  const Tabulator &tabulator;
  uint32_t depth;
  plain::SystemRun &run;
  uint32_t nextThread = 0;
  llvm::DenseMap<uint32_t, plain::ThreadMove> failures;
};

} // namespace

Trail::Trail(Compiled &compiled, Search &search, StateId state)
    : compiled(compiled), limits(search.space().plan.limits),
      numbers(compiled.tables().threads.size()) {
  std::iota(numbers.begin(), numbers.end(), 0);
  uint32_t nextNumber = numbers.size();
  std::vector<StateId> path = search.pathTo(state);
  for (auto [source, target] : llvm::zip(path, llvm::drop_begin(path))) {
    Search::Successors successors = search.successorsOf(source);
    const Transition &transition = successors.transitions.at(
        llvm::find(successors.targets, target) - successors.targets.begin());
    for (Firing firing : transition.firings) {
      firing.thread = numbers[firing.thread];
      firings.push_back(firing);
    }
    if (transition.origins.empty())
      continue;
    std::vector<uint32_t> before = std::exchange(numbers, {});
    for (uint32_t origin : transition.origins)
      numbers.push_back(origin == Lineup::newborn ? nextNumber : before[origin]);
    nextNumber += firings.back().move.kind == Kind::Spawn;
  }
}

/// Goes through the run backwards, keeping what the finishing threads do and all that this needs.
std::vector<Firing> Trail::causesOf(llvm::ArrayRef<Finish> finishes) const {
  struct Traffic {
    int64_t sends = 0;
    int64_t receives = 0;
    int64_t sendsNeeded = 0;
    int64_t receivesNeeded = 0;
  };
  std::vector<Traffic> channels(compiled.tables().channels.size());
  for (const Firing &firing : firings)
    if (firing.move.kind == Kind::Send || firing.move.kind == Kind::Receive)
      ++(firing.move.kind == Kind::Send ? channels[firing.move.subject].sends
                                        : channels[firing.move.subject].receives);
  llvm::BitVector isNeeded(numbers.size());
  for (const Finish &finish : finishes) {
    isNeeded.set(finish.thread);
    if (!finish.stance)
      continue;
    // A message that the thread refuses must stay at the head of its channel.
    for (const Stance::Ear &ear : finish.stance->ears)
      channels[ear.channel].sendsNeeded = channels[ear.channel].receives + 1;
  }

  std::vector<Firing> kept;
  for (const Firing &firing : llvm::reverse(firings)) {
    auto needed = isNeeded[firing.thread];
    if (firing.move.kind == Kind::Send) {
      Traffic &traffic = channels[firing.move.subject];
      needed = needed || traffic.sends <= traffic.sendsNeeded;
      if (needed)
        traffic.receivesNeeded = std::max(traffic.receivesNeeded, traffic.sends - limits.messages);
      --traffic.sends;
    } else if (firing.move.kind == Kind::Receive) {
      Traffic &traffic = channels[firing.move.subject];
      needed = needed || traffic.receives <= traffic.receivesNeeded;
      if (needed)
        traffic.sendsNeeded = std::max(traffic.sendsNeeded, traffic.receives);
      --traffic.receives;
    }
    if (needed)
      kept.push_back(firing);
  }
  std::reverse(kept.begin(), kept.end());
  return kept;
}

/// The interpreter runs the code as it is written, so the thread may be in another copy of a tail.
Stack Trail::asWritten(const Stack &stack, uint32_t index, const plain::SystemRun &run) const {
  if (!compiled.tails || !compiled.tails->sharesAny())
    return stack;
  const plain::Thread &thread = run.configuration.threads[index];
  Positions positions(run.interpreter.frames, thread.process, run.interpreter.budget, limits.depth);
  std::vector<Stack> standings;
  std::vector<Stack> beyond;
  for (const Position &position :
       thread.position ? std::vector{*thread.position} : positions.settle(thread.stack)) {
    standings.push_back(position.stack);
    llvm::append_range(beyond, llvm::concat<const Stack>(position.commitments, position.offers));
  }
  for (const Stack &written : llvm::concat<Stack>(standings, beyond))
    if (compiled.tails->areAlike(written, stack))
      return written;
  return stack;
}

void Trail::take(plain::ThreadMove move, plain::SystemRun &run) const {
  move.stack = asWritten(move.stack, move.thread, run);
  confirmReplay(run.take(move));
}

void Trail::comeTo(const Stack &step, uint32_t thread, plain::SystemRun &run) const {
  Stack written = asWritten(step, thread, run);
  auto offersIt = [&](const Position &position) {
    return llvm::is_contained(position.offers, written);
  };
  confirmReplay(run.interpreter.pick(run.configuration, thread, offersIt, written.size()));
}

plain::SystemRun Trail::replayFor(llvm::ArrayRef<Finish> finishes, const Query &query) const {
  return replay(compiled.traits.passesMessagesOnly() ? causesOf(finishes) : firings, finishes,
                query);
}

plain::SystemRun Trail::replay(std::vector<Firing> run, llvm::ArrayRef<Finish> finishes,
                               const Query &query) const {
  run = compiled.lift(std::move(run), finishes);
  unbundle(run, compiled.tabulator);
  plain::SystemRun replayed(compiled.system, query);
  Player player(*this, compiled.tabulator, limits.depth, replayed);
  for (const Firing &firing : run)
    player.play(firing);
  auto finishesThere = [](const Position &position) {
    return position.kind == Position::Kind::Finished;
  };
  for (const Finish &finish : finishes) {
    if (!finish.stance)
      player.fail(numberOf(finish.thread));
    else if (finish.stance->atEnd)
      replayed.interpreter.pick(replayed.configuration, numberOf(finish.thread), finishesThere);
  }
  return replayed;
}

Outcome reportRuntimeError(Compiled &compiled, Search &search, const Query &query) {
  const auto &threads = search.load(search.found()).threads;
  auto failed = llvm::find_if(threads, [](const Configuration::Thread &thread) {
    return thread.state->status == LocalState::Status::Failed;
  });
  Finish finish = {uint32_t(failed - threads.begin())};
  std::optional<Outcome> error =
      Trail(compiled, search, search.found()).replayFor(finish, query).runtimeError();
  confirmReplay(error.has_value());
  return *error;
}

} // namespace parley
