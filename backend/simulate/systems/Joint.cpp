#include "backend/simulate/systems/Joint.h"

#include "backend/replay/SystemRun.h"
#include "backend/replay/SystemWords.h"
#include "backend/simulate/StateSets.h"
#include "backend/simulate/systems/Outlook.h"
#include "backend/simulate/systems/Trouble.h"
#include "ir/system/Spell.h"
#include "passes/system/Traits.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace parley::simulate {
namespace {

/// The letter of a move that is a run-time error.
constexpr Letter failure = epsilon - 1;

struct Arc {
  Letter letter;
  State target;
  /// What a witness calls the step, if that says less.
  Letter alias = letter;
};

/// The configurations of a system and the steps between them, made on demand. A thread picks its
/// position only as it takes a step, so that the silent choices of others do not multiply.
class ConfigurationGraph {
public:
  ConfigurationGraph(ObjectId system, Steps &steps, const Query &query)
      : run(system, query), outlook(run.interpreter.frames, query.budget), steps(steps) {}

  plain::SystemRun run;
  Outlook outlook;

  State stateOf(plain::Configuration configuration) {
    llvm::SmallVector<uint32_t, 64> words;
    plain::encode(configuration, words);
    auto [state, isNew] = ids.intern(words);
    if (isNew) {
      wordCount += words.size();
      size_t threadCount = configuration.threads.size();
      nodes.push_back({std::move(configuration), ThreadMoves(threadCount)});
    }
    return state;
  }

  const plain::Configuration &operator[](State state) const { return nodes[state].configuration; }
  size_t sizeOf(State state) const { return ids[state].size(); }

  /// A writer that begins to wait for its lock makes a silent move.
  llvm::ArrayRef<Arc> movesOf(State state, uint32_t thread) {
    std::optional<std::vector<Arc>> &moves = nodes[state].moves[thread];
    if (!moves)
      moves = findMoves((*this)[state], thread);
    return *moves;
  }

  size_t footprint() const {
    constexpr size_t bytesPerWord = 48;
    return wordCount * bytesPerWord;
  }

  void keepOnly(llvm::MutableArrayRef<State> states) {
    std::deque<Node> old = std::exchange(nodes, {});
    ids = {};
    wordCount = 0;
    for (State &state : states)
      state = stateOf(old[state].configuration);
  }

private:
  using ThreadMoves = std::vector<std::optional<std::vector<Arc>>>;
  struct Node {
    plain::Configuration configuration;
    ThreadMoves moves;
  };

  std::vector<Arc> findMoves(const plain::Configuration &from, uint32_t index) {
    std::vector<Arc> moves;
    const plain::Thread &thread = from.threads[index];
    if (thread.position) {
      addMoves(from, index, moves);
      return moves;
    }
    for (Position &position : outlook.positionsOf(thread.process, thread.stack)) {
      bool fails = position.kind == Position::Kind::Failed;
      if (!fails && position.offers.empty() && position.commitments.empty())
        continue;
      plain::Configuration standing = from;
      standing.threads[index].stack = position.stack;
      if (fails) {
        standing.fault = position.fault;
        standing.faulty = index;
        moves.push_back({failure, stateOf(std::move(standing))});
        continue;
      }
      standing.threads[index].position = std::make_shared<Position>(std::move(position));
      addMoves(standing, index, moves);
    }
    return moves;
  }

  /// A spawn shows its arguments. Otherwise each one that has a choice would double the states.
  Letter letterOf(Step step, const plain::Configuration &from, const plain::ThreadMove &move) {
    const Frames &frames = run.interpreter.frames;
    const Instruction &instruction = frames.at(move.stack.back());
    if (instruction.kind != Instruction::Kind::Spawn || instruction.arguments.empty())
      return steps.letterOf(step);
    Operands operands = run.interpreter.operandsOf(from, move.thread, move.stack.back());
    TermSpeller speller(frames.system, frames.vocabulary);
    std::vector<std::string> arguments;
    for (auto [parameter, value] :
         llvm::zip(frames.system.bodies[instruction.callee].parameters, operands.values))
      arguments.push_back(speller.spell(frames.system.variables[parameter].type, value));
    step.text += "(" + llvm::join(arguments, ", ") + ")";
    return steps.letterOf(step);
  }

  /// For a thread that has picked its position. Calls itself once, for a commitment.
  void addMoves(const plain::Configuration &from, uint32_t thread, std::vector<Arc> &moves) {
    for (const plain::ThreadMove &move : run.interpreter.candidates(from, thread, /*maxDepth=*/0)) {
      run.interpreter.budget.check();
      run.configuration = from;
      run.witness.steps.clear();
      if (!run.take(move))
        continue;
      plain::Configuration after = std::move(run.configuration);
      if (after.fault)
        moves.push_back({failure, stateOf(std::move(after))});
      else if (move.kind == plain::ThreadMove::Kind::Stand)
        addMoves(after, thread, moves);
      else if (run.witness.steps.empty())
        moves.push_back({epsilon, stateOf(std::move(after))});
      else
        moves.push_back({letterOf(run.witness.steps.front(), from, move), stateOf(std::move(after)),
                         steps.letterOf(run.witness.steps.front())});
    }
  }

