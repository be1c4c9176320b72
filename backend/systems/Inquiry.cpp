#include "backend/systems/Inquiry.h"

#include "backend/systems/Readiness.h"
#include "backend/systems/SymmetricSearch.h"
#include "ir/support/Text.h"

namespace parley {
namespace {

using Status = Search::Status;

/// A table entry costs about as much as this many states.
constexpr uint64_t entryCost = 4;

/// The states of the first greedy search, and of the last.
constexpr uint64_t firstGreedy = 3'000;
constexpr uint64_t lastGreedy = 1'000'000;

/// A limit that grows from search to search, unless it is fixed.
struct Dial {
  uint32_t value = UINT32_MAX;
  uint32_t most = UINT32_MAX;
  /// Each search adds this part of the value.
  uint32_t divisor = 2;

  static Dial fixed(uint32_t value) { return {value, value}; }
  bool widen() {
    if (value >= most)
      return false;
    value = std::min(most, value + std::max(1U, value / divisor));
    return true;
  }
};

class Inquirer {
public:
  Inquirer(ObjectId system, const Inquiry &inquiry, const Query &query, const Caps &caps);
  Searched run();

private:
  Plan planNow() const;
  TableOptions tablesNow() const;
  uint64_t stateCost() const;
  uint64_t workOf(const Search &search) const;
  std::unique_ptr<Search> start(const Plan &plan);
  std::unique_ptr<Search> startBest();
  bool isOvertaken(const Search &plain);
  std::unique_ptr<Search> searchOnce();
  Outcome judge(std::unique_ptr<Search> &search);
  bool widen(const LimitsMet &met);
  uint64_t greedyShare(uint64_t work) const;
  bool tryGreedily(uint64_t states);
  void compile();
  std::string describeProgress() const;
  std::string describeGrowth(const LimitsMet &met) const;
  Searched searchWider();

