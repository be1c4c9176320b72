#include "passes/graph/unfold/Strands.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace parley {

Strands::Strands(const Graph &graph, const Pars &pars, const Vocabulary &vocabulary, Credit credit)
    : graph(graph), pars(pars), vocabulary(vocabulary), credit(credit) {
  for (NodeId id : graph.nodes.ids()) {
    const Node &node = graph.nodes[id];
    if (node.branch == Graph::root || node.occurrences.empty())
      continue;
    std::vector<uint32_t> &links = nextOnProcess[id];
    links.resize(node.occurrences.size());
    llvm::SmallDenseMap<ProcessId, uint32_t> following;
    for (uint32_t index : llvm::reverse(llvm::seq<uint32_t>(0, links.size())))
      links[index] = std::exchange(following[eventOf({id, index}).process], index);
  }
  for (ExtraOrder order : graph.extraOrder)
    extraOrder.insert({order.before, order.after});
}

void Strands::add(Stage &stage, NodeId node, llvm::ArrayRef<const Occurrence *> done) const {
  llvm::SmallPtrSet<const Occurrence *, 4> skipped(done.begin(), done.end());
  llvm::SmallDenseSet<ProcessId, 8> seen(llvm::from_range, stage.stalled);
  for (auto [index, occurrence] : llvm::enumerate(graph.nodes[node].occurrences))
    if (!skipped.contains(&occurrence) &&
        seen.insert(vocabulary.events[occurrence.event].process).second)
      stage.strands.push_back({node, uint32_t(index)});
}

/// For two strands of one process.
bool Strands::precedes(const Stage &stage, uint32_t one, uint32_t another) const {
  NodeId first = stage.strands[one].node;
  NodeId second = stage.strands[another].node;
  return (one < another && !pars.areConcurrent(first, second)) ||
         extraOrder.contains({first, second});
}

std::vector<Strands::Candidates> Strands::candidatesByProcess(const Stage &stage) const {
  llvm::SmallMapVector<ProcessId, Candidates, 8> byProcess;
  for (auto [position, strand] : llvm::enumerate(stage.strands))
    byProcess[eventOf(strand).process].push_back(position);

  std::vector<Candidates> result;
  for (const Candidates &all : llvm::make_second_range(byProcess)) {
    Candidates &candidates = result.emplace_back();
    for (uint32_t position : all) {
      if (stage.strands[position].committed) {
        candidates = {position};
        break;
      }
      if (llvm::none_of(all, [&](uint32_t other) { return precedes(stage, other, position); }))
        candidates.push_back(position);
    }
  }
  return result;
}

bool Strands::isStarved(const Stage &stage, Strand strand) const {
  const Event &receive = eventOf(strand);
  auto supplies = [&](const Occurrence &occurrence) {
    const Event &event = vocabulary.events[occurrence.event];
    return event.isSend() && event.channel == receive.channel;
  };
  auto willSupply = [&](Strand other) {
    return eventOf(other).process == receive.peer &&
           llvm::any_of(llvm::drop_begin(graph.nodes[other.node].occurrences, other.next),
                        supplies);
  };
  return receive.isReceive() && stage.queues.length(receive.channel) == 0 &&
         llvm::none_of(stage.strands, willSupply);
}

bool Strands::isEnabled(const Stage &stage, Strand strand) const {
  const Event &event = eventOf(strand);
  if (!event.isReceive()) {
    const Debts::Debt *due = stage.debts.dueOn(event.channel);
    return !due ||
           (fits(nextOf(strand), *due->receive, vocabulary) && !due->after.has(event.process));
  }
  if (credit == Credit::Given && isStarved(stage, strand))
    return true;
  const Occurrence *head = stage.queues.head(event.channel);
  return head && fits(*head, nextOf(strand), vocabulary) &&
         !llvm::is_contained(stage.bans, Ban{event.channel, 0, strand.node});
}

