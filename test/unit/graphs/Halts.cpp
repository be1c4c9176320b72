#include "Halts.h"

#include "TangledLoops.h"

namespace parley::test {
namespace {

constexpr ChartEvent halt = {.kind = Event::Kind::Action, .name = 9};

ChartOptions haltingOptions(Random &random) {
  ChartOptions options = tangledOptions(random);
  options.length = 4 - options.depth;
  options.halves = random.between(0, 100);
  options.loops /= 3;
  options.pars = random.between(20, 60);
  options.slips = random.percent(60) ? random.between(5, 30) : 0;
  return options;
}

} // namespace

void scatterHalts(Chart &chart, unsigned chance, Random &random) {
  for (Chart &part : chart.parts)
    scatterHalts(part, chance, random);
  if (chart.kind != Chart::Kind::Sequence || !random.percent(chance))
    return;
  Chart added = {Chart::Kind::Event, halt};
  if (random.percent(40)) {
    Chart detour = {Chart::Kind::Sequence, {}, {added}};
    if (!chart.parts.empty())
      detour.parts.insert(detour.parts.begin(), random.pick(chart.parts));
    added = {Chart::Kind::Opt, {}, {detour}};
  }
  chart.parts.insert(chart.parts.begin() + random.below(chart.parts.size() + 1), added);
}

HaltingChart randomHaltingChart(Random &random) {
  bool loops = random.percent(10);
  ChartOptions options = loops ? tangledLoopOptions(random) : haltingOptions(random);
  Chart chart = loops ? safeTangledLoop(random, options) : randomChart(random, options);
  scatterHalts(chart, 15, random);
  if (!loops && random.percent(75))
    chart.parts.push_back({Chart::Kind::Event, halt});
  return {options, chart};
}

std::string haltingDeclarations(const ChartOptions &options) {
  return options.declarations() + "action a" + std::to_string(halt.name) + ";\n";
}

std::string withRealHalts(std::string text) {
  std::string action = halt.text();
  for (size_t at = text.find(action); at != std::string::npos; at = text.find(action))
    text.replace(at, action.size(), "Halt");
  return text + "graph Halt { node Stop { } start -> Stop; }\n";
}

Chart withoutHaltingPaths(Chart chart) {
  if (chart.kind == Chart::Kind::Event && chart.event == halt)
    return {Chart::Kind::Choice};
  for (Chart &part : chart.parts)
    part = withoutHaltingPaths(std::move(part));
  return chart;
}

ChartPath upToHalts(const ChartPath &path) {
  auto isHalted = [&](size_t position, const Branches &branches) {
    return llvm::any_of(llvm::ArrayRef(path.events).take_front(position), [&](const Written &each) {
      return each.event == halt && !areConcurrent(each.branches, branches);
    });
  };
  ChartPath kept;
  std::vector<size_t> keptBefore = {0};
  for (auto [index, written] : llvm::enumerate(path.events)) {
    if (!isHalted(index + 1, written.branches))
      kept.events.push_back(written);
    keptBefore.push_back(kept.events.size());
  }
  for (const ChoiceMade &choice : path.choices)
    if (!isHalted(choice.position, choice.branches))
      kept.choices.push_back({choice.statement, keptBefore[choice.position], choice.branches});
  return kept;
}

} // namespace parley::test
