#include "backend/readable/Code.h"

#include "backend/readable/code/Placement.h"
#include "backend/readable/code/StepMachine.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

namespace parley::readable {
namespace {

using Kind = Instruction::Kind;
using Way = Placement::Way;
using Ways = Placement::Ways;

class MachineWriter {
public:
  MachineWriter(const StepMachine &machine, TermId always, Budget &budget)
      : machine(machine), always(always), budget(budget), placement(machine.automaton),
        entries(placement.end + 1) {}

  struct Text {
    Store<PointId, Instruction> code;
    size_t gotoCount = 0;

    /// A `goto` costs its reader as much as a few statements.
    size_t cost() const { return code.size() + 4 * gotoCount; }
  };

  Text run() && {
    // The first round finds the states that lie too deep. They follow the rest in the second.
    outermost.insert(Nfa::initial);
    keepUnreachedLabels();
    for (size_t done = 0; done < outermost.size();)
      writeStates({outermost[done++]}, placement.end);
    if (outermost.size() > 1) {
      text = {};
      jumps.clear();
      isFirstRound = false;
      Queue queue(outermost.getArrayRef());
      std::ranges::sort(queue, std::greater(),
                        [&](State state) { return placement.dominance[state].position; });
      writeStates(std::move(queue), placement.end);
    }
    PointId closing = entries[placement.end] = add({.kind = Kind::End, .implicit = true});
    link(Body::entry, closing, closing);
    for (auto [jump, target] : jumps)
      text.code[jump].next = entries[target];
    return std::move(text);
  }

private:
  static constexpr unsigned deepestNesting = 8;
  /// The states still to be written in a block, the next one last.
  using Queue = llvm::SmallVector<State>;

  PointId here() const { return PointId(text.code.size()); }
  PointId add(Instruction instruction) { return text.code.add(std::move(instruction)); }
  static State nextOf(const Queue &queue, State follow) {
    return queue.empty() ? follow : queue.back();
  }

  /// `final` may name the label of an end that the process never comes to.
  void keepUnreachedLabels() {
    auto isEnd = [&](Way way) {
      return way.letter != epsilon && machine.steps[way.letter].kind == Kind::End;
    };
    for (State state = 0; state < placement.end; ++state)
      if (placement.dominance[state].position == Dominance::none &&
          llvm::any_of(placement.ways[state], isEnd))
        outermost.insert(state);
  }

  /// Running off the end leads to `follow`.
  void writeStates(Queue queue, State follow) {
    while (!queue.empty()) {
      budget.check();
      State state = queue.pop_back_val();
      entries[state] = here();
      if (placement.dominance[state].headsLoop()) {
        writeLoop(state, queue, follow);
        continue;
      }
      enqueue(placement.places[state].afterChoice, queue);
      writeWays(placement.ways[state], queue, follow);
    }
  }

  void writeBlock(PointId owner, const Ways &ways, llvm::ArrayRef<State> states, State follow) {
    llvm::SaveAndRestore deeper(depth, depth + 1);
    PointId begin = here();
    Queue queue;
    enqueue(states, queue);
    writeWays(ways, queue, follow);
    writeStates(std::move(queue), follow);
    text.code[owner].blocks.push_back({begin, here()});
  }

  bool hasReceive(llvm::ArrayRef<Way> ways) const {
    return llvm::any_of(ways, [&](Way way) { return machine.isReceive({way.letter}); });
  }

  /// Whether `loop { inside } outside` is the same as one choice among both.
  bool canSplit(State state, const Ways &inside, const Ways &outside) const {
    if (outside.empty() || !machine.offers[state].receives)
      return !outside.empty();
    auto endsOrWaits = [&](Way way) {
      return way.letter == epsilon &&
             (way.target == placement.end || machine.offers[way.target].ends ||
              machine.offers[way.target].receives);
    };
    return hasReceive(inside) &&
           (hasReceive(outside) || outside.size() == 1 || llvm::none_of(outside, endsOrWaits));
  }