void Strands::banEarlierReceives(Stage &stage, uint32_t position) const {
  Strand sender = stage.strands[position];
  const Event &send = eventOf(sender);
  for (Strand earlier : llvm::ArrayRef(stage.strands).take_front(position))
    if (eventOf(earlier).process == send.peer && earlier.node != sender.node &&
        !pars.areConcurrent(earlier.node, sender.node))
      stage.bans.push_back({send.channel, stage.queues.length(send.channel), earlier.node});
}

void Strands::passMessage(Stage &stage, uint32_t position) const {
  Strand strand = stage.strands[position];
  const Event &event = eventOf(strand);
  if (!stage.debts.record(nextOf(strand), event, stage.queues.length(event.channel)))
    return;
  if (event.isSend()) {
    // The end of an arrow can be taken by its other end alone.
    if (!nextOf(strand).pair)
      banEarlierReceives(stage, position);
    stage.queues.push(event.channel, nextOf(strand));
  } else {
    stage.queues.pop(event.channel);
    llvm::erase_if(stage.bans,
                   [&](Ban ban) { return ban.channel == event.channel && ban.ahead == 0; });
    for (Ban &ban : stage.bans)
      ban.ahead -= ban.channel == event.channel;
  }
}

/// Gives false if that was the strand's last event; the strand is then gone.
bool Strands::fire(Stage &stage, uint32_t position, Run &ran) const {
  Strand &strand = stage.strands[position];
  ran.push_back(&nextOf(strand));
  if (!eventOf(strand).isAction())
    passMessage(stage, position);
  strand = {strand.node, nextOnProcess.find(strand.node)->second[strand.next]};
  if (strand.next != 0)
    return true;
  stage.strands.erase(&strand);
  return false;
}

void Strands::runDetermined(Stage &stage, Run &ran) const {
  std::vector<Candidates> processes = candidatesByProcess(stage);
  auto canRun = [&](const Candidates &candidates) {
    return candidates.size() == 1 && isEnabled(stage, stage.strands[candidates[0]]);
  };
  while (true) {
    auto runner = llvm::find_if(processes, canRun);
    if (runner == processes.end())
      return;
    bool wasCommitted = stage.strands[runner->front()].committed;
    if (!fire(stage, runner->front(), ran) || wasCommitted)
      processes = candidatesByProcess(stage);
  }
}

Strands::Candidates Strands::nextCommitment(const Stage &stage) const {
  auto enabled = [&](uint32_t position) { return isEnabled(stage, stage.strands[position]); };
  // A receive that does not fit the head of its channel cannot come next, now or later.
  auto hopeless = [&](uint32_t position) {
    return !enabled(position) && stage.queues.length(eventOf(stage.strands[position]).channel) > 0;
  };
  Candidates best;
  for (Candidates &candidates : candidatesByProcess(stage)) {
    llvm::erase_if(candidates, hopeless);
    // A process that need not wait makes no commitment that turns out to be a dead end.
    if (!candidates.empty() && llvm::all_of(candidates, enabled))
      return candidates;
    if (best.empty() && llvm::any_of(candidates, enabled))
      best = candidates;
  }
  llvm::partition(best, enabled);
  return best;
}

bool Strands::isDoomed(const Stage &stage) const {
  std::vector<Candidates> stuck = candidatesByProcess(stage);
  auto isStuck = [&](ProcessId process) {
    return llvm::any_of(stuck, [&](const Candidates &candidates) {
      return !candidates.empty() && eventOf(stage.strands[candidates[0]]).process == process;
    });
  };
  auto mayHappen = [&](uint32_t position) {
    const Event &event = eventOf(stage.strands[position]);
    return isEnabled(stage, stage.strands[position]) ||
           (event.isReceive() && stage.queues.length(event.channel) == 0 && !isStuck(event.peer));
  };
  auto mayMove = [&](const Candidates &candidates) { return llvm::any_of(candidates, mayHappen); };
  for (auto free = llvm::find_if(stuck, mayMove); free != stuck.end();
       free = llvm::find_if(stuck, mayMove))
    stuck.erase(free);
  return !stuck.empty();
}

} // namespace parley