  ObjectId system;
  const Inquiry &inquiry;
  const Query &query;
  const Caps &caps;
  Dial messages, threads, depth;
  /// The greedy search has a bound of its own.
  Dial greedyBound = {1, 32};
  /// The most states that it has run out of.
  uint64_t greedyStates = 0;
  std::optional<Outcome> greedyOutcome;
  std::optional<Compiled> compiled;
  /// It is dropped once a symmetric search has met the goal.
  std::optional<Symmetric> symmetric;
  bool hasSoughtSymmetry = false;
  std::optional<SymmetricSearch> rival;
  /// The first search runs to its end, and sets what the later ones may spend.
  std::optional<uint64_t> allowance;
  uint64_t spent = 0;
  /// The widest limits under which the claim is known to hold, and those of them that were met.
  std::optional<std::pair<Limits, LimitsMet>> proven;
};

Inquirer::Inquirer(ObjectId system, const Inquiry &inquiry, const Query &query, const Caps &caps)
    : system(system), inquiry(inquiry), query(query), caps(caps) {
  constexpr uint32_t mostMessages = 1 << 14;
  constexpr uint32_t mostThreads = 256;
  constexpr uint32_t mostCalls = 1024;
  constexpr uint32_t usualHolds = 16;
  // Stacks multiply with each call, in one go where a recursion takes no step.
  constexpr uint32_t callDivisor = 5;
  const Traits &traits = traitsOf(system, query);
  if (query.within)
    messages = Dial::fixed(*query.within);
  else if (traits.sendsRepeatedly)
    messages = {1, mostMessages};

  if (caps.threads != UINT32_MAX)
    threads = Dial::fixed(caps.threads);
  else if (traits.spawnsRepeatedly)
    threads = {2, mostThreads};

  uint32_t bodies = query.module()[system].as<System>().bodies.size();
  if (caps.depth != UINT32_MAX)
    depth = Dial::fixed(caps.depth);
  else
    depth = {traits.recurses ? 4 : bodies + usualHolds, bodies + mostCalls, callDivisor};
}

Plan Inquirer::planNow() const {
  Plan plan = inquiry.plan;
  plan.limits = {messages.value, threads.value, depth.value};
  plan.workers = query.options.threads;
  if (!query.options.reduce)
    plan.reduction = Plan::Reduction::None;
  plan.skipsForced &= plan.reduction != Plan::Reduction::None && compiled->traits.isTabular();
  return plan;
}

TableOptions Inquirer::tablesNow() const {
  TableOptions options = inquiry.tables;
  options.depth = depth.value;
  return options;
}

/// Each thread has a successor, in which all the threads are lined up again. That only matters
/// where their number is still being raised.
uint64_t Inquirer::stateCost() const {
  constexpr uint64_t usualThreads = 8;
  if (caps.threads != UINT32_MAX || !compiled->traits.spawnsRepeatedly)
    return 1;
  return 1 + uint64_t(threads.value) * threads.value / (usualThreads * usualThreads);
}

uint64_t Inquirer::workOf(const Search &search) const {
  return stateCost() * search.work() + entryCost * search.space().tabulator.size();
}

std::unique_ptr<Search> Inquirer::start(const Plan &plan) {
  return std::make_unique<Search>(compiled->tables(), compiled->tabulator, compiled->traits, plan,
                                  query.budget);
}

/// No one tie-break is best for all systems, so each gets a short trial. The one that has the
/// fewest states waiting at the end of it goes on.
std::unique_ptr<Search> Inquirer::startBest() {
  constexpr uint64_t trial = 2'000;
  Plan plan = planNow();
  std::unique_ptr<Search> best;
  for (Plan::TieBreak tieBreak : {Plan::TieBreak::First, Plan::TieBreak::Last}) {
    plan.tieBreak = tieBreak;
    std::unique_ptr<Search> search = start(plan);
    if (search->run(trial) != Status::Paused || plan.reduction == Plan::Reduction::None)
      return search;
    if (isOvertaken(*search))
      return std::move(rival->search);
    if (!best || search->size() < best->size())
      best = std::move(search);
  }
  return best;
}

/// Lets a symmetric search keep pace with the plain one, and gives true if it has got to the end.
/// Its states cost more and its tables are not shrunk, so it cannot be known which will be first.
bool Inquirer::isOvertaken(const Search &plain) {
  constexpr uint64_t slice = 100;
  constexpr uint64_t extraCost = 3;
  const Traits &traits = compiled->traits;
  if (!inquiry.allowsSymmetry || !query.options.reduce || traits.spawns)
    return false;
  if (!std::exchange(hasSoughtSymmetry, true))
    symmetric = findSymmetry(query.module()[system].as<System>(), query.vocabulary());
  if (!symmetric)
    return false;
  if (!rival)
    rival.emplace(*symmetric, traits, tablesNow(), planNow(), query.vocabulary(), query.budget);
  Search &search = *rival->search;
  while (search.status() == Status::Paused && extraCost * workOf(search) < workOf(plain))
    search.run(search.expandedCount() + slice);
  Status status = search.status();
  if (status == Status::Found) {
    rival.reset();
    symmetric.reset();
  }
  return status == Status::Exhausted;
}

/// The search is still paused if it was cut short. One that no limit has held up yet may become a
/// proof, so it gets more time. Gives null if the greedy search has found the verdict meanwhile.
std::unique_ptr<Search> Inquirer::searchOnce() {
  constexpr uint64_t stretch = 8;
  constexpr uint64_t leastSlice = 1'000;
  constexpr uint64_t mostEntries = 300'000;
  rival.reset();
  std::unique_ptr<Search> search = startBest();
  auto work = [&] { return workOf(*search); };
  while (search->status() == Status::Paused && search->size() <= caps.states) {
    if (allowance && spent + work() > *allowance * (isExact(*search, query) ? stretch : 1))
      break;
    bool wasComplete = compiled->tables().complete;
    if (compiled->traits.tags && search->met().channel && tryGreedily(greedyShare(spent + work())))
      return nullptr;
    bool completedGreedily = compiled->tables().complete != wasComplete;
    if (completedGreedily ||
        compiled->tryToComplete(std::min(search->size() / entryCost, mostEntries)))
      search = startBest();
    else if (isOvertaken(*search))
      search = std::move(rival->search);
    else
      search->run(search->expandedCount() + leastSlice + search->expandedCount() / 8);
  }
  if (!allowance)
    allowance = std::max(inquiry.patience, 4 * work());
  spent += work();
  return search;
}

/// A reduced search may take a long way to its goal. A short plain one then tries for a shortest.
Outcome Inquirer::judge(std::unique_ptr<Search> &search) {
  constexpr uint64_t retryWords = 30'000;
  Plan plan = search->space().plan;
  if (inquiry.shortens && search->status() == Status::Found &&
      plan.reduction != Plan::Reduction::None) {
    plan.reduction = Plan::Reduction::None;
    plan.skipsForced = plan.keepsGraph = false;
    std::unique_ptr<Search> plain = start(plan);
    size_t width = search->space().layout.words();
    if (plain->run(retryWords / (width * width)) == Status::Found)
      search = std::move(plain);
  }
  return inquiry.judge(*compiled, *search);
}

bool Inquirer::widen(const LimitsMet &met) {
  bool widened = met.channel && messages.widen();
  widened |= met.threads && threads.widen();
  if (met.depth && depth.widen()) {
    compiled.reset();
    return true;
  }
  return widened;
}

void Inquirer::compile() {
  if (!compiled)
    compiled.emplace(system, inquiry.detail, tablesNow(), query);
}

/// The states that the greedy search may have once the others have done this much work. With tags
/// it keeps pace, as they mostly say which channel is due, and stubborn sets cannot see that.
uint64_t Inquirer::greedyShare(uint64_t work) const {
  constexpr uint64_t perInstruction = 16;
  constexpr uint64_t whenOutOfPatience = 100'000;
  if (!traitsOf(system, query).tags)
    return firstGreedy + whenOutOfPatience * work / inquiry.patience;
  uint64_t share = firstGreedy + work;
  for (const Body &body : query.module()[system].as<System>().bodies)
    share += perInstruction * body.code.size();
  return share;
}

/// Gives true if it has set `greedyOutcome`. It may complete the tables.
bool Inquirer::tryGreedily(uint64_t states) {
  const Traits &traits = traitsOf(system, query);
  uint64_t most = std::min(lastGreedy, caps.states);
  states = std::min(states, most);
  // Each try starts anew, so one with about the same effort is not worth it, unless it is the last.
  bool isDue = states >= std::min(2 * greedyStates, most) && states > greedyStates;
  if (!inquiry.decideGreedily || !query.options.reduce || query.within || !traits.isTabular() ||
      traits.recurses || !isDue)
    return false;
  uint64_t before = query.budget.states();
  auto used = [&] { return query.budget.states() - before; };
  while (greedyBound.value <= std::max(messages.value, traits.tags ? 2U : 1U)) {
    compile();
    greedyOutcome = inquiry.decideGreedily(*compiled, {greedyBound.value, states - used()});
    if (greedyOutcome)
      return true;
    if (used() >= states || !greedyBound.widen()) {
      greedyStates = used() >= states ? states : most;
      break;
    }
  }
  return false;
}

std::string Inquirer::describeProgress() const {
  if (!proven)
    return "";
  auto [limits, met] = *proven;
  std::vector<std::string> parts;
  if (met.channel)
    parts.push_back(countOf(limits.messages, "message") + " in each channel");
  if (met.threads)
    parts.push_back(countOf(limits.threads, "spawned thread") + " at a time");
  if (met.depth)
    parts.push_back(countOf(limits.depth, "open call") + " or holds of one lock");
  return "; it holds with at most " + listOf(parts);
}

std::string Inquirer::describeGrowth(const LimitsMet &met) const {
  std::vector<std::string> growing;
  if (met.channel && !query.within)
    growing.push_back(query.vocabulary().describe(met.channel));
  if (met.threads)
    growing.emplace_back("the number of threads");
  if (met.depth)
    growing.emplace_back("the depth of calls or of locking");
  if (growing.empty())
    return "the search stopped after " + countOf(spent, "state");
  return listOf(growing) + (growing.size() == 1 ? " keeps growing" : " keep growing");
}

Searched Inquirer::searchWider() {
  const Traits &traits = traitsOf(system, query);
  if (traits.tags && traits.sendsRepeatedly && tryGreedily(greedyShare(0)))
    return {*greedyOutcome};

  LimitsMet met;
  std::vector<Note> notes;
  bool ended = true;
  bool triesReadiness = inquiry.followsFromReadiness;
  do {
    compile();
    std::unique_ptr<Search> search = searchOnce();
    if (!search)
      return {*greedyOutcome};
    ended = search->status() != Status::Paused;
    if (!ended)
      break;
    met = search->met();
    bool exact = isExact(*search, query);
    Outcome outcome = judge(search);
    if (search->space().plan.orbits)
      outcome.details.push_back("the members of " +
                                quote(search->space().plan.orbits->family().name) +
                                " are interchangeable");
    if (outcome.verdict == Verdict::Fails || exact)
      return {outcome};
    if (std::exchange(triesReadiness, false) && isAlwaysReady(system, query))
      return {Outcome::holds()};
    if (outcome.verdict == Verdict::Holds)
      proven = {search->space().plan.limits, met};
    notes = outcome.notes;
    if (tryGreedily(greedyShare(spent)))
      return {*greedyOutcome};
  } while (spent < *allowance && widen(met));
  if (tryGreedily(lastGreedy))
    return {*greedyOutcome};

  Outcome outcome = Outcome::unknown(describeGrowth(met) + describeProgress());
  outcome.notes = notes;
  if (met.channel && !query.within && proven)
    outcome.note({}, "'within " + llvm::Twine(proven->first.messages) +
                         "' asks about those runs alone");
  return {outcome, met.threads, met.depth, !ended};
}

Searched Inquirer::run() {
  uint64_t before = query.budget.states();
  try {
    return searchWider();
  } catch (const Undecided &undecided) {
    if (!query.budget.stopped())
      throw;
    throw Undecided(undecided.what() +
                    (" after " + countOf(query.budget.states() - before, "state")) +
                    describeProgress());
  }
}

} // namespace

bool isExact(const Search &search, const Query &query) {
  const LimitsMet &met = search.met();
  return !met.threads && !met.depth && (!met.channel || query.within);
}

Searched inquire(ObjectId system, const Inquiry &inquiry, const Query &query, const Caps &caps) {
  return Inquirer(system, inquiry, query, caps).run();
}

} // namespace parley