  Steps &steps;
  Interner ids;
  std::deque<Node> nodes;
  size_t wordCount = 0;
};

class JointSimulation final : public Simulation, private Machine {
public:
  JointSimulation(ObjectId id, OtherSteps otherSteps, Steps &steps, const Query &query)
      : graph(id, steps, query), system(query.module()[id].as<System>()),
        vocabulary(query.vocabulary()), budget(query.budget), sets(*this),
        hidesSteps(otherSteps == OtherSteps::Hidden),
        current(sets.add({graph.stateOf(graph.run.interpreter.initial())})) {
    Traits traits = traitsOf(system, vocabulary);
    movesUnseen = hidesSteps || traits.readWriteLocks;
    mayNotEnd = hidesSteps && (traits.recurses || traits.spawnsRepeatedly);
  }

  size_t take(llvm::ArrayRef<Letter> letters) override {
    for (auto [count, letter] : llvm::enumerate(letters)) {
      StateSets::SetId next = sets.step(current, letter);
      if (next == StateSets::empty)
        return count;
      current = next;
      sets.trim(current);
    }
    return letters.size();
  }

  std::vector<Letter> enabled() override {
    llvm::SetVector<Letter> letters;
    explore(sets[current], [&](State state) {
      for (uint32_t thread = 0; thread < graph[state].threads.size(); ++thread)
        for (const Arc &move : graph.movesOf(state, thread))
          if (!isUnseen(move.letter) && move.letter != failure)
            letters.insert(move.letter);
      return letters.empty() ? Finding::Nothing : Finding::Some;
    });
    return {letters.begin(), letters.end()};
  }

  bool isComplete() override {
    bool found = false;
    explore(sets[current], [&](State state) {
      found = plain::isComplete(graph.run.interpreter, graph[state]);
      return found ? Finding::All : Finding::Nothing;
    });
    return found;
  }

  std::optional<Diagnostic> findTrouble() override {
    std::optional<State> failed;
    std::optional<State> stuck;
    // What is left out of this search casts no doubt on the steps.
    llvm::SaveAndRestore keepDoubt(wasCutShort);
    explore(sets[current], [&](State state) {
      bool canMove = false;
      for (uint32_t thread = 0; thread < graph[state].threads.size(); ++thread) {
        for (const Arc &move : graph.movesOf(state, thread)) {
          canMove = true;
          if (move.letter == failure)
            failed = move.target;
        }
      }
      if (!canMove && !stuck)
        stuck = state;
      return failed ? Finding::All : Finding::Some;
    });
    if (!failed && (!stuck || !enabled().empty() || isComplete() || !doubt().empty()))
      return std::nullopt;
    graph.run.configuration = graph[failed ? *failed : *stuck];
    return failed ? explainRuntimeError(graph.run) : explainStandstill(graph.run);
  }

  bool hasOtherSteps() const override { return !plain::takesOnlyEvents(system); }

  llvm::StringRef doubt() const override {
    return wasCutShort ? "the threads can take too many steps between two events"
                       : graph.outlook.doubt();
  }

private:
  /// How much of what is looked for has been found.
  enum class Finding : uint8_t { Nothing, Some, All };

  bool isUnseen(Letter letter) const {
    return letter == epsilon || (hidesSteps && !Steps::isEvent(letter));
  }

  /// Visits the states that unseen moves lead to, the nearest first. Gives false if it had to leave
  /// some out.
  bool explore(llvm::ArrayRef<State> sources, llvm::function_ref<Finding(State)> visit) {
    // In words of the configurations that are met, as these can grow.
    constexpr size_t workForMore = 300'000;
    constexpr size_t workForAny = 2'000'000;
    llvm::SetVector<State> reached(llvm::from_range, sources);
    for (size_t next = 0, work = 0; next < reached.size(); ++next) {
      budget.check();
      State state = reached[next];
      Finding finding = visit(state);
      if (finding == Finding::All)
        break;
      for (uint32_t thread = 0; movesUnseen && thread < graph[state].threads.size(); ++thread) {
        for (const Arc &move : graph.movesOf(state, thread)) {
          work += graph.sizeOf(move.target);
          if (isUnseen(move.letter))
            reached.insert(move.target);
        }
      }
      if (mayNotEnd && next + 1 < reached.size() &&
          work > (finding == Finding::Some ? workForMore : workForAny)) {
        wasCutShort = true;
        return false;
      }
    }
    return true;
  }

  void step(llvm::ArrayRef<State> states, Letter letter, std::vector<State> &out) override {
    ProcessId process =
        Steps::isEvent(letter) ? vocabulary.events[EventId(letter)].process : ProcessId();
    bool isWhole = explore(states, [&](State state) {
      for (auto [index, thread] : llvm::enumerate(graph[state].threads))
        if (!process || thread.process == process)
          for (const Arc &move : graph.movesOf(state, index))
            if (move.letter == letter || move.alias == letter)
              out.push_back(move.target);
      return out.empty() ? Finding::Nothing : Finding::Some;
    });
    // The next step has as much work to spend, and must not spend it all on these.
    constexpr size_t keptOfPart = 16;
    if (!isWhole)
      out.resize(std::min(out.size(), keptOfPart));
  }

  size_t footprint() const override { return graph.footprint(); }
  void keepOnly(llvm::MutableArrayRef<State> states) override { graph.keepOnly(states); }

  ConfigurationGraph graph;
  const System &system;
  const Vocabulary &vocabulary;
  Budget &budget;
  StateSets sets;
  bool hidesSteps;
  StateSets::SetId current;
  bool movesUnseen = false;
  /// Whether unseen moves may lead to infinitely many configurations.
  bool mayNotEnd = false;
  bool wasCutShort = false;
};

} // namespace

std::unique_ptr<Simulation> simulateJointly(ObjectId system, OtherSteps otherSteps, Steps &steps,
                                            const Query &query) {
  return std::make_unique<JointSimulation>(system, otherSteps, steps, query);
}

} // namespace parley::simulate
