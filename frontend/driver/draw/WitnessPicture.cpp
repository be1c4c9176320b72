#include "frontend/driver/draw/WitnessPicture.h"

#include "backend/draw/Text.h"
#include "backend/replay/Scenario.h"

namespace parley {

draw::Sequence sequenceOf(const Rows &rows, const Witness &witness, const Vocabulary &vocabulary) {
  using Kind = draw::Item::Kind;
  // In the order of `Row::Kind`.
  static constexpr Kind kinds[] = {Kind::Arrow,  Kind::Send, Kind::Receive, Kind::Lost,
                                   Kind::Action, Kind::Note, Kind::Note};
  draw::Sequence sequence;
  for (const std::string &column : rows.columns)
    sequence.lifelines.push_back(draw::bare(column));

  std::vector<std::optional<size_t>> otherEnd = replay(witness, vocabulary).partner;
  llvm::DenseMap<size_t, uint32_t> itemOfSend;
  for (auto [index, row] : llvm::enumerate(rows.rows)) {
    draw::Item item = {kinds[size_t(row.kind)], draw::bare(row.label), uint32_t(row.from),
                       uint32_t(row.to)};
    item.remark = draw::bare(row.remark);
    if (item.kind == Kind::Send)
      itemOfSend[row.steps.front()] = index;
    if (item.kind == Kind::Receive && otherEnd[row.steps.front()]) {
      // The send may be left out or, in an unsafe graph, name another message.
      auto send = itemOfSend.find(*otherEnd[row.steps.front()]);
      if (send != itemOfSend.end() && sequence.items[send->second].label == item.label) {
        item.partner = send->second;
        sequence.items[send->second].partner = index;
      }
    }
    sequence.items.push_back(std::move(item));
  }
  return sequence;
}

} // namespace parley
