// Says with causal order alone that a scenario has a schedule within a bound k, and which send each
// receive takes (Genest, Kuske and Muscholl, proposition 6.2).
//
// Sets number the sends of each channel modulo k, and its receives likewise. Unless a send comes
// before the receive that must make room for it, a receive takes the last earlier send with its
// number. The other cycles that lemma 2.2 forbids need visit no process twice, so a first-order
// claim rules them out.

#pragma once

#include "backend/derive/FormulaWriter.h"

namespace parley {

struct ChannelUse {
  ChannelId channel;
  /// False if it never carries more messages in all than the bound.
  bool canFill = true;
  /// The sends whose receives must have the same tag, if there are any.
  ClassId taggedSends;
};

/// For scenarios that use only these channels. Throws `Undecided` past `mostNestedProcesses`.
SubformulaId describeBound(llvm::ArrayRef<ChannelUse> uses, uint32_t bound, const EventNumber &tag,
                           FormulaWriter &writer, const Vocabulary &vocabulary);

/// Parts of a sentence nest once for each process, and must stay within `limits::nesting`.
constexpr size_t mostNestedProcesses = 200;
std::string tooManyProcesses();

} // namespace parley
