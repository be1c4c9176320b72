#include "backend/systems/tables/Merge.h"

#include "ir/support/Interner.h"
#include "ir/support/Sorted.h"

#include <deque>
#include <map>
#include <numeric>

namespace parley {
namespace {

using Kind = LocalMove::Kind;

bool passesMessage(const LocalMove &move) {
  return move.kind == Kind::Send || move.kind == Kind::Receive;
}

/// All that the checks see of a state, apart from its moves.
uint32_t colorOf(const LocalState &state, Interner &colors) {
  llvm::SmallVector<uint32_t, 8> words = {uint32_t(state.status), state.isAtEnd(),
                                          uint32_t(state.stances.size())};
  for (const Stance &stance : state.stances)
    words.push_back(uint32_t(stance.keeps));
  for (const Input &input : state.inputs)
    words.push_back(input.channel);
  return colors.intern(words).id;
}

void sortAndDropRepeats(LocalMoves &moves) {
  auto key = [](const LocalMove &move) {
    return std::tuple(move.kind, move.subject, move.operand, move.target);
  };
  llvm::stable_sort(moves, [&](auto &left, auto &right) { return key(left) < key(right); });
  moves.erase(llvm::unique(moves, [&](auto &left, auto &right) { return key(left) == key(right); }),
              moves.end());
}

} // namespace

uint32_t Merged::operandOf(const LocalMove &move) const {
  return passesMessage(move) ? messages[move.subject].of[move.operand] : 0;
}

void Merged::classifyStates(uint32_t table, Budget &budget) {
  const ThreadTable &thread = original.threads[table];
  llvm::DenseMap<std::tuple<unsigned, uint32_t, uint32_t>, Letter> letters;
  Interner colorIds;
  std::vector<uint32_t> colors;
  Nfa nfa;
  nfa.states.resize(thread.states.size());
  for (LocalId id = 0; id < thread.states.size(); ++id) {
    colors.push_back(colorOf(thread.states[id], colorIds));
    thread.states[id].forEachMove([&](const LocalMove &move) {
      auto key = std::tuple(unsigned(move.kind), move.subject, operandOf(move));
      nfa.addMove(id, letters.try_emplace(key, letters.size()).first->second, move.target);
    });
  }
  states[table] = bisimulationClasses(nfa, budget, colors);
}

/// Tells apart the messages that take the table's states to different classes, and marks the tables
/// at both ends of their channels as stale. Gives whether there were any.
bool Merged::splitMessages(uint32_t table, llvm::BitVector &stale) {
  std::map<uint32_t, std::vector<std::vector<std::pair<LocalId, uint32_t>>>> effects;
  for (auto [id, state] : llvm::enumerate(original.threads[table].states)) {
    for (const Input &input : state.inputs) {
      auto &byMessage = effects[input.channel];
      byMessage.resize(messages[input.channel].of.size());
      for (const LocalMove &move : input.moves)
        byMessage[move.operand].emplace_back(id, states[table].of[move.target]);
    }
  }
  bool split = false;
  for (auto &[channel, byMessage] : effects) {
    StateClasses &classes = messages[channel];
    Interner signatures;
    for (auto [message, effect] : llvm::enumerate(byMessage)) {
      sortAndDropRepeats(effect);
      std::vector<uint32_t> words = {classes.of[message]};
      for (auto [source, target] : effect)
        words.insert(words.end(), {source, target});
      classes.of[message] = signatures.intern(words).id;
    }
    if (std::exchange(classes.count, signatures.size()) == signatures.size())
      continue;
    split = true;
    stale.set(table).set(original.channels[channel].sender);
  }
  return split;
}

LocalState Merged::mergeState(uint32_t table, const LocalState &state) const {
  LocalState copy = state;
  auto rename = [&](LocalMoves &moves) {
    for (LocalMove &move : moves) {
      move.operand = operandOf(move);
      move.target = states[table].of[move.target];
    }
    sortAndDropRepeats(moves);
  };
  rename(copy.moves);
  for (Input &input : copy.inputs)
    rename(input.moves);
  return copy;
}

Merged::Merged(const Tables &original, Budget &budget)
    : original(original), merged{.channels = original.channels, .complete = true},
      states(original.threads.size()) {
  for (const ChannelTable &channel : original.channels)
    messages.push_back({std::vector<uint32_t>(channel.messages.size()), !channel.messages.empty()});

  // Messages can come apart one at a time. Past this many splits, all are kept apart.
  size_t splitsLeft = 32 * original.threads.size();
  llvm::BitVector stale(original.threads.size(), true);
  while (stale.any()) {
    uint32_t table = stale.find_first();
    stale.reset(table);
    classifyStates(table, budget);
    if (!splitMessages(table, stale) || --splitsLeft > 0)
      continue;
    for (StateClasses &classes : messages) {
      std::iota(classes.of.begin(), classes.of.end(), 0);
      classes.count = classes.of.size();
    }
    stale.set();
  }

  merged.threads.reserve(original.threads.size());
  for (auto [table, thread] : llvm::enumerate(original.threads)) {
    ThreadTable &small = merged.threads.emplace_back(
        ThreadTable{thread.process, states[table].of[thread.initial], {}, thread.endings});
    for (auto [state, itsClass] : llvm::zip_equal(thread.states, states[table].of))
      if (itsClass == small.states.size())
        small.states.push_back(mergeState(table, state));
  }
  for (auto [channel, classes] : llvm::zip_equal(merged.channels, messages)) {
    std::vector<Message> all = std::exchange(channel.messages, {});
    for (auto [message, itsClass] : llvm::zip_equal(all, classes.of))
      if (itsClass == channel.messages.size())
        channel.messages.push_back(message);
  }
}

std::vector<Firing> Merged::lift(llvm::ArrayRef<Firing> run) const {
  std::vector<LocalId> current;
  current.reserve(original.threads.size());
  for (const ThreadTable &thread : original.threads)
    current.push_back(thread.initial);
  llvm::DenseMap<uint32_t, std::deque<uint32_t>> inTransit;

  std::vector<Firing> lifted;
  for (Firing firing : run) {
    const LocalMove wanted = firing.move;
    const LocalMove *match = nullptr;
    firing.source = current[firing.table];
    original.threads[firing.table].states[firing.source].forEachMove([&](const LocalMove &move) {
      if (!match && move.kind == wanted.kind && move.subject == wanted.subject &&
          operandOf(move) == wanted.operand &&
          states[firing.table].of[move.target] == wanted.target &&
          (move.kind != Kind::Receive || move.operand == inTransit[move.subject].front()))
        match = &move;
    });
    if (!match)
      throw InternalError("a run of the merged tables is none of the system");
    if (match->kind == Kind::Send)
      inTransit[match->subject].push_back(match->operand);
    if (match->kind == Kind::Receive)
      inTransit[match->subject].pop_front();
    firing.move = *match;
    current[firing.table] = match->target;
    lifted.push_back(firing);
  }
  return lifted;
}

} // namespace parley