  void writeLoop(State head, Queue &queue, State follow) {
    const Placement::Place &place = placement.places[head];
    enqueue(place.afterLoop, queue);
    Ways inside;
    Ways outside;
    for (Way way : placement.ways[head])
      (placement.isInLoop(way.target, head) ? inside : outside).push_back(way);
    if (!canSplit(head, inside, outside)) {
      llvm::SaveAndRestore exit(loopExit, nextOf(queue, follow));
      PointId loop = add({.kind = Kind::Branch, .loops = true, .value = always});
      return writeBlock(loop, placement.ways[head], place.afterChoice, head);
    }
    {
      bool onlyLeadsOn = outside.size() == 1 && outside[0].letter == epsilon &&
                         outside[0].target == nextOf(queue, follow);
      llvm::SaveAndRestore exit(loopExit, onlyLeadsOn ? outside[0].target : Dominance::none);
      writeBlock(add({.kind = Kind::Choose, .loops = true}), inside, place.afterChoice, head);
    }
    writeWays(outside, queue, follow);
  }

  /// Silent ways come last.
  void writeWays(const Ways &ways, Queue &queue, State follow) {
    if (ways.size() == 1)
      return writeWay(ways.front(), queue, follow);
    State next = nextOf(queue, follow);
    PointId choice = add({.kind = Kind::Choose});
    if (!ways.empty() && ways.back().letter == epsilon && ways.back().target == next) {
      // A choice with a next instruction is an `opt`.
      text.code[choice].next = choice;
      return writeBlock(choice, Ways(llvm::drop_end(ways)), {}, next);
    }
    for (Way way : ways)
      writeBlock(choice, {way}, {}, next);
  }

  void writeWay(Way way, Queue &queue, State follow) {
    if (way.letter != epsilon) {
      add(machine.steps[way.letter]);
      if (machine.steps[way.letter].kind == Kind::End)
        return;
    }
    if (way.isEntry && placement.places[way.target].isInline && !setsAside(way.target))
      queue.push_back(way.target);
    else
      writeJump(way.target, nextOf(queue, follow));
  }

  void enqueue(llvm::ArrayRef<State> states, Queue &queue) {
    for (State state : llvm::reverse(states))
      if (!setsAside(state))
        queue.push_back(state);
  }

  /// Whether the state is written outside every block, as it would nest too deep here.
  bool setsAside(State state) {
    bool nests = placement.ways[state].size() > 1 || placement.dominance[state].headsLoop();
    if (isFirstRound && nests && depth >= deepestNesting)
      outermost.insert(state);
    return outermost.contains(state);
  }

  void writeJump(State target, State next) {
    if (target == next)
      return;
    if (target == placement.end) {
      add({.kind = Kind::End});
      return;
    }
    text.gotoCount += target != loopExit;
    jumps.emplace_back(add({.kind = Kind::Skip}), target);
  }

  /// Leads each instruction to the one written after it.
  void link(PointId begin, PointId end, PointId after) {
    for (PointId point = begin; point < end;) {
      Instruction &instruction = text.code[point];
      PointId following =
          instruction.blocks.empty() ? PointId(point.index + 1) : instruction.blocks.back().end;
      PointId next = following < end ? following : after;
      bool isChoice = instruction.kind == Kind::Choose && !instruction.loops && !instruction.next;
      if (!isChoice && instruction.kind != Kind::End)
        instruction.next = next;
      for (CodeBlock &block : instruction.blocks) {
        PointId blockNext = instruction.loops ? point : next;
        block.entry = block.begin < block.end ? block.begin : blockNext;
        link(block.begin, block.end, blockNext);
      }
      point = following;
    }
  }

  const StepMachine &machine;
  TermId always;
  Budget &budget;
  const Placement placement;
  Text text;
  /// By state.
  std::vector<PointId> entries;
  std::vector<std::pair<PointId, State>> jumps;
  /// The states that are written outside every block.
  llvm::SetVector<State> outermost;
  bool isFirstRound = true;
  unsigned depth = 0;
  /// Where a `break` leads.
  State loopExit = Dominance::none;
};

} // namespace

System structured(System system, const Vocabulary &vocabulary, Budget &budget) {
  TermId always = system.terms.add({.value = true});
  for (Body &body : system.bodies) {
    std::optional<StepMachine> machine = machineOf(body, system, vocabulary, budget);
    if (!machine)
      continue;
    StepMachine shared = machine->withSharedMoves(budget);
    MachineWriter::Text plain = MachineWriter(*machine, always, budget).run();
    MachineWriter::Text other = MachineWriter(shared, always, budget).run();
    body.code = std::move((other.cost() < plain.cost() ? other : plain).code);
  }
  analyze(system);
  return system;
}

} // namespace parley::readable
