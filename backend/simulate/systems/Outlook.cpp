#include "backend/simulate/systems/Outlook.h"

namespace parley::simulate {

std::vector<Position> Outlook::positionsOf(ProcessId process, const Stack &stack) {
  constexpr size_t deepest = 1024;
  constexpr size_t widestFan = 64;
  auto isAtCall = [&](const Stack &each) {
    return frames.at(each.back()).kind == Instruction::Kind::Call;
  };
  for (size_t ahead = 2;; ahead *= 2) {
    std::vector<Position> positions =
        Positions(frames, process, budget, stack.size() + ahead).settle(stack);
    // The calls that were too deep to enter, and what has been found so far.
    size_t hidden = 0;
    size_t found = 0;
    for (const Position &position : positions) {
      hidden += position.kind == Position::Kind::TooDeep;
      hidden += llvm::count_if(position.commitments, isAtCall);
      found += position.offers.size();
    }
    // Without recursion, no stack has more frames than there are bodies.
    bool recurses = ahead >= frames.system.bodies.size();
    if (hidden == 0 || (recurses && (ahead >= deepest || hidden + found > widestFan))) {
      isPartial |= hidden > 0;
      return positions;
    }
  }
}

} // namespace parley::simulate
