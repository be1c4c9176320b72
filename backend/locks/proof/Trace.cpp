#include "backend/locks/proof/Trace.h"

#include "backend/locks/net/Search.h"
#include "backend/replay/Scenario.h"
#include "passes/locks/Fragment.h"

namespace parley::locks {
namespace {

using Entry = Trace::Entry;

/// For this many rounds, locks come to be tracked one at a time.
constexpr unsigned patientRounds = 12;

Trace traceOf(const NetRun &run, const Net &net, const Flow &flow) {
  Trace trace;
  std::vector<uint32_t> numbers(run.threadCount);
  std::vector<std::vector<const Arc *>> openCalls(run.threadCount);
  uint32_t nextNumber = flow.processes.size();
  for (const NetStep &step : run.steps) {
    const NetNode &node = net.nodes[step.node];
    if (!node.spot) {
      if (node.kind == NetNode::Kind::Spawn)
        numbers[step.child] = *node.arc;
      continue;
    }
    Entry entry = {Entry::Kind::Arc, numbers[step.thread], node.spot,
                   node.arc ? &flow.spots[node.spot].arcs[*node.arc] : nullptr};
    if (node.kind == NetNode::Kind::Stop) {
      entry.kind = Entry::Kind::Stop;
    } else if (node.kind == NetNode::Kind::Return) {
      entry.kind = Entry::Kind::Return;
      entry.arc = openCalls[step.thread].back();
      openCalls[step.thread].pop_back();
    } else if (flow.spots[node.spot].callee) {
      entry.kind = Entry::Kind::Enter;
      openCalls[step.thread].push_back(entry.arc);
    } else if (entry.arc->kind == Arc::Kind::Spawn) {
      // An idle child has no name in the net's run, but it has a number.
      numbers[step.child] = nextNumber++;
    }
    trace.entries.push_back(entry);
  }
  return trace;
}

/// The first lock that the trace takes when it is not free, or releases when it is not held, apart
/// from those that cannot be tracked. Sets the trace's doubt.
LockId findMisuse(Trace &trace, const Program &program) {
  llvm::DenseMap<std::pair<uint32_t, Side>, int64_t> ownCounts;
  llvm::DenseMap<Side, int64_t> counts;
  for (const Entry &entry : trace.entries) {
    if (entry.kind != Entry::Kind::Arc)
      continue;
    if (entry.arc->isGuess && !trace.doubt)
      trace.doubt = explainGuess(program.flow.at(entry.spot));
    bool acquires = entry.arc->kind == Arc::Kind::Acquire;
    if (!acquires && entry.arc->kind != Arc::Kind::Release)
      continue;
    Side side = entry.arc->operand;
    int64_t &own = ownCounts[{entry.thread, side}];
    bool isTaken = llvm::any_of(rivalsOf(side), [&](Side rival) { return counts[rival] > 0; });
    if (acquires ? isTaken && !(own > 0 && program.flow.isCounted(side)) : own == 0) {
      if (!program.facts.untrackable.test(side))
        return lockOf(side);
      trace.doubt = explainUntrackable(lockOf(side), program.flow, program.facts);
      return {};
    }
    own += acquires ? 1 : -1;
    counts[side] += acquires ? 1 : -1;
  }
  return {};
}

/// What the threads of a replay hold, as the flow counts it: from the start of the innermost call.
class RealGains {
public:
  explicit RealGains(const plain::Configuration &configuration) : configuration(configuration) {}

  void follow(const Entry &entry) {
    if (entry.kind == Entry::Kind::Enter)
      atOpenCalls[entry.thread].push_back(heldBy(entry.thread));
    else if (entry.kind == Entry::Kind::Return)
      atOpenCalls[entry.thread].pop_back();
  }

  int32_t of(uint32_t thread, Side side) {
    const std::vector<Holdings> &calls = atOpenCalls[thread];
    return heldBy(thread)[side] - (calls.empty() ? 0 : calls.back()[side]);
  }

private:
  Holdings heldBy(uint32_t thread) const {
    Holdings held;
    for (const plain::Hold &hold : configuration.threads[thread].holds)
      held.add(sideOf(hold.lock, hold.readSide), 1);
    return held;
  }

