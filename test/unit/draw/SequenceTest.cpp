// Reads the sequence diagrams of random charts back, as a person would.

#include "backend/draw/sequence/Chart.h"
#include "backend/draw/sequence/Layout.h"
#include "test/support/Charts.h"
#include "test/support/Examine.h"

#include <gtest/gtest.h>

#include <deque>
#include <map>

namespace parley::test {
namespace {

using draw::Item;

draw::Sequence sequenceOf(const Chart &chart, const ChartOptions &options) {
  Model model(options.declarations() + chart.text("G"));
  const Graph &graph = model.module()[model.object("G")].as<Graph>();
  Query query = model.query();
  return draw::sequenceOf(outline::asWritten(graph, query.vocabulary(), query.budget), graph,
                          query.vocabulary(), query.budget);
}

/// The number in `P1` or `m0`.
unsigned numberIn(const std::string &name) { return std::stoi(name.substr(1)); }

ChartEvent eventOf(const Item &item, const draw::Sequence &sequence) {
  unsigned process = numberIn(sequence.lifelines[item.own()]);
  if (item.kind == Item::Kind::Action)
    return {Event::Kind::Action, process, 0, numberIn(item.label)};
  return {item.kind == Item::Kind::Receive ? Event::Kind::Receive : Event::Kind::Send, process,
          numberIn(sequence.lifelines[item.peer()]), numberIn(item.label)};
}

/// Reads from `next` up to the end of an operand.
Chart readOperand(const draw::Sequence &sequence, size_t &next) {
  static const std::map<std::string, Chart::Kind> operators = {{"alt", Chart::Kind::Choice},
                                                               {"opt", Chart::Kind::Opt},
                                                               {"loop", Chart::Kind::Loop},
                                                               {"par", Chart::Kind::Par}};
  Chart operand;
  while (next < sequence.items.size() && sequence.items[next].kind < Item::Kind::Operand) {
    const Item &item = sequence.items[next++];
    if (item.kind == Item::Kind::Open) {
      Chart &fragment = operand.parts.emplace_back(Chart{operators.at(item.label)});
      do
        fragment.parts.push_back(readOperand(sequence, next));
      while (sequence.items[next++].kind == Item::Kind::Operand);
    } else if (item.kind != Item::Kind::Note) {
      operand.parts.push_back(
          {item.kind == Item::Kind::Arrow ? Chart::Kind::Arrow : Chart::Kind::Event,
           eventOf(item, sequence)});
    }
  }
  return operand;
}

TEST(Sequence, HasTheScenariosOfItsChart) {
  constexpr size_t mostEvents = 10;
  size_t compared = 0;
  for (uint64_t seed : seeds(200)) {
    Random random(seed);
    ChartOptions options = {.halves = 45, .perMessage = random.percent(30)};
    Chart chart = randomChart(random, options);
    SCOPED_TRACE(chart.text("G"));
    size_t next = 0;
    Language drawn =
        scenariosOf(readOperand(sequenceOf(chart, options), next), options, mostEvents);
    Language written = scenariosOf(chart, options, mostEvents);
    if (written.isExhausted || drawn.isExhausted) {
      leaveOut();
      continue;
    }
    EXPECT_EQ(drawn.scenarios, written.scenarios);
    compared += !written.scenarios.empty();
  }
  EXPECT_VARIETY(compared > 50);
}

/// Follows one path through a diagram without `par`, and checks that each line joins the send and
/// receive that meet on it.
class Reader {
public:
  Reader(const draw::Sequence &sequence, Random &random) : items(sequence.items), random(random) {}

  void readFrom(size_t next) {
    for (; next < items.size() && items[next].kind < Item::Kind::Operand; ++next) {
      if (items[next].kind == Item::Kind::Open)
        next = readFrame(next);
      else if (items[next].isMessage())
        readMessage(next);
    }
  }

  size_t linesFollowed = 0;

private:
  /// Gives the index of its `Close`.
  size_t readFrame(size_t open) {
    std::vector<size_t> operands;
    size_t next = open;
    for (size_t depth = 0; next == open || depth > 0; ++next) {
      Item::Kind kind = items[next].kind;
      depth += (kind == Item::Kind::Open) - (kind == Item::Kind::Close);
      if (next == open || (depth == 1 && kind == Item::Kind::Operand))
        operands.push_back(next + 1);
    }
    const std::string &name = items[open].label;
    for (unsigned runs = name == "alt" ? 1 : random.below(name == "opt" ? 2 : 3); runs > 0; --runs)
      readFrom(random.pick(operands));
    return next - 1;
  }

