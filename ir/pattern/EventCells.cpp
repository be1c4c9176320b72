#include "ir/pattern/EventCells.h"

#include <algorithm>

namespace parley {
namespace {

/// The values of the process, of the peer, and of each field. An action has the one peer 0.
using Box = llvm::SmallVector<ValueRange, 4>;
constexpr size_t firstField = 2;

ValueRange extentOf(const EventFilter &filter, size_t dimension) {
  if (dimension >= firstField)
    return filter.values.empty() ? ValueRange() : filter.values[dimension - firstField];
  Members members = dimension == 0 ? filter.process : filter.peer;
  if (members.isAll())
    return {};
  return {int32_t(members.first), int32_t(members.first + members.count - 1)};
}

Members membersOf(ValueRange values) {
  return {uint32_t(values.low), uint32_t(values.high - values.low + 1)};
}

class Splitter {
public:
  Splitter(llvm::ArrayRef<const EventFilter *> filters, const Vocabulary &vocabulary,
           Budget &budget)
      : filters(filters), vocabulary(vocabulary), budget(budget) {
    for (auto [index, filter] : llvm::enumerate(filters))
      bySignal[filter->signal].push_back(index);
  }

  void split(Event::Kind kind, SignalId signal) {
    ValueRange everyone = {0, int32_t(vocabulary.processes.size()) - 1};
    Piece whole = {{everyone, kind == Event::Kind::Action ? ValueRange{0, 0} : everyone}};
    for (const Field &field : vocabulary.signals[signal].fields)
      whole.box.push_back({field.type.low, field.type.high});
    if (llvm::any_of(whole.box, [](ValueRange values) { return values.high < values.low; }))
      return;
    for (SignalId named : {signal, SignalId()})
      for (uint32_t index : bySignal[named])
        if (filters[index]->kind.value_or(kind) == kind)
          whole.filters.push_back(index);

    llvm::SmallVector<Piece, 0> pending = {std::move(whole)};
    while (!pending.empty()) {
      budget.check();
      Piece piece = pending.pop_back_val();
      if (!halve(piece, pending))
        addCell(kind, signal, piece);
    }
  }

  std::vector<EventCell> cells;

private:
  struct Piece {
    Box box;
    /// Those that overlap the box.
    llvm::SmallVector<uint32_t, 2> filters;
  };

  /// Cuts at the median of the filters' edges in the first dimension that has any.
  bool halve(const Piece &piece, llvm::SmallVectorImpl<Piece> &out) const {
    for (auto [dimension, side] : llvm::enumerate(piece.box)) {
      llvm::SmallVector<int32_t> edges;
      for (uint32_t index : piece.filters) {
        ValueRange extent = extentOf(*filters[index], dimension);
        if (extent.low > side.low)
          edges.push_back(extent.low);
        if (extent.high < side.high)
          edges.push_back(extent.high + 1);
      }
      if (edges.empty())
        continue;
      auto *median = edges.begin() + edges.size() / 2;
      std::ranges::nth_element(edges, median);
      out.push_back(narrow(piece, dimension, {*median, side.high}));
      out.push_back(narrow(piece, dimension, {side.low, *median - 1}));
      return true;
    }
    return false;
  }

  Piece narrow(const Piece &piece, size_t dimension, ValueRange side) const {
    Piece part = {piece.box};
    part.box[dimension] = side;
    for (uint32_t index : piece.filters) {
      ValueRange extent = extentOf(*filters[index], dimension);
      if (extent.low <= side.high && side.low <= extent.high)
        part.filters.push_back(index);
    }
    return part;
  }

  void addCell(Event::Kind kind, SignalId signal, const Piece &piece) {
    ValueRange process = piece.box[0];
    ValueRange peer = piece.box[1];
    EventCell cell = {{kind, membersOf(process), {}, signal},
                      {kind, ProcessId(process.low)},
                      {signal},
                      piece.filters};
    if (kind != Event::Kind::Action) {
      // A process does not send to itself.
      cell.events.peer = membersOf(peer);
      cell.sample.peer = ProcessId(peer.low == process.low ? peer.high : peer.low);
      if (cell.sample.process == cell.sample.peer)
        cell.sample.process = ProcessId(process.high);
      if (cell.sample.process == cell.sample.peer)
        return;
    }
    for (ValueRange values : llvm::drop_begin(piece.box, firstField)) {
      cell.events.values.push_back(values);
      cell.sampleLabel.values.push_back(values.low);
    }
    cells.push_back(std::move(cell));
  }

  llvm::ArrayRef<const EventFilter *> filters;
  const Vocabulary &vocabulary;
  Budget &budget;
  llvm::DenseMap<SignalId, std::vector<uint32_t>> bySignal;
};

} // namespace

std::vector<EventCell> splitEvents(llvm::ArrayRef<const EventFilter *> filters,
                                   const Vocabulary &vocabulary, Budget &budget) {
  Splitter splitter(filters, vocabulary, budget);
  for (SignalId signal : vocabulary.signals.ids()) {
    if (vocabulary.signals[signal].kind == Signal::Kind::Action) {
      splitter.split(Event::Kind::Action, signal);
    } else {
      splitter.split(Event::Kind::Send, signal);
      splitter.split(Event::Kind::Receive, signal);
    }
  }
  return std::move(splitter.cells);
}

} // namespace parley
