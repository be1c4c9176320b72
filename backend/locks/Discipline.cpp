// `contextual`. The pass finds the breaches that a thread's own code allows; here each is shown by
// a run, or cleared because the other threads never let it happen.

#include "backend/checks/Deciders.h"
#include "backend/locks/Strategy.h"
#include "passes/locks/Contextual.h"
#include "passes/locks/Fragment.h"

namespace parley {
namespace locks {
namespace {

/// `locked` and `try` release what they take on every way out.
bool usesOnlyBlocks(const Body &body) {
  return llvm::none_of(body.code, [](const Instruction &instruction) {
    return (instruction.kind == Instruction::Kind::Acquire && instruction.blocks.empty()) ||
           (instruction.kind == Instruction::Kind::Release && !instruction.implicit);
  });
}

/// Has the explorer look for a thread that is at the breach, with the lock.
Outcome exploreFor(const Breach &breach, llvm::ArrayRef<Note> obstacles, const Program &program,
                   const Query &query) {
  System marked = program.flow.frames.system;
  const Frame &frame = program.flow.spots[breach.spot].frame;
  // No label that can be written has a backtick.
  ThreadFilter filter = {.label = "`", .locks = {{lockOf(breach.side).index, 1}}};
  marked.bodies[frame.body].code[frame.point].marks.push_back(marked.marks.add(filter.label));
  Pattern pattern = {LetterKind::Thread};
  pattern.add(LetterClass{.items = {filter}});

  const Object &whole = query.object(0);
  ObjectId system = query.module().add({whole.kind, whole.name, whole.loc, makeBody(marked)});
  ObjectId letters = query.module().add({ObjectKind::Pattern, "", {}, makeBody(pattern)});
  Outcome outcome = exploreThreads(query.with({system, letters}), obstacles, searchClasses);
  if (outcome.verdict != Verdict::Fails || isShownByHolding(breach, program.flow, program.facts))
    return outcome;

  const Instruction &statement = program.flow.at(breach.spot);
  Outcome doubt = Outcome::unknown("it may be that " + describe(breach, program.flow));
  doubt.note(statement.loc,
             llvm::Twine("a thread gets here with the lock, but the search cannot tell ") +
                 (statement.touchesShared ? "which lock it releases" : "which call took it"));
  return doubt;
}

/// Whether the thread holds the lock at the breach's statement, and any release there is of it.
bool standsAt(const Breach &breach, uint32_t index, const Flow &flow,
              const plain::SystemRun &run) try {
  const plain::Thread &thread = run.configuration.threads[index];
  const Spot &spot = flow.spots[breach.spot];
  auto isOfSide = [&](const plain::Hold &hold) {
    return sideOf(hold.lock, hold.readSide) == breach.side;
  };
  return thread.stack.back() == spot.frame && llvm::any_of(thread.holds, isOfSide) &&
         (spot.exit || run.interpreter.operandsOf(run.configuration, index, spot.frame).lock ==
                           lockOf(breach.side));
} catch (const Fault &) {
  return false;
}

Outcome ruleOut(const Breach &breach, const Prover &prover) {
  const Program &program = prover.program;
  auto holdsInCall = [&](const Sighting &thread) {
    return !thread.isFirstFrame && thread.held[breach.side] > 0;
  };
  Role role = {.places = {breach.spot}, .test = holdsInCall, .locks = {lockOf(breach.side)}};
  auto judge = [&](plain::SystemRun &run) -> std::optional<Outcome> {
    for (uint32_t thread = 0; thread < run.configuration.threads.size(); ++thread)
      if (standsAt(breach, thread, program.flow, run))
        return run.failure("");
    return std::nullopt;
  };
  Outcome outcome = prover.ruleOut(role, judge);
  if (outcome.verdict == Verdict::Unknown)
    outcome = exploreFor(breach, outcome.notes, program, prover.query);
  if (outcome.verdict == Verdict::Fails) {
    outcome.message =
        prover.query.quoted(0) + " is not contextual: " + describe(breach, program.flow);
    outcome.notes = explain(breach, program.flow, program.facts);
  }
  return outcome;
}

} // namespace
} // namespace locks

Outcome decideContextual(const Query &query) {
  auto isDisciplined = [](const Body &body) { return body.process || locks::usesOnlyBlocks(body); };
  if (llvm::all_of(query.object(0).as<System>().bodies, isDisciplined))
    return Outcome::holds();

  const locks::Program &program = locks::programOf(query);
  locks::Prover prover(program, query, locks::Prover::Effort::Full);
  locks::Verdicts verdicts;
  for (const locks::Breach &breach : locks::findBreaches(program.flow, program.facts))
    if (verdicts.add(locks::ruleOut(breach, prover)))
      break;
  if (program.facts.gap)
    verdicts.add(locks::undecidedBy(*program.facts.gap));
  return verdicts.take();
}

} // namespace parley