  const plain::Configuration &configuration;
  llvm::DenseMap<uint32_t, std::vector<Holdings>> atOpenCalls;
};

/// Makes the entry's move. A release may be a guess at the lock or at the holds that are left, and
/// no later frame would show that it was wrong.
bool takeAsGuessed(const plain::ThreadMove &move, const Entry &entry, const Flow &flow,
                   RealGains &gains, plain::SystemRun &run) {
  const Arc *arc = entry.arc;
  if (!arc || arc->kind != Arc::Kind::Release || !arc->isGuess)
    return run.take(move);
  int32_t left = gains.of(entry.thread, arc->operand) - 1;
  int32_t guessed = flow.gainedAt(arc->target)[arc->operand];
  return (guessed == manyHolds ? left > maxHolds : left == guessed) && run.take(move) &&
         gains.of(entry.thread, arc->operand) == left;
}

/// Has the interpreter follow each statement of the trace, and leaves every thread where it stops,
/// with the locks that the flow says it has there.
bool replay(const Trace &trace, const Flow &flow, plain::SystemRun &run) {
  RealGains gains(run.configuration);
  for (const Entry &entry : trace.entries) {
    gains.follow(entry);
    const Spot &spot = flow.spots[entry.spot];
    if (spot.refusedResult)
      continue;
    plain::ThreadMove move = {plain::ThreadMove::Kind::Silent, entry.thread,
                              run.configuration.threads[entry.thread].stack};
    if (move.stack.back() != spot.frame)
      return false;
    if (entry.kind == Entry::Kind::Stop)
      continue;
    if (flow.at(entry.spot).isStep()) {
      move.kind = plain::ThreadMove::Kind::Step;
    } else if (entry.kind == Entry::Kind::Enter) {
      move.stack.back() = flow.frames.suspend(spot.frame);
      move.stack.push_back(flow.spots[flow.routines[spot.callee].entry].frame);
    } else if (!flow.spots[entry.arc->target].refusedResult) {
      move.stack.pop_back_n(entry.kind == Entry::Kind::Return ? 2 : 1);
      move.stack.push_back(flow.spots[entry.arc->target].frame);
    } else {
      continue;
    }
    if (!takeAsGuessed(move, entry, flow, gains, run))
      return false;
  }
  return true;
}

/// Takes each thread that has stopped in the midst of silent code to be still running there. That
/// makes it part of no failure, and spares the judge a search of all that it could do next.
void leaveBystanders(const Trace &trace, const Flow &flow, plain::Configuration &configuration) {
  llvm::BitVector matters(configuration.threads.size());
  for (const Entry &entry : trace.entries) {
    const Spot &spot = flow.spots[entry.spot];
    bool isFinished = spot.exit && configuration.threads[entry.thread].stack.size() == 1;
    if (entry.kind == Entry::Kind::Stop)
      matters[entry.thread] =
          isFinished || spot.mayFault || spot.isStuck || flow.at(entry.spot).isStep();
  }
  for (auto [index, thread] : llvm::enumerate(configuration.threads))
    if (!matters.test(index) && !thread.position)
      thread.position =
          std::make_shared<Position>(Position{Position::Kind::Spinning, thread.stack});
}

} // namespace

std::optional<Trace> findTrace(const Program &program, Goal &goal, const Query &query) {
  SideSet tracked = goal.observed;
  if (!query.options.reduce)
    for (RoutineId process : program.flow.processes)
      tracked |= program.facts.touched[process];
  const Vocabulary &vocabulary = query.vocabulary();
  for (unsigned round = 0;; ++round) {
    Net net = buildNet(program, goal, tracked, query.budget);
    std::optional<NetRun> run = findRun(net, query.options.reduce, query.budget);
    if (!run)
      return std::nullopt;
    Trace trace = traceOf(*run, net, program.flow);
    LockId misused = findMisuse(trace, program);
    if (!misused)
      return trace;
    if (tracked.test(sideOf(misused))) {
      // Only a wrong count gets past a lock that is tracked: a guess, or one that a gap cut short.
      confirmReplay(program.facts.gap ||
                    (trace.doubt && program.flow.hoarded.test(sideOf(misused))));
      return trace;
    }
    addBothSides(tracked, misused);
    // In a large family the same mistake could be made with one member after another.
    const Family &family = vocabulary.families[vocabulary.locks[misused]];
    for (uint32_t member = 0; round >= patientRounds && member < family.size; ++member)
      addBothSides(tracked, LockId(family.first + member));
  }
}

Outcome conclude(const std::optional<Trace> &trace, Judge judge, const Program &program,
                 const Query &query) {
  if (!trace)
    return Outcome::holds();
  plain::SystemRun run(query.objectId(0), query);
  if (replay(*trace, program.flow, run)) {
    leaveBystanders(*trace, program.flow, run.configuration);
    if (std::optional<Outcome> failure = judge(run))
      return *failure;
  }
  std::optional<Note> doubt = trace->doubt ? trace->doubt : findEscape(program.flow.frames.system);
  if (!doubt)
    doubt = program.facts.gap;
  confirmReplay(doubt.has_value());
  return undecidedBy(*doubt);
}

Outcome undecidedBy(const Note &note) {
  Outcome outcome = Outcome::unknown(note.message);
  outcome.notes = {note};
  return outcome;
}

} // namespace parley::locks
