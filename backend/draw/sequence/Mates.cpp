#include "backend/draw/sequence/Mates.h"

#include "backend/readable/Levels.h"

#include "llvm/Support/SaveAndRestore.h"

namespace parley::draw {
namespace {

using outline::Block;
using outline::Statement;

/// Walks a chart with the messages that are in transit. A *region* is a block that may run or not,
/// without those inside it; only within one region do two events always happen together.
class Matchmaker {
public:
  explicit Matchmaker(const Vocabulary &vocabulary) : vocabulary(vocabulary) {}

  void walk(llvm::ArrayRef<Statement> statements);

  Mates mates;

private:
  /// The messages of one name from one process to another.
  struct Queue {
    /// Those sent before the queue was last used in another region. They are only counted.
    /// Below zero, receives are ahead of their sends, as in a `par` they can be.
    int64_t older = 0;
    /// The others are `recent[taken ..]`.
    std::vector<const Statement *> recent;
    size_t taken = 0;
    size_t region = 0;

    void forgetSends() {
      older += recent.size() - std::exchange(taken, 0);
      recent.clear();
    }
  };
  using Key = std::tuple<ChannelId, LabelId>;
  struct Change {
    Key key;
    int count;
  };
  /// What happens to one queue inside an outermost `par`.
  struct ParallelUse {
    std::vector<const Statement *> halves;
    /// The branch that has its receives, and the one that has its sends.
    const Block *branches[2] = {};
    /// Whether several branches send, or several receive, so that the pairing depends on the run.
    bool isContested = false;
  };

  void addHalf(const Statement &statement);
  void walkPar(llvm::ArrayRef<Block> branches);
  void walkRegion(const Block &block);
  void walkFragment(const Statement &fragment);
  void walkGraph(llvm::ArrayRef<outline::Part> parts);
  void adjust(Key key, int count);
  void undoTo(size_t changeCount);

  const Vocabulary &vocabulary;
  llvm::DenseMap<Key, Queue> queues;
  /// What the path so far did to the lengths of queues.
  std::vector<Change> changes;
  llvm::DenseMap<Key, ParallelUse> parallelUses;
  /// Of the innermost `par`, if any.
  const Block *branch = nullptr;
  size_t region = 0;
  size_t regionCount = 0;
};

void Matchmaker::addHalf(const Statement &statement) {
  const Event &event = vocabulary.events[statement.event];
  Key key = {event.channel, event.label};
  if (branch) {
    ParallelUse &use = parallelUses[key];
    use.halves.push_back(&statement);
    const Block *earlier = std::exchange(use.branches[event.isSend()], branch);
    use.isContested |= earlier && earlier != branch;
  }
  Queue &queue = queues[key];
  if (std::exchange(queue.region, region) != region)
    queue.forgetSends();
  int count = event.isSend() ? 1 : -1;
  if (event.isSend() && queue.older >= 0) {
    queue.recent.push_back(&statement);
  } else if (queue.older == 0 && queue.taken < queue.recent.size()) {
    const Statement *send = queue.recent[queue.taken++];
    mates[send] = &statement;
    mates[&statement] = send;
  } else {
    queue.older += count;
  }
  changes.push_back({key, count});
}

void Matchmaker::adjust(Key key, int count) {
  Queue &queue = queues[key];
  queue.forgetSends();
  queue.older += count;
}

void Matchmaker::undoTo(size_t changeCount) {
  for (; changes.size() > changeCount; changes.pop_back())
    adjust(changes.back().key, -changes.back().count);
}

void Matchmaker::walkRegion(const Block &block) {
  llvm::SaveAndRestore inner(region, ++regionCount);
  walk(block);
}

/// Depth first, so that each part is met with what some path leaves in transit.
void Matchmaker::walkGraph(llvm::ArrayRef<outline::Part> parts) {
  size_t atStart = changes.size();
  std::vector<Change> toEnd;
  std::vector<bool> seen(parts.size());
  std::vector<std::pair<uint32_t, size_t>> pending;
  // Dead parts come last.
  for (size_t index = parts.size(); index-- > 0;)
    pending.emplace_back(index, atStart);
  while (!pending.empty()) {
    auto [index, changeCount] = pending.back();
    pending.pop_back();
    if (seen[index])
      continue;
    seen[index] = true;
    undoTo(changeCount);
    walkRegion(parts[index].body);
    if (index == Statement::end)
      toEnd.assign(changes.begin() + atStart, changes.end());
    for (uint32_t next : parts[index].successors)
      pending.emplace_back(next, changes.size());
  }
  undoTo(atStart);
  for (Change change : toEnd)
    adjust(change.key, change.count);
  llvm::append_range(changes, toEnd);
}

void Matchmaker::walkPar(llvm::ArrayRef<Block> branches) {
  for (const Block &block : branches) {
    llvm::SaveAndRestore inside(branch, &block);
    walk(block);
  }
  if (branch)
    return;
  for (const auto &[key, use] : std::exchange(parallelUses, llvm::DenseMap<Key, ParallelUse>())) {
    if (!use.isContested)
      continue;
    queues[key].forgetSends();
    for (const Statement *half : use.halves) {
      mates.erase(mates.lookup(half));
      mates.erase(half);
    }
  }
}

void Matchmaker::walkFragment(const Statement &fragment) {
  if (fragment.kind == Statement::Kind::Graph)
    return walkGraph(fragment.parts);
  if (fragment.kind == Statement::Kind::Par)
    return walkPar(fragment.blocks);
  size_t before = changes.size();
  for (const Block &block : fragment.blocks) {
    undoTo(before);
    walkRegion(block);
  }
}

void Matchmaker::walk(llvm::ArrayRef<Statement> statements) {
  while (!statements.empty()) {
    llvm::ArrayRef<Statement> events = outline::leadingEvents(statements);
    if (events.empty())
      walkFragment(statements.front());
    // A receive may be written above its send.
    for (Event::Kind kind : {Event::Kind::Send, Event::Kind::Receive})
      for (const Statement &statement : events)
        if (statement.kind == Statement::Kind::Event &&
            vocabulary.events[statement.event].kind == kind)
          addHalf(statement);
    statements = statements.drop_front(std::max<size_t>(events.size(), 1));
  }
}

} // namespace

Mates findMates(const Block &block, const Vocabulary &vocabulary) {
  Matchmaker matchmaker(vocabulary);
  matchmaker.walk(block);
  return std::move(matchmaker.mates);
}

} // namespace parley::draw
