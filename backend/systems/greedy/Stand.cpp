#include "backend/systems/greedy/Stand.h"

namespace parley::greedy {

using Kind = LocalMove::Kind;

Stand::Stand(Board &board) : board(board) {
  for (const ThreadTable &table : board.tables.threads)
    words.append({table.initial, 0});
  words.append(board.tables.channels.size(), Queues::empty);
}

bool Stand::hasPassedOver(uint32_t process, Port port) const {
  return llvm::is_contained(board.portSets[words[placeOfPassed(process)]], port);
}

Port Stand::portOf(const LocalMove &move) {
  return move.kind == Kind::Send || move.kind == Kind::Receive ? move.subject : localPort;
}

llvm::ArrayRef<LocalMove> Stand::receivesOn(const Input &input) const {
  if (queue(input.channel).length > 0)
    return input.movesOn(queue(input.channel).head);
  return hasOverflowed(input.channel) ? input.moves : llvm::ArrayRef<LocalMove>();
}

Options Stand::optionsOf(uint32_t process) const {
  Options options;
  for (const Input &input : stateOf(process).inputs) {
    if (hasPassedOver(process, input.channel))
      continue;
    if (!receivesOn(input).empty())
      options.ready.push_back(input.channel);
    else
      options.listens |= queue(input.channel).length == 0 && !input.moves.empty();
  }
  for (const LocalMove &move : stateOf(process).moves) {
    Port port = portOf(move);
    bool isFull = port != localPort && (hasOverflowed(port) || queue(port).length == board.bound);
    Ports &ports = isFull ? options.full : options.ready;
    if (!hasPassedOver(process, port) && !llvm::is_contained(ports, port))
      ports.push_back(port);
  }
  return options;
}

Stand Stand::after(uint32_t process, const LocalMove &move) const {
  Stand next = *this;
  next.words[2 * size_t(process)] = move.target;
  next.words[placeOfPassed(process)] = 0;
  if (portOf(move) == localPort)
    return next;
  uint32_t &word = next.words[placeOf(move.subject)];
  Queues &queues = board.queues[move.subject];
  if (move.kind == Kind::Receive) {
    word = queue(move.subject).rest << 1 | (word & 1);
  } else if (hasOverflowed(move.subject) || queue(move.subject).length == board.bound) {
    word |= 1;
  } else {
    QueueId longer = queues.findLonger(word >> 1, move.operand);
    word = (longer == Queues::unknown ? queues.makeLonger(word >> 1, move.operand) : longer) << 1;
  }
  return next;
}

Stand Stand::passingOver(uint32_t process, const Ports &ports) const {
  Stand next = *this;
  Ports all = ports;
  llvm::append_range(all, board.portSets[words[placeOfPassed(process)]]);
  llvm::sort(all);
  next.words[placeOfPassed(process)] = board.portSets.intern(all).id;
  return next;
}

} // namespace parley::greedy
