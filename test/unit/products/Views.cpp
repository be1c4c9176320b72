#include "Views.h"

namespace parley::test {
namespace {

using Kind = Chart::Kind;
using Lane = std::vector<ChartEvent>;
using Actions = std::set<ChartEvent>;

constexpr unsigned namesPerView = 2;

/// Turns a random chart into a view.
struct Tailor {
  Random &random;
  const RandomProduct &product;
  unsigned view;
  unsigned viewCount;
  unsigned actionChance;
  bool actsAnywhere;

  bool isForeign(const Chart &part) const {
    if (part.kind != Kind::Event && part.kind != Kind::Arrow)
      return false;
    auto [sender, receiver, name] = product.options.channelOf(part.event);
    return part.event.kind == Event::Kind::Action ||
           (!product.options.perMessage && (sender + (sender < receiver)) % viewCount != view);
  }

  void fit(Chart &chart) {
    chart.event.name += view * namesPerView;
    if (chart.kind == Kind::Sequence)
      llvm::erase_if(chart.parts, [&](const Chart &part) { return isForeign(part); });
    for (Chart &part : chart.parts)
      fit(part);
    while (chart.kind == Kind::Sequence && random.percent(actionChance)) {
      unsigned process = actsAnywhere ? random.below(product.options.processes) : 0;
      Chart action = {Kind::Event, {Event::Kind::Action, process, 0, random.percent(15)}};
      chart.parts.insert(chart.parts.begin() + random.below(chart.parts.size() + 1), action);
    }
  }
};

void addActions(const Chart &chart, Actions &actions) {
  if (chart.kind == Kind::Event && chart.event.kind == Event::Kind::Action)
    actions.insert(chart.event);
  for (const Chart &part : chart.parts)
    addActions(part, actions);
}

std::set<Lane> mix(llvm::ArrayRef<ChartEvent> left, llvm::ArrayRef<ChartEvent> right,
                   const Actions &shared) {
  if (left.empty() && right.empty())
    return {Lane()};
  std::set<Lane> mixed;
  auto beginWith = [&](ChartEvent first, size_t fromLeft, size_t fromRight) {
    for (Lane lane : mix(left.drop_front(fromLeft), right.drop_front(fromRight), shared)) {
      lane.insert(lane.begin(), first);
      mixed.insert(lane);
    }
  };
  if (!left.empty() && !shared.contains(left.front()))
    beginWith(left.front(), 1, 0);
  if (!right.empty() && !shared.contains(right.front()))
    beginWith(right.front(), 0, 1);
  if (!left.empty() && !right.empty() && left.front() == right.front() &&
      shared.contains(left.front()))
    beginWith(left.front(), 1, 1);
  return mixed;
}

/// Every way to mix each process, causal cycles included.
std::vector<Scenario> mix(const Scenario &left, const Scenario &right, const Actions &shared) {
  std::vector<Scenario> mixed(1);
  for (auto [ours, theirs] : llvm::zip(left, right)) {
    std::set<Lane> lanes = mix(llvm::ArrayRef(ours), llvm::ArrayRef(theirs), shared);
    for (const Scenario &begun : std::exchange(mixed, {}))
      for (const Lane &lane : lanes)
        mixed.emplace_back(begun).push_back(lane);
  }
  return mixed;
}

Language weave(const Language &left, const Language &right, const Actions &shared,
               const ChartOptions &options, size_t maxEvents) {
  constexpr size_t mostScenarios = 3000;
  Language woven = {.isSafe = left.isSafe && right.isSafe,
                    .isWhole = left.isWhole && right.isWhole,
                    .isExhausted = left.isExhausted || right.isExhausted};
  for (const Scenario &ours : left.scenarios) {
    size_t own = 0;
    for (const Lane &lane : ours)
      own += llvm::count_if(lane, [&](ChartEvent event) { return !shared.contains(event); });
    for (const Scenario &theirs : right.scenarios) {
      woven.isExhausted = woven.isExhausted || woven.scenarios.size() > mostScenarios;
      if (woven.isExhausted || own + countEvents(theirs) > maxEvents) {
        woven.isWhole = false;
        continue;
      }
      for (const Scenario &scenario : mix(ours, theirs, shared))
        if (leastBoundOf(scenario, options))
          woven.scenarios.insert(scenario);
    }
  }
  return woven;
}

Chart randomLoopAroundPar(Random &random, ChartOptions options) {
  options.length = options.depth = 1;
  options.loops = 0;
  options.pars = 100;
  return {Kind::Loop, {}, {randomChart(random, options)}};
}

std::string nameOfView(size_t index) { return "V" + std::to_string(index); }

} // namespace

RandomProduct::RandomProduct(Random &random, Shape shape)
    : options({.processes = random.between(2, shape.mostProcesses),
               .names = random.between(1, namesPerView),
               .length = shape.length,
               .depth = shape.hasLoops ? random.between(1, 2) : random.below(2),
               .halves = random.between(0, 60),
               .loops = shape.hasLoops ? random.between(30, 60) : 0,
               .pars = random.between(0, 40),
               .perMessage = random.percent(75),
               .tangles = shape.loopsAroundPar ? 70U : 0U}),
      isMonitored(random.percent(60)) {
  unsigned viewCount = random.percent(25) ? 3 : 2;
  bool namesMonitor = isMonitored && random.percent(40);
  unsigned actionChance = random.between(0, 45);
  for (unsigned view = 0; view < viewCount; ++view) {
    bool isGraph = shape.hasLoops && options.depth == 1 && random.percent(20);
    views.push_back(isGraph ? randomGraph(random, options, 1) : randomChart(random, options));
    if (view == 0 && shape.loopsAroundPar)
      views.back() = randomLoopAroundPar(random, options);
    Tailor{random, *this, view, viewCount, actionChance, namesMonitor || !isMonitored}.fit(
        views.back());
    if (view == 0)
      continue;
    monitors.emplace_back();
    if (namesMonitor || (!isMonitored && random.percent(20)))
      monitors.back() = isMonitored ? 0 : random.below(options.processes);
  }
  options.names = namesPerView * viewCount;
}

std::string RandomProduct::frame() const {
  std::string whole = nameOfView(0);
  for (auto [index, monitor] : llvm::enumerate(monitors)) {
    whole.insert(0, "product(").append(", ").append(nameOfView(index + 1));
    whole += (monitor ? ", P" + std::to_string(*monitor) : "") + ")";
  }
  return options.declarations() + "let Whole = " + whole + ";\n";
}

std::string RandomProduct::textOfViews() const {
  std::string text;
  for (auto [index, view] : llvm::enumerate(views))
    text += view.text(nameOfView(index));
  return text;
}

RandomProduct RandomProduct::withViewsOf(const std::string &text) const {
  RandomProduct product = *this;
  for (auto [index, view] : llvm::enumerate(product.views))
    view = readChart(text, nameOfView(index));
  return product;
}

Language RandomProduct::scenarios(size_t maxEvents) const {
  Language whole = scenariosOf(views.front(), options, maxEvents);
  Actions written;
  addActions(views.front(), written);
  for (auto [view, monitor] : llvm::zip(llvm::drop_begin(views), monitors)) {
    Actions own;
    addActions(view, own);
    Actions shared;
    for (ChartEvent action : own)
      if (!written.insert(action).second && monitor.value_or(action.process) == action.process)
        shared.insert(action);
    whole = weave(whole, scenariosOf(view, options, maxEvents), shared, options, maxEvents);
  }
  return whole;
}

} // namespace parley::test
