#include "ir/system/Closure.h"
#include "ir/system/Evaluator.h"

#include "llvm/ADT/DenseSet.h"

#include <set>

namespace parley {
namespace {

using Kind = Instruction::Kind;
using Marks = std::vector<MarkId>;

/// Whether a thread commits to the step before it waits there.
bool needsCommitment(const Instruction &step) {
  return step.kind == Kind::Acquire || step.kind == Kind::Join ||
         (step.kind == Kind::Atomic && step.value);
}

class FinalEvaluator final : public TermEvaluator {
public:
  FinalEvaluator(const Frames &frames, llvm::ArrayRef<const Ending *> endings,
                 llvm::ArrayRef<int32_t> shared)
      : TermEvaluator(frames, shared), endings(endings) {}

private:
  const Ending &endingOf(BodyId body) const {
    return *endings[llvm::find(system.processes, body) - system.processes.begin()];
  }
  llvm::ArrayRef<int32_t> localsOf(BodyId body) const override { return endingOf(body).values; }
  bool isAt(ProcessId process, MarkId mark) const override {
    return llvm::is_contained(endingOf(system.bodyOf(process)).marks, mark);
  }

  llvm::ArrayRef<const Ending *> endings;
};

} // namespace

class Positions::Settler {
public:
  Settler(const Positions &positions, const Stack &stack)
      : positions(positions), frames(positions.frames), closure(positions),
        start(closure.add(stack)) {}

  std::vector<Position> settle() {
    for (NodeId id : stopsAmong(closure.reachAlone(start)))
      if (placed.insert(id).second)
        add(id);
    std::vector<Position> all = std::move(picked);
    for (auto &[id, position] : narrowed)
      if (!placed.contains(id))
        all.push_back(std::move(position));
    return all;
  }

  std::vector<Stack> sightings() {
    std::vector<Position> all = settle();
    std::vector<Stack> stacks;
    for (NodeId id : closure.reach(start)) {
      auto standsHere = [&](const Position &other) { return other.stack == closure[id].stack; };
      if (closure[id].kind != NodeKind::End || llvm::any_of(all, standsHere))
        stacks.push_back(closure[id].stack);
    }
    return stacks;
  }

private:
  using NodeId = Closure::NodeId;
  using NodeKind = Closure::Node::Kind;

  bool waits(NodeId id) { return closure.openingOf(id) == Closure::Opening::Receive; }

  /// The nodes of the region at which a thread stops.
  std::vector<NodeId> stopsAmong(llvm::ArrayRef<NodeId> region) {
    std::vector<NodeId> stops;
    for (NodeId id : region)
      if (closure[id].kind != NodeKind::Silent || waits(id))
        stops.push_back(id);
    llvm::append_range(stops, closure.findSpins(region));
    return stops;
  }

  void add(NodeId id) {
    picked.push_back(positionAt(id));
    if (picked.back().kind == Position::Kind::Waiting)
      addNarrowed(id, picked.back());
  }

  Position positionAt(NodeId id) {
    const Closure::Node &node = closure[id];
    switch (node.kind) {
    case NodeKind::Step:
      return {.kind = Position::Kind::Committed, .stack = node.stack, .offers = {node.stack}};
    case NodeKind::End:
      return {.kind = Position::Kind::Finished, .stack = node.stack, .endings = endingsOf(id)};
    case NodeKind::Stuck:
      return {.kind = Position::Kind::Stuck, .stack = node.stack};
    case NodeKind::Failed:
      return {.kind = Position::Kind::Failed, .stack = node.stack, .fault = node.fault};
    case NodeKind::TooDeep:
      return {.kind = Position::Kind::TooDeep, .stack = node.stack};
    default:
      return waits(id) ? waitingAt(id) : Position{Position::Kind::Spinning, node.stack};
    }
  }

