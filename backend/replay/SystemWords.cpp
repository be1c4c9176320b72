#include "backend/replay/SystemWords.h"

#include "backend/replay/SystemJudge.h"
#include "ir/support/Interner.h"

#include <queue>
#include <set>

namespace parley::plain {
namespace {

using Kind = Instruction::Kind;

bool isEvent(const Instruction &instruction) {
  return instruction.kind >= Kind::Send && instruction.kind <= Kind::Do;
}

/// Where all steps are events, each process can follow its own part of the word alone. That rules
/// out a wrong silent choice at once, rather than after the choices of all others have been tried.
class Foresight {
public:
  Foresight(const Interpreter &interpreter, llvm::ArrayRef<EventId> events, bool complete,
            size_t lookAhead)
      : interpreter(interpreter), frames(interpreter.frames), lookAhead(lookAhead),
        layers(events.size()) {
    for (const Thread &thread : interpreter.initial().threads)
      current[thread.process] = {idOf(thread.stack)};
    for (auto [event, layer] : llvm::zip(events, layers))
      follow(interpreter.vocabulary.events[event], layer);
    for (auto &entry : current)
      std::erase_if(entry.second,
                    [&](uint32_t id) { return complete && !canEnd(entry.first, id); });
    for (size_t index = events.size(); index-- > 0;)
      prune(interpreter.vocabulary.events[events[index]], layers[index]);
  }

  /// Whether the event at `index` may leave its process with this stack.
  bool allows(size_t index, const Stack &stack) {
    uint32_t id = idOf(stack);
    return llvm::any_of(layers[index], [&](const Edge &edge) { return edge.target == id; });
  }

private:
  struct Edge {
    uint32_t source;
    uint32_t target;
    int32_t tag;
  };
  using Layer = std::vector<Edge>;

  uint32_t idOf(const Stack &stack) {
    llvm::SmallVector<uint32_t, 32> words;
    parley::encode(stack, words);
    auto [id, isNew] = ids.intern(words);
    if (isNew)
      stacks.push_back(stack);
    return id;
  }

  std::vector<Position> settle(ProcessId process, uint32_t id) const {
    return Positions(frames, process, interpreter.budget, stacks[id].size() + lookAhead)
        .settle(stacks[id]);
  }

  bool canEnd(ProcessId process, uint32_t id) const {
    return llvm::any_of(settle(process, id), [](const Position &at) { return at.isEndPoint(); });
  }

  void follow(const Event &event, Layer &layer) {
    std::set<int32_t> tags;
    std::deque<const Layer *> &sends = inTransit[event.channel];
    if (event.isReceive() && !sends.empty()) {
      for (const Edge &edge : *sends.front())
        tags.insert(edge.tag);
      sends.pop_front();
    } else if (event.isSend()) {
      sends.push_back(&layer);
    }
    for (uint32_t source : std::exchange(current[event.process], {}))
      for (const Position &position : settle(event.process, source))
        for (const Stack &offer : position.offers)
          tryOffer(event, tags, source, offer, layer);
    for (const Edge &edge : layer)
      current[event.process].insert(edge.target);
  }

  void tryOffer(const Event &event, const std::set<int32_t> &tags, uint32_t source, Stack offer,
                Layer &layer) {
    Frame frame = offer.back();
    const Label &label = interpreter.vocabulary.labels[event.label];
    const Instruction &instruction = frames.at(frame);
    if (instruction.signal != label.signal ||
        (instruction.kind == Kind::Receive) != event.isReceive())
      return;
    Operands operands = frames.operands(frame, event.process);
    if (event.peer && !llvm::is_contained(operands.peers, event.peer))
      return;
    for (int32_t tag : event.isReceive() ? tags : std::set{operands.tag}) {
      if (!operands.accepts(label.values, tag))
        continue;
      offer.back() = event.isReceive() ? frames.receive(frame, event.peer, label.values, tag)
                                       : frames.perform(frame);
      layer.push_back({source, idOf(offer), tag});
    }
  }

  void prune(const Event &event, Layer &layer) {
    std::set<uint32_t> useful = std::exchange(current[event.process], {});
    llvm::erase_if(layer, [&](const Edge &edge) { return !useful.contains(edge.target); });
    for (const Edge &edge : layer)
      current[event.process].insert(edge.source);
  }

  const Interpreter &interpreter;
  const Frames &frames;
  size_t lookAhead;
  Interner ids;
  std::vector<Stack> stacks;
  std::vector<Layer> layers;
  std::map<ProcessId, std::set<uint32_t>> current;
  std::map<ChannelId, std::deque<const Layer *>> inTransit;
};

/// Which way a search goes on among those that have read as many events.
enum class Order : uint8_t {
  /// That with the fewest other steps. It finds every run in the end, but tries each interleaving.
  Broad,
  /// The newest. It lets many threads run one by one, but can be lost in an endless loop.
  Deep,
};

class WordSearch {
public:
  WordSearch(const Interpreter &interpreter, llvm::ArrayRef<EventId> events, bool complete,
             size_t lookAhead, Order order)
      : interpreter(interpreter), events(events), complete(complete), lookAhead(lookAhead),
        order(order) {
    if (takesOnlyEvents(interpreter.frames.system))
      foresight.emplace(interpreter, events, complete, lookAhead);
    add({.configuration = interpreter.initial()});
  }

