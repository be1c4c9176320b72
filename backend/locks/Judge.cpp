#include "backend/locks/Judge.h"

#include "backend/automata/Basics.h"
#include "backend/automata/NfaAcceptor.h"
#include "ir/pattern/Spell.h"
#include "ir/support/Text.h"
#include "passes/locks/Contextual.h"

namespace parley::locks {
namespace {

std::optional<Outcome> deepen(decltype(findClasses) find, plain::SystemRun &run,
                              const Query &query) {
  constexpr size_t maxDepth = 2048;
  std::optional<Outcome> failure;
  for (size_t depth = 1; !failure && depth <= maxDepth; depth *= 2)
    failure = find(run, query, depth);
  return failure;
}

bool matchesCalls(const Pattern &pattern, llvm::ArrayRef<llvm::StringRef> calls) {
  NfaAcceptor acceptor(toNfa(pattern));
  llvm::SmallVector<State> states;
  acceptor.initial(states);
  for (llvm::StringRef call : calls) {
    llvm::SmallVector<State> next;
    for (auto [letter, letters] : llvm::enumerate(pattern.classes))
      if (letters.matchesProcedure(call))
        acceptor.stepAll(states, letter, next);
    states = std::move(next);
  }
  return llvm::any_of(states, [&](State state) { return acceptor.accepts(state); });
}

/// The threads of a run, each with the stacks at which it may be seen.
class Lineup {
public:
  Lineup(plain::SystemRun &run, size_t depth) : run(run) {
    for (const plain::Thread &thread : run.configuration.threads) {
      Positions positions(run.interpreter.frames, thread.process, run.interpreter.budget,
                          thread.stack.size() + depth - 1);
      views.push_back(depth == 0 ? std::vector<Stack>{thread.stack}
                                 : positions.sightings(thread.stack));
    }
  }

  uint32_t size() const { return views.size(); }
  llvm::ArrayRef<Stack> stacksOf(uint32_t thread) const { return views[thread]; }

  /// A stack at which the thread is in the class, or null.
  const Stack *find(uint32_t index, const LetterClass &letters) const {
    const plain::Thread &thread = run.configuration.threads[index];
    llvm::SmallVector<LockId> held;
    for (const plain::Hold &hold : thread.holds)
      held.push_back(hold.lock);
    ProcessId process = thread.isSpawned() ? ProcessId() : thread.process;
    for (const Stack &stack : views[index])
      if (isIn(letters, process, stack, held, run.interpreter.frames.system))
        return &stack;
    return nullptr;
  }