  Position waitingAt(NodeId choice) {
    Position position = {.kind = Position::Kind::Waiting, .stack = closure[choice].stack};
    std::vector<NodeId> ahead = closure.reach(choice);
    for (NodeId id : ahead) {
      const Closure::Node &node = closure[id];
      if (node.kind == NodeKind::Step && !needsCommitment(closure.instructionAt(id)))
        position.offers.push_back(node.stack);
      else if (llvm::is_contained({NodeKind::Step, NodeKind::Failed, NodeKind::TooDeep}, node.kind))
        position.commitments.push_back(node.stack);
    }
    for (NodeId id : closure.findSpins(ahead))
      position.commitments.push_back(closure[id].stack);
    // Resting would give up receives that lie past the limit on depth.
    if (llvm::none_of(ahead, [&](NodeId id) { return closure[id].kind == NodeKind::TooDeep; }))
      position.endings = endingsOf(choice);
    return position;
  }

  /// A choice among other steps commits the thread even inside a choice that waits, so that a
  /// message can be lost in `loop { opt { send ...; } receive ...; }`.
  void addNarrowed(NodeId choice, const Position &wide) {
    Closure::Nodes inner;
    for (NodeId id : closure.reach(choice))
      if (closure.openingOf(id) == Closure::Opening::OtherSteps)
        inner.push_back(id);
    if (inner.empty())
      return;
    for (NodeId id : stopsAmong(closure.reachAlone(inner))) {
      auto isThis = [&](const auto &entry) { return entry.first == id; };
      if (placed.contains(id) || llvm::any_of(narrowed, isThis))
        continue;
      Position position = positionAt(id);
      // A thread that has given up a receive is no longer at its labels, which `final` can tell.
      position.narrowed = llvm::all_of(position.endings, [&](const Ending &ending) {
        return llvm::is_contained(wide.endings, ending);
      });
      if (!position.narrowed || canBeStuckSooner(position, wide))
        narrowed.emplace_back(id, std::move(position));
    }
  }

  bool isReceive(const Stack &offer) const { return frames.at(offer.back()).kind == Kind::Receive; }

  bool canBeStuckSooner(const Position &narrow, const Position &wide) const {
    if (narrow.kind == Position::Kind::Stuck)
      return true;
    auto receives = [&](const Stack &offer) { return isReceive(offer); };
    if (!narrow.isEndPoint())
      return !narrow.offers.empty() && narrow.commitments.empty() &&
             llvm::all_of(narrow.offers, receives);
    return llvm::any_of(llvm::make_filter_range(wide.offers, receives), [&](const Stack &offer) {
      return llvm::none_of(narrow.offers, [&](const Stack &own) { return takeAlike(own, offer); });
    });
  }

  bool takeAlike(const Stack &offer, const Stack &receive) const {
    return isReceive(offer) && frames.at(offer.back()).signal == frames.at(receive.back()).signal &&
           frames.operands(offer.back(), positions.process) ==
               frames.operands(receive.back(), positions.process);
  }

  void addMarks(NodeId id, llvm::ArrayRef<MarkId> named, Marks &marks) const {
    for (MarkId mark : closure.instructionAt(id).marks)
      if (llvm::is_contained(named, mark) && !llvm::is_contained(marks, mark))
        marks.insert(llvm::lower_bound(marks, mark), mark);
  }

  /// Every node that `source` leads to, with each set of `named` labels that is passed on the way.
  std::set<std::pair<NodeId, Marks>> trails(NodeId source, const Marks &before,
                                            llvm::ArrayRef<MarkId> named) {
    std::set<std::pair<NodeId, Marks>> seen;
    std::vector<std::pair<NodeId, Marks>> pending = {{source, before}};
    while (!pending.empty()) {
      positions.budget.check();
      auto [id, marks] = std::move(pending.back());
      pending.pop_back();
      addMarks(id, named, marks);
      if (seen.emplace(id, marks).second)
        for (NodeId successor : closure[id].successors)
          pending.emplace_back(successor, marks);
    }
    return seen;
  }

