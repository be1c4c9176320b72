#include "passes/graph/unfold/Unfolding.h"

#include "ir/graph/Structure.h"
#include "ir/support/Sorted.h"

namespace parley {

Unfolding::Unfolding(const Liveness &liveness, const Vocabulary &vocabulary, Budget &budget,
                     RunsInOrder runsInOrder, Credit credit)
    : liveness(liveness), graph(liveness.graph), vocabulary(vocabulary), budget(budget),
      credit(credit), pars(graph, vocabulary), strands(graph, pars, vocabulary, credit),
      sharing(findSharingBranches(graph, vocabulary)), plain(graph.nodes.size()) {
  for (NodeId id : graph.nodes.ids()) {
    const Node &node = graph.nodes[id];
    if (NodeId par = graph.branches[node.branch].par)
      plain[id] = bool(plain[par]);
    else
      plain[id] = node.branches.empty() || runsInOrder(pars, id);
  }
  intern({.tokens = {graph.start()}, .queues = InTransit(history)}, {}, {});
}

bool Unfolding::isFinal(StageId id) const {
  const Stage &state = (*this)[id];
  return !state.hasHalted && state.tokens.front() == graph.end() && state.queues.empty();
}

bool Unfolding::isAtBranchEnd(NodeId token) const {
  return graph.branches[graph.nodes[token].branch].end == token;
}

bool Unfolding::isUnfinishedAndSharing(NodeId token) const {
  return sharing[graph.nodes[token].branch] && !isAtBranchEnd(token);
}

bool Unfolding::isReadyToRun(const Stage &state) const {
  return llvm::none_of(state.tokens, [&](NodeId token) { return isUnfinishedAndSharing(token); });
}

Unfolding::Plan Unfolding::plan(StageId id) const {
  const Stage &state = (*this)[id];
  if (!state.hasHalted && plain[state.tokens.front()]) {
    NodeId only = state.tokens.front();
    return {.token = state.strands.empty() && only != graph.end() ? only : NodeId()};
  }

  for (NodeId token : state.tokens)
    if (isUnfinishedAndSharing(token))
      return {token};
  if (credit == Credit::Given) {
    // All that is pending can happen, so no loop need come round to it.
    if (Strands::Candidates commitments = strands.nextCommitment(state); !commitments.empty())
      return {.commitments = commitments};
    // A send beyond the `par` would come too late.
    if (!state.debts.empty() && graph.nodes[state.tokens.front()].branch == Graph::root)
      return {};
  }
  // Other branches may loop, so they are read no further than they have run, if that can be helped.
  NodeId blocked;
  for (NodeId token : state.tokens) {
    if (isAtBranchEnd(token))
      continue;
    auto isElsewhere = [&](Strand strand) { return pars.areConcurrent(strand.node, token); };
    if (llvm::all_of(state.strands, isElsewhere))
      return {token};
    if (!blocked && graph.nodes[token].branch != Graph::root)
      blocked = token;
  }
  Strands::Candidates commitments = strands.nextCommitment(state);
  return {commitments.empty() ? blocked : NodeId(), commitments};
}

llvm::SmallVector<NodeId> Unfolding::successorsOf(NodeId token) const {
  if (plain[token])
    return llvm::to_vector_of<NodeId>(liveness.edges.successors(token.index));
  return llvm::to_vector_of<NodeId>(graph.nodes[token].successors);
}

bool Unfolding::overlaps(const Stage &state, NodeId node) const {
  return llvm::any_of(state.strands, [&](Strand strand) {
    return strand.node == node || liesWithin(strand.node, node, graph);
  });
}

void Unfolding::runPlain(Stage &state, NodeId node, Run &ran) const {
  auto eventOf = [&](const Occurrence *occurrence) { return vocabulary.events[occurrence->event]; };
  llvm::SmallVector<const Occurrence *> occurrences;
  for (const Occurrence &occurrence : graph.nodes[node].occurrences)
    if (!llvm::is_contained(state.stalled, eventOf(&occurrence).process))
      occurrences.push_back(&occurrence);
  if (occurrences.empty())
    return;
  auto length = [&](ChannelId channel) { return state.queues.length(channel); };
  llvm::SmallDenseSet<ProcessId> stuck;
  for (const Occurrence *occurrence : schedule(occurrences, vocabulary, {length})) {
    Event event = eventOf(occurrence);
    const Occurrence *head = event.isReceive() ? state.queues.head(event.channel) : nullptr;
    if (event.isReceive() && !(head && fits(*head, *occurrence, vocabulary)))
      stuck.insert(event.process);
    if (stuck.contains(event.process))
      continue;
    if (event.isSend())
      state.queues.push(event.channel, *occurrence);
    else if (event.isReceive())
      state.queues.pop(event.channel);
    ran.push_back(occurrence);
  }
  if (ran.size() < occurrences.size())
    strands.add(state, node, ran);
}

void Unfolding::enter(Stage &state, NodeId id) const {
  const Node &node = graph.nodes[id];
  strands.add(state, id);
  for (BranchId branch : node.branches)
    state.tokens.push_back(graph.branches[branch].start);
  if (node.branches.empty())
    state.tokens.push_back(id);

  if (isAtBranchEnd(id)) {
    NodeId par = graph.branches[node.branch].par;
    auto endsSibling = [&](NodeId token) {
      return isAtBranchEnd(token) && graph.branches[graph.nodes[token].branch].par == par;
    };
    if (size_t(llvm::count_if(state.tokens, endsSibling)) == graph.nodes[par].branches.size()) {
      llvm::erase_if(state.tokens, endsSibling);
      state.tokens.push_back(par);
    }
  }
  llvm::sort(state.tokens);
}

std::optional<Unfolding::Edge> Unfolding::advance(StageId id, NodeId token, NodeId successor) {
  Stage state = (*this)[id];
  if (overlaps(state, successor))
    return std::nullopt;
  llvm::erase(state.tokens, token);
  Run ran;
  if (plain[successor]) {
    state.tokens = {successor};
    runPlain(state, successor, ran);
  } else {
    enter(state, successor);
    if (isReadyToRun(state))
      strands.runDetermined(state, ran);
  }
  return intern(std::move(state), id, ran);
}

bool Unfolding::isDoomed(StageId id) const {
  const Stage &state = (*this)[id];
  return isReadyToRun(state) && strands.isDoomed(state);
}

Unfolding::Edge Unfolding::commit(StageId id, uint32_t strand) {
  Stage state = (*this)[id];
  state.strands[strand].committed = true;
  Run ran;
  strands.runDetermined(state, ran);
  return intern(std::move(state), id, ran);
}

Unfolding::Edge Unfolding::halt(StageId id, NodeId token) {
  Stage state = (*this)[id];
  llvm::erase(state.tokens, token);
  state.hasHalted = true;
  Run ran;
  if (isReadyToRun(state))
    strands.runDetermined(state, ran);
  return intern(std::move(state), id, ran);
}

Unfolding::Edge Unfolding::stall(StageId id) {
  Stage state = (*this)[id];
  for (Strand strand : std::exchange(state.strands, {}))
    state.stalled.push_back(strands.eventOf(strand).process);
  sortAndDropRepeats(state.stalled);
  return intern(std::move(state), id, {});
}

Unfolding::Edge Unfolding::intern(Stage state, StageId parent, const Run &ran) {
  llvm::erase_if(state.bans, [&](Ban ban) { return !state.hasStrandIn(ban.node); });
  Edge edge = {{}, llvm::ArrayRef(ran).copy(arena)};
  // The top bit is clear, so the key is neither of the two that the map reserves.
  StageId &latest = byHash[state.hash() >> 1];
  for (edge.target = latest; edge.target; edge.target = visits[edge.target.index].rival)
    if ((*this)[edge.target] == state)
      return edge;
  budget.addStates();
  visits.push_back({std::move(state), parent, edge.ran, latest});
  edge.target = latest = StageId(visits.size() - 1);
  return edge;
}

Run Unfolding::runTo(StageId id) const {
  Run run;
  for (; id; id = visits[id.index].parent)
    llvm::append_range(run, llvm::reverse(visits[id.index].ran));
  std::ranges::reverse(run);
  return run;
}

} // namespace parley