  void describe(uint32_t thread, const LetterClass &letters, Outcome &outcome) const {
    run.describe(thread, *find(thread, letters),
                 "is in " + spell(letters, run.interpreter.vocabulary) + " here", outcome);
  }

private:
  plain::SystemRun &run;
  std::vector<std::vector<Stack>> views;
};

/// A different thread for each class, by augmenting paths.
std::optional<std::vector<uint32_t>> cast(const Lineup &lineup,
                                          llvm::ArrayRef<const LetterClass *> classes) {
  // The vertices are the classes and then the threads. An arc to a class is a choice made.
  uint32_t firstThread = classes.size();
  std::vector<Digraph::Arc> candidates;
  for (auto [index, letters] : llvm::enumerate(classes))
    for (uint32_t thread = 0; thread < lineup.size(); ++thread)
      if (lineup.find(thread, *letters))
        candidates.emplace_back(index, firstThread + thread);

  std::vector<uint32_t> chosen;
  for (uint32_t index = 0; index < classes.size(); ++index) {
    std::vector<Digraph::Arc> arcs = candidates;
    for (auto [other, thread] : llvm::enumerate(chosen))
      arcs.emplace_back(firstThread + thread, other);
    Digraph graph(firstThread + lineup.size(), arcs);
    auto path = shortestPath(graph, index, [&](uint32_t vertex) {
      return vertex >= firstThread && graph.successors(vertex).empty();
    });
    if (!path)
      return std::nullopt;
    chosen.emplace_back();
    for (size_t step = 0; step < path->size(); step += 2)
      chosen[(*path)[step]] = (*path)[step + 1] - firstThread;
  }
  return chosen;
}

/// The processes as declared, each after its children, the oldest first.
std::vector<uint32_t> listThreads(const plain::Configuration &configuration) {
  std::vector<std::vector<uint32_t>> children(configuration.threads.size());
  std::vector<uint32_t> pending;
  for (auto [index, thread] : llvm::enumerate(configuration.threads))
    (thread.isSpawned() ? children[thread.parent] : pending).push_back(index);
  std::vector<uint32_t> listed;
  while (!pending.empty()) {
    listed.push_back(pending.back());
    pending.pop_back();
    llvm::append_range(pending, children[listed.back()]);
  }
  std::ranges::reverse(listed);
  return listed;
}

/// The classes that the listed threads stand for in a match.
std::optional<Word> match(const Lineup &lineup, llvm::ArrayRef<uint32_t> listed,
                          const Pattern &pattern) {
  // A copy of the pattern's automaton for each number of threads read.
  Nfa single = toNfa(pattern);
  Nfa layers;
  layers.states.resize(single.size() * (listed.size() + 1));
  for (State state = 0; state < layers.size(); ++state) {
    size_t read = state / single.size();
    const Nfa::StateData &source = single.states[state % single.size()];
    layers.states[state].accepting = source.accepting && read == listed.size();
    for (const Move &move : source.moves)
      if (move.letter == epsilon)
        layers.addMove(state, epsilon, read * single.size() + move.target);
      else if (read < listed.size() && lineup.find(listed[read], pattern.classes[move.letter]))
        layers.addMove(state, move.letter, (read + 1) * single.size() + move.target);
  }
  std::optional<Path> path = shortestAccepted(layers);
  return path ? std::optional(wordOf(*path)) : std::nullopt;
}

/// The hold with which the thread breaks contextual locking if it is seen at `stack`, or null.
const plain::Hold *findBreachingHold(const plain::SystemRun &run, uint32_t thread,
                                     const Stack &stack) try {
  auto holds = llvm::reverse(run.configuration.threads[thread].holds);
  const Instruction &next = run.interpreter.frames.at(stack.back());
  if (returnsToCaller(stack, run.interpreter.frames)) {
    auto own = std::ranges::find(holds.begin(), holds.end(), stack.size(), &plain::Hold::depth);
    return own != holds.end() ? &*own : nullptr;
  }
  if (next.kind != Instruction::Kind::Release)
    return nullptr;
  LockId lock = run.interpreter.operandsOf(run.configuration, thread, stack.back()).lock;
  auto latest = llvm::find_if(holds, [&](const plain::Hold &hold) {
    return hold.lock == lock && hold.readSide == next.readSide;
  });
  return latest != holds.end() && latest->depth < stack.size() ? &*latest : nullptr;
} catch (const Fault &) {
  // The run ends there, and releases nothing.
  return nullptr;
}

Outcome reportBreach(const plain::SystemRun &run, const Stack &stack, const plain::Hold &hold,
                     const Query &query) {
  const Frames &frames = run.interpreter.frames;
  const Instruction &next = frames.at(stack.back());
  Loc call = frames.at(stack[stack.size() - 2]).loc;
  std::string procedure = quote(frames.system.bodies[stack.back().body].name);
  std::string lock = describe(sideOf(hold.lock, hold.readSide), query.vocabulary());
  bool isRelease = next.kind == Instruction::Kind::Release;
  Outcome outcome = run.failure(
      query.quoted(0) + " is not contextual: " + describeBreach(procedure, isRelease, lock));
  if (isRelease)
    outcome.notes = {{call, procedure + " is called here with " + lock + " held"},
                     {next.loc, "it releases " + lock + " here"}};
  else
    outcome.notes = {{call, procedure + " is called here"},
                     {hold.loc, "it takes " + lock + " here"},
                     {next.loc, "and returns here without releasing it"}};
  return outcome;
}

} // namespace

bool isIn(const LetterClass &letters, ProcessId process, const Stack &stack,
          llvm::ArrayRef<LockId> held, const System &system) {
  const Instruction &next = system.bodies[stack.back().body].code[stack.back().point];
  bool isFinished = stack.size() == 1 &&
                    (next.kind == Instruction::Kind::Return || next.kind == Instruction::Kind::End);
  llvm::SmallVector<llvm::StringRef> calls;
  for (const Frame &frame : llvm::reverse(stack))
    if (!isFinished && !system.bodies[frame.body].process)
      calls.push_back(system.bodies[frame.body].name);
  return letters.matchesThread([&](const ThreadFilter &filter) {
    auto isNamed = [&](MarkId mark) { return system.marks[mark] == filter.label; };
    return filter.process.contains(process) && (!filter.finished || isFinished) &&
           (filter.label.empty() || llvm::any_of(next.marks, isNamed)) &&
           (filter.procedure.empty() || llvm::is_contained(calls, filter.procedure)) &&
           filter.allowsLocks(held) && (!filter.stack || matchesCalls(*filter.stack, calls));
  });
}

bool returnsToCaller(const Stack &stack, const Frames &frames) try {
  if (stack.size() == 1 || frames.at(stack.back()).kind != Instruction::Kind::Return)
    return false;
  frames.operands(stack.back());
  return true;
} catch (const Fault &) {
  return false;
}

std::vector<const LetterClass *> classesIn(const Query &query) {
  std::vector<const LetterClass *> classes;
  for (size_t index = 1; index < query.arguments.size(); ++index)
    classes.push_back(query.object(index).as<Pattern>().asClass());
  return classes;
}

std::optional<Outcome> findClasses(plain::SystemRun &run, const Query &query, size_t depth) {
  std::vector<const LetterClass *> classes = classesIn(query);
  Lineup lineup(run, depth);
  std::optional<std::vector<uint32_t>> threads = cast(lineup, classes);
  if (!threads)
    return std::nullopt;

  std::vector<std::string> spellings;
  spellings.reserve(classes.size());
  for (const LetterClass *letters : classes)
    spellings.push_back(spell(*letters, query.vocabulary()));
  Outcome outcome =
      run.failure(query.quoted(0) + " can have " +
                  (classes.size() == 1 ? "a thread in " + spellings[0]
                                       : "threads in " + listOf(spellings) + " at once"));
  for (auto [thread, letters] : llvm::zip_equal(*threads, classes))
    lineup.describe(thread, *letters, outcome);
  return outcome;
}

std::optional<Outcome> findThreadPattern(plain::SystemRun &run, const Query &query, size_t depth) {
  const auto &pattern = query.object(1).as<Pattern>();
  std::vector<uint32_t> listed = listThreads(run.configuration);
  Lineup lineup(run, depth);
  std::optional<Word> letters = match(lineup, listed, pattern);
  if (!letters)
    return std::nullopt;
  Outcome outcome =
      run.failure(query.quoted(0) + " can reach a configuration that matches " + query.quoted(1));
  for (auto [thread, letter] : llvm::zip_equal(listed, *letters))
    if (!pattern.classes[letter].isAny())
      lineup.describe(thread, pattern.classes[letter], outcome);
  return outcome;
}

std::optional<Outcome> findBreach(plain::SystemRun &run, const Query &query, size_t depth) {
  Lineup lineup(run, depth);
  for (uint32_t thread = 0; thread < lineup.size(); ++thread)
    for (const Stack &stack : lineup.stacksOf(thread))
      if (const plain::Hold *hold = findBreachingHold(run, thread, stack))
        return reportBreach(run, stack, *hold, query);
  return std::nullopt;
}

std::optional<Outcome> judgeClasses(plain::SystemRun &run, const Query &query) {
  return deepen(findClasses, run, query);
}

std::optional<Outcome> judgeThreadPattern(plain::SystemRun &run, const Query &query) {
  return deepen(findThreadPattern, run, query);
}

std::optional<Outcome> judgeBreach(plain::SystemRun &run, const Query &query) {
  return deepen(findBreach, run, query);
}

} // namespace parley::locks