  bool isOver() const { return goal || pending.empty(); }
  /// How many threads have been copied, which is where time and memory go.
  size_t work() const { return copiedThreads; }

  void advance() {
    size_t id = pending.top().second;
    pending.pop();
    Configuration configuration = std::move(nodes[id].configuration);
    size_t read = nodes[id].read;
    if (read == events.size() && (!complete || isComplete(interpreter, configuration))) {
      goal = id;
      return;
    }
    for (auto [index, thread] : llvm::enumerate(configuration.threads))
      if (!foresight || (read < events.size() &&
                         thread.process == interpreter.vocabulary.events[events[read]].process))
        expand({configuration, id, {}, read, nodes[id].hidden}, index);
  }

  std::optional<std::vector<ThreadMove>> foundRun() const {
    return goal ? std::optional(movesTo(*goal)) : std::nullopt;
  }

private:
  struct Node {
    Configuration configuration;
    size_t parent = 0;
    std::vector<ThreadMove> moves;
    /// How many events, and how many other steps, led here.
    size_t read = 0;
    size_t hidden = 0;
  };

  void add(Node node) {
    interpreter.budget.check();
    llvm::SmallVector<uint32_t, 64> words = {uint32_t(node.read)};
    encode(node.configuration, words);
    if (!seen.intern(words).isNew)
      return;
    // Reading on is best, yet a broad search puts no way off for ever.
    constexpr int64_t stepsPerEvent = 8;
    int64_t delay = order == Order::Broad ? int64_t(node.hidden) : 0;
    pending.emplace(stepsPerEvent * int64_t(node.read) - delay, nodes.size());
    nodes.push_back(std::move(node));
  }

  /// Calls itself after each `Stand`, of which at most two come before a step.
  void expand(const Node &from, uint32_t thread) {
    copiedThreads += from.configuration.threads.size();
    size_t maxDepth = from.configuration.threads[thread].stack.size() + lookAhead;
    for (ThreadMove &move : interpreter.candidates(from.configuration, thread, maxDepth)) {
      Node next = from;
      Step step;
      if (!interpreter.apply(next.configuration, move, &step) || next.configuration.fault)
        continue;
      bool stands = next.moves.emplace_back(std::move(move)).kind == ThreadMove::Kind::Stand;
      if (stands) {
        expand(next, thread);
      } else if (!step.event) {
        ++next.hidden;
        add(std::move(next));
      } else if (next.read < events.size() && step.event == events[next.read] &&
                 (!foresight ||
                  foresight->allows(next.read, next.configuration.threads[thread].stack))) {
        ++next.read;
        add(std::move(next));
      }
    }
  }

  std::vector<ThreadMove> movesTo(size_t id) const {
    std::vector<ThreadMove> moves;
    for (; id != 0; id = nodes[id].parent)
      llvm::append_range(moves, llvm::reverse(nodes[id].moves));
    std::reverse(moves.begin(), moves.end());
    return moves;
  }

  const Interpreter &interpreter;
  llvm::ArrayRef<EventId> events;
  bool complete;
  size_t lookAhead;
  Order order;
  std::optional<Foresight> foresight;
  Interner seen;
  std::deque<Node> nodes;
  std::priority_queue<std::pair<int64_t, size_t>> pending;
  std::optional<size_t> goal;
  size_t copiedThreads = 0;
};

/// The orders share the work evenly, and the first to end answers.
std::optional<std::vector<ThreadMove>> searchInBothOrders(const Interpreter &interpreter,
                                                          llvm::ArrayRef<EventId> events,
                                                          bool complete, size_t lookAhead) {
  std::deque<WordSearch> searches;
  searches.emplace_back(interpreter, events, complete, lookAhead, Order::Broad);
  if (!takesOnlyEvents(interpreter.frames.system))
    searches.emplace_back(interpreter, events, complete, lookAhead, Order::Deep);
  while (true) {
    WordSearch &behind = *std::ranges::min_element(searches, {}, &WordSearch::work);
    behind.advance();
    if (behind.isOver())
      return behind.foundRun();
  }
}

} // namespace

bool takesOnlyEvents(const System &system) {
  return llvm::all_of(system.bodies, [](const Body &body) {
    return llvm::all_of(body.code, [](const Instruction &instruction) {
      return isEvent(instruction) || !instruction.isStep();
    });
  });
}

std::optional<std::vector<ThreadMove>> findRun(const Interpreter &interpreter,
                                               llvm::ArrayRef<EventId> events, bool complete) {
  // Silent calls seldom go deep, and looking far into them can cost much.
  for (size_t lookAhead : {4, 16, 1024})
    if (auto moves = searchInBothOrders(interpreter, events, complete, lookAhead))
      return moves;
  return std::nullopt;
}

} // namespace parley::plain