  /// Adds the labels between a waiting choice and its receives.
  void addReadyMarks(NodeId choice, llvm::ArrayRef<MarkId> named, Marks &marks) {
    auto isChoice = [&](NodeId id) { return id == choice; };
    auto receives = [&](NodeId id) { return closure.isReceive(id); };
    for (NodeId id : closure.reach(choice))
      if (!closure.instructionAt(id).marks.empty() &&
          llvm::any_of(closure.reach(id, isChoice), receives))
        addMarks(id, named, marks);
  }

  std::vector<Ending> endingsOf(NodeId stop) {
    Marks named;
    frames.system.walk(frames.system.final, [&](const Term &term) {
      if (term.kind == Term::Kind::At && ProcessId(term.value) == positions.process)
        named.push_back(term.mark);
    });
    std::vector<Marks> arrivals;
    if (named.empty())
      arrivals.emplace_back();
    else
      for (const auto &[id, marks] : trails(start, {}, named))
        if (id == stop)
          addReadyMarks(stop, named, arrivals.emplace_back(marks));

    std::vector<Ending> endings;
    for (const Marks &before : arrivals) {
      for (const auto &[id, marks] : trails(stop, before, named)) {
        if (closure[id].kind != NodeKind::End)
          continue;
        Ending ending = {closure[id].stack.front().values, marks};
        if (!llvm::is_contained(endings, ending))
          endings.push_back(std::move(ending));
      }
    }
    return endings;
  }

  const Positions &positions;
  const Frames &frames;
  Closure closure;
  NodeId start;
  llvm::SmallDenseSet<NodeId, 8> placed;
  std::vector<Position> picked;
  std::vector<std::pair<NodeId, Position>> narrowed;
};

void encode(const Stack &stack, llvm::SmallVectorImpl<uint32_t> &words) {
  words.push_back(stack.size());
  for (const Frame &frame : stack) {
    words.append({frame.body.index, frame.point.index});
    llvm::append_range(words, frame.values);
  }
}

std::vector<Position> Positions::settle(const Stack &start) const {
  return Settler(*this, start).settle();
}

std::vector<Stack> Positions::sightings(const Stack &start) const {
  return Settler(*this, start).sightings();
}

bool Positions::waitsAt(const Stack &stack) const {
  Closure closure(*this);
  return closure.openingOf(closure.add(stack)) == Closure::Opening::Receive;
}

llvm::SmallVector<Stack, 2> Positions::successors(const Stack &stack) const {
  const Frame &top = stack.back();
  const Instruction &instruction = frames.at(top);
  bool leaves = instruction.kind == Kind::Return || instruction.kind == Kind::End;
  if (instruction.isStep() || (leaves && stack.size() == 1))
    return {};
  Stack next(stack.begin(), stack.end() - 1);
  if (instruction.kind == Kind::Call) {
    Frame callee = frames.enter(instruction.callee, frames.operands(top).values);
    if (stack.size() >= maxDepth)
      return {};
    next.append({frames.suspend(top), std::move(callee)});
  } else if (instruction.kind == Kind::Return) {
    next.back() = frames.resume(next.back(), frames.operands(top).values);
  } else if (instruction.kind == Kind::End) {
    next.back() = frames.unwind(next.back());
  } else {
    llvm::SmallVector<Stack, 2> stacks;
    for (Frame &frame : frames.advance(top))
      stacks.emplace_back(next).push_back(std::move(frame));
    return stacks;
  }
  return {std::move(next)};
}

std::vector<Stack> hiddenCalls(const Frames &frames, const Position &position, size_t maxDepth) {
  std::vector<Stack> stacks = position.commitments;
  if (position.kind == Position::Kind::TooDeep)
    stacks.push_back(position.stack);
  llvm::erase_if(stacks, [&](const Stack &stack) {
    return stack.size() < maxDepth || frames.at(stack.back()).kind != Kind::Call;
  });
  return stacks;
}

bool isFinal(const Frames &frames, llvm::ArrayRef<const Ending *> endings,
             llvm::ArrayRef<int32_t> shared) {
  TermId condition = frames.system.final;
  return !condition || FinalEvaluator(frames, endings, shared).evaluate(condition);
}

} // namespace parley
