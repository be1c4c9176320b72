#include "backend/systems/inquiry/Inquiry.h"

#include "backend/systems/inquiry/GreedyRival.h"
#include "backend/systems/inquiry/Readiness.h"
#include "backend/systems/inquiry/SymmetricRival.h"
#include "ir/support/Text.h"

namespace parley {
namespace {

using Status = Search::Status;

class Inquirer {
public:
  Inquirer(ObjectId system, const Inquiry &inquiry, const Query &query, const Caps &caps)
      : system(system), inquiry(inquiry), query(query), stateCap(caps.states),
        dials(system, query, caps.fixed), greedy(system, inquiry, query, caps.states),
        symmetric(system, inquiry, query) {}

  Outcome searchWider();
  /// Empty, or a clause that says how far the claim is known to hold.
  std::string describeProgress() const;

private:
  void compile();
  Plan planNow() const;
  std::unique_ptr<Search> start(const Plan &plan);
  std::optional<Finding> startBest();
  bool isOutOfPatience() const;
  std::optional<Finding> advance();
  std::optional<Finding> searchOnce();
  Finding judge();
  bool widen(const LimitsMet &met);
  Outcome giveUp(const Finding &last) const;

  ObjectId system;
  const Inquiry &inquiry;
  const Query &query;
  uint64_t stateCap;
  Dials dials;
  GreedyRival greedy;
  SymmetricRival symmetric;
  std::optional<Compiled> compiled;
  /// The plain search under the present limits.
  std::unique_ptr<Search> search;
  /// The first search runs to its end, and sets what the later ones may spend.
  std::optional<uint64_t> allowance;
  uint64_t spent = 0;
  /// The widest limits under which the claim is known to hold, and those of them that were met.
  std::optional<std::pair<Limits, LimitsMet>> proven;
};

void Inquirer::compile() {
  TableOptions options = inquiry.tables;
  options.depth = dials.limits().depth;
  options.bundlesSends = query.options.reduce && inquiry.detail != Detail::Events;
  search.reset();
  compiled.emplace(system, inquiry.detail, options, query);
}

Plan Inquirer::planNow() const {
  Plan plan = inquiry.plan;
  plan.limits = dials.limits();
  plan.workers = query.options.threads;
  if (!query.options.reduce)
    plan.reduction = Plan::Reduction::None;
  plan.skipsForced &= plan.reduction != Plan::Reduction::None && compiled->traits.isTabular();
  return plan;
}

std::unique_ptr<Search> Inquirer::start(const Plan &plan) {
  return std::make_unique<Search>(compiled->tables(), compiled->tabulator, compiled->traits, plan,
                                  query.budget);
}

/// Starts the plain search anew. No one tie-break is best for all systems, so each gets a short
/// trial, and the one that has stored the fewest states goes on. A rival may finish meanwhile.
std::optional<Finding> Inquirer::startBest() {
  constexpr uint64_t trial = 2'000;
  Plan plan = planNow();
  search.reset();
  for (Plan::TieBreak tieBreak : {Plan::TieBreak::First, Plan::TieBreak::Last}) {
    plan.tieBreak = tieBreak;
    std::unique_ptr<Search> tried = start(plan);
    bool isChosen = tried->run(trial) != Status::Paused || plan.reduction == Plan::Reduction::None;
    if (isChosen || !search || tried->size() < search->size())
      search = std::move(tried);
    if (isChosen)
      break;
    if (std::optional<Finding> finding = symmetric.takeTurn(*search))
      return finding;
  }
  return std::nullopt;
}

/// A search that no limit has held up yet may become a proof, so it gets more time.
bool Inquirer::isOutOfPatience() const {
  constexpr uint64_t stretch = 8;
  uint64_t work = spent + search->work(dials.stateCost());
  return search->size() > stateCap ||
         (allowance && work > *allowance * (isExact(search->met(), query) ? stretch : 1));
}

/// Gives each rival its turn, and then the plain search, unless a rival has finished.
std::optional<Finding> Inquirer::advance() {
  constexpr uint64_t leastSlice = 1'000;
  constexpr uint64_t mostEntries = 300'000;
  bool wasComplete = compiled->tables().complete;
  if (greedy.isFavourite() && search->met().channel)
    if (auto outcome = greedy.takeTurn(*compiled, dials.limits().messages, spent + search->work()))
      return Finding{*outcome};
  compiled->tryToComplete(std::min(search->size() / Search::entryCost, mostEntries));
  if (compiled->tables().complete != wasComplete)
    return startBest();
  if (std::optional<Finding> finding = symmetric.takeTurn(*search))
    return finding;
  search->run(search->expandedCount() + leastSlice + search->expandedCount() / 8);
  return std::nullopt;
}

/// Gives nothing if it was cut short.
std::optional<Finding> Inquirer::searchOnce() {
  std::optional<Finding> finding = startBest();
  while (!finding && search->status() == Status::Paused && !isOutOfPatience())
    finding = advance();
  uint64_t work = finding ? finding->work : search->work(dials.stateCost());
  if (!allowance)
    allowance = std::max(inquiry.patience, 4 * work);
  spent += work;
  if (!finding && search->status() != Status::Paused)
    return judge();
  return finding;
}

/// A reduced search may take a long way to its goal. A short plain one then tries for a shortest.
Finding Inquirer::judge() {
  constexpr uint64_t retryWords = 30'000;
  LimitsMet met = search->met();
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
  return {inquiry.judge(*compiled, *search), met};
}

bool Inquirer::widen(const LimitsMet &met) {
  uint32_t depth = dials.limits().depth;
  if (spent >= *allowance || !dials.widen(met))
    return false;
  if (dials.limits().depth != depth)
    compile();
  return true;
}

std::string Inquirer::describeProgress() const {
  return proven ? "; it holds with at most " + describeLimits(proven->first, proven->second) : "";
}

/// `last` is of the last search that got to its end, if any did.
Outcome Inquirer::giveUp(const Finding &last) const {
  std::string reason = isExact(last.met, query)
                           ? "the search stopped after " + countOf(spent, "state")
                           : describeGrowth(last.met, query);
  Outcome outcome = Outcome::unknown(reason + describeProgress());
  outcome.notes = last.outcome.notes;
  if (last.met.channel && !query.within && proven)
    outcome.note({}, "'within " + llvm::Twine(proven->first.messages) +
                         "' asks about those runs alone");
  return outcome;
}

Outcome Inquirer::searchWider() {
  compile();
  if (greedy.isFavourite() && compiled->traits.sendsRepeatedly)
    if (auto outcome = greedy.takeTurn(*compiled, dials.limits().messages, 0))
      return *outcome;

  Finding last;
  bool triesReadiness = inquiry.followsFromReadiness;
  while (std::optional<Finding> finding = searchOnce()) {
    last = std::move(*finding);
    if (last.outcome.verdict == Verdict::Fails || isExact(last.met, query))
      return last.outcome;
    if (std::exchange(triesReadiness, false) && isAlwaysReady(system, query))
      return Outcome::holds();
    if (last.outcome.verdict == Verdict::Holds)
      proven = {dials.limits(), last.met};
    if (auto outcome = greedy.takeTurn(*compiled, dials.limits().messages, spent))
      return *outcome;
    if (!widen(last.met))
      break;
  }
  std::optional<Outcome> outcome = greedy.takeLastTurn(*compiled, dials.limits().messages);
  return outcome ? *outcome : giveUp(last);
}

} // namespace

Outcome inquire(ObjectId system, const Inquiry &inquiry, const Query &query, const Caps &caps) {
  uint64_t before = query.budget.states();
  Inquirer inquirer(system, inquiry, query, caps);
  try {
    return inquirer.searchWider();
  } catch (const Undecided &undecided) {
    if (!query.budget.stopped())
      throw;
    throw Undecided(undecided.what() +
                    (" after " + countOf(query.budget.states() - before, "state")) +
                    inquirer.describeProgress());
  }
}

} // namespace parley