  void readMessage(uint32_t index) {
    const Item &item = items[index];
    std::deque<uint32_t> &queue = queues[{item.from, item.to, item.label}];
    if (item.kind != Item::Kind::Receive)
      queue.push_back(index);
    if (item.kind == Item::Kind::Send)
      return;
    ASSERT_FALSE(queue.empty());
    uint32_t send = queue.front();
    queue.pop_front();
    EXPECT_EQ(item.kind == Item::Kind::Arrow ? index : item.partner.value_or(send), send);
    EXPECT_EQ(items[send].partner.value_or(index), index);
    linesFollowed += item.partner.has_value();
  }

  const std::vector<Item> &items;
  Random &random;
  std::map<std::tuple<uint32_t, uint32_t, std::string>, std::deque<uint32_t>> queues;
};

TEST(Sequence, JoinsOnlyEndsThatMeetOnEveryPath) {
  size_t linesFollowed = 0;
  for (uint64_t seed : seeds(400)) {
    Random random(seed);
    ChartOptions options = {.processes = 2, .length = 6, .halves = 60, .pars = 0};
    Chart chart = randomChart(random, options);
    SCOPED_TRACE(chart.text("G"));
    draw::Sequence sequence = sequenceOf(chart, options);
    for (int path = 0; path < 5; ++path) {
      Reader reader(sequence, random);
      reader.readFrom(0);
      linesFollowed += reader.linesFollowed;
    }
  }
  EXPECT_VARIETY(linesFollowed > 100);
}

/// The stretch from left to right that an event's text takes.
std::pair<int, int> textSpanOf(const Item &item, const draw::Place &place, int x) {
  if (item.kind == Item::Kind::Action)
    return {place.left, place.right};
  int reach = draw::labelMargin + place.caption.width;
  return item.own() < item.peer() ? std::pair(x, x + reach) : std::pair(x - reach, x);
}

void expectLanesClear(const draw::Sequence &sequence, const draw::Layout &layout) {
  for (auto [index, send] : llvm::enumerate(sequence.items)) {
    if (send.kind != Item::Kind::Send || !send.partner)
      continue;
    const draw::Column &lane = layout.columns[draw::laneOf(send)];
    auto [first, last] = std::minmax<size_t>({index, *send.partner});
    for (size_t between = first; between <= last; ++between) {
      const Item &item = sequence.items[between];
      if (item.kind > Item::Kind::Action)
        continue;
      auto [left, right] = textSpanOf(item, layout.places[between], layout.columns[item.own()].x);
      EXPECT_TRUE(right <= lane.laneLeft || lane.laneRight <= left) << "item " << between;
    }
  }
}

void expectNested(const draw::Sequence &sequence, const draw::Layout &layout) {
  draw::Place whole = {.left = layout.left, .right = layout.right, .bottom = layout.height};
  std::vector<const draw::Place *> frames = {&whole};
  for (auto [item, place] : llvm::zip_equal(sequence.items, layout.places)) {
    if (item.kind == Item::Kind::Close) {
      frames.pop_back();
      continue;
    }
    const draw::Place &frame = *frames.back();
    EXPECT_TRUE(frame.left <= place.left && place.right <= frame.right);
    EXPECT_TRUE(frame.top < place.top && place.bottom < frame.bottom);
    if (item.kind == Item::Kind::Open)
      frames.push_back(&place);
  }
}

TEST(Sequence, KeepsLinesOffTextAndEventsInFrames) {
  for (uint64_t seed : seeds(300)) {
    Random random(seed);
    ChartOptions options = {.processes = 4, .length = 5, .halves = 50, .slips = 10};
    Chart chart =
        random.percent(50) ? randomChart(random, options) : randomGraph(random, options, 4);
    SCOPED_TRACE(chart.text("G"));
    draw::Sequence sequence = sequenceOf(chart, options);
    for (Item &item : sequence.items)
      item.label.append(random.below(80), 'x');
    Budget unlimited;
    draw::Layout layout = draw::layOut(sequence, unlimited);
    expectLanesClear(sequence, layout);
    expectNested(sequence, layout);
  }
}

} // namespace
} // namespace parley::test
