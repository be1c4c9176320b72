#include "backend/products/Weave.h"

#include "backend/checks/Decide.h"
#include "ir/checks/Flaw.h"
#include "ir/checks/Operation.h"
#include "ir/graph/Graph.h"
#include "ir/support/Text.h"

#include <numeric>

namespace parley::products {
namespace {

struct Operand {
  Weave weave;
  /// The first place where each channel is used.
  std::map<ChannelId, Occurrence> channels;
};

class Flattener {
public:
  explicit Flattener(const Query &query) : query(query), vocabulary(query.vocabulary()) {}

  Operand product(ObjectId id, llvm::function_ref<bool(ObjectId)> staysWhole) {
    const Object &object = query.module()[id];
    llvm::ArrayRef<Argument> arguments = object.derivation->arguments;
    Operand left = operand(std::get<ObjectId>(arguments[0]), staysWhole);
    Operand right = operand(std::get<ObjectId>(arguments[1]), staysWhole);
    if (left.weave.views.size() + right.weave.views.size() > mostViews)
      throw Undecided(quote(object.name) + " has more than " + countOf(mostViews, "view"));
    for (const auto &[channel, use] : right.channels)
      if (auto [first, isNew] = left.channels.try_emplace(channel, use); !isNew)
        throw Flaw(describeClash(object, first->second, use));
    join(left.weave, right.weave,
         arguments.size() > 2 ? std::get<ProcessId>(arguments[2]) : ProcessId());
    return left;
  }

private:
  Operand operand(ObjectId id, llvm::function_ref<bool(ObjectId)> staysWhole) {
    if (!isProduct(query.module()[id]))
      return view(id);
    Operand inner = product(id, nullptr);
    if (staysWhole && staysWhole(id)) {
      // The actions remain those that are written, even if no scenario has them.
      inner.weave.views = {id};
      for (auto &[action, teams] : inner.weave.teams)
        teams = {Team{0}};
    }
    return inner;
  }

  Operand view(ObjectId id) {
    build(id, query);
    Operand result = {.weave = {.views = {id}}};
    for (const Node &node : query.module()[id].as<Graph>().nodes) {
      query.budget.check();
      for (const Occurrence &occurrence : node.occurrences) {
        if (ChannelId channel = vocabulary.events[occurrence.event].channel)
          result.channels.try_emplace(channel, occurrence);
        else
          result.weave.teams[occurrence.event] = {Team{0}};
      }
    }
    return result;
  }

  void join(Weave &left, Weave &right, ProcessId monitor) const {
    for (auto &[action, theirs] : right.teams) {
      for (Team &team : theirs)
        for (View &member : team)
          member += left.views.size();
      std::vector<Team> &ours = left.teams[action];
      if (ours.empty() || (monitor && vocabulary.events[action].process != monitor))
        llvm::append_range(ours, theirs);
      else
        ours = combine(ours, theirs);
    }
    llvm::append_range(left.views, right.views);
  }

  std::vector<Team> combine(llvm::ArrayRef<Team> ours, llvm::ArrayRef<Team> theirs) const {
    std::vector<Team> both;
    for (const Team &our : ours) {
      query.budget.check();
      for (const Team &their : theirs)
        llvm::append_range(both.emplace_back(our), their);
    }
    return both;
  }

  Diagnostic describeClash(const Object &product, Occurrence first, Occurrence second) const {
    const Event &event = vocabulary.events[first.event];
    Diagnostic clash = {Code::SharedChannel, product.loc,
                        "both views of " + quote(product.name) + " use " +
                            vocabulary.describe(event.channel)};
    for (auto [index, use] : llvm::enumerate(std::array{first, second})) {
      ObjectId side = std::get<ObjectId>(product.derivation->arguments[index]);
      clash.note(use.loc, quote(query.module()[side].name) + " uses it here");
    }
    auto nameOf = [&](Occurrence use) {
      return vocabulary.labels[vocabulary.events[use.event].label].signal;
    };
    if (nameOf(first) != nameOf(second))
      clash.note({}, "with 'channels per_message;' each message name has its own channel");
    return clash;
  }

  const Query &query;
  const Vocabulary &vocabulary;
};

/// With its views in the order of their ids.
Weave inStandardOrder(Weave weave) {
  std::vector<View> order(weave.views.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](View view) { return weave.views[view]; });
  for (auto &[action, teams] : weave.teams) {
    for (Team &team : teams) {
      for (View &member : team)
        member = llvm::find(order, member) - order.begin();
      llvm::sort(team);
    }
    llvm::sort(teams);
  }
  llvm::sort(weave.views);
  return weave;
}

} // namespace

bool Weave::isShared(EventId event, View view) const {
  auto found = teams.find(event);
  return found != teams.end() && llvm::any_of(found->second, [&](const Team &team) {
           return team.size() > 1 && llvm::is_contained(team, view);
         });
}

std::vector<EventId> Weave::sharedActions() const {
  std::vector<EventId> shared;
  for (const auto &[action, itsTeams] : teams)
    if (llvm::any_of(itsTeams, [](const Team &team) { return team.size() > 1; }))
      shared.push_back(action);
  return shared;
}

Weave Weave::monitoredBy(ProcessId monitor, const Vocabulary &vocabulary) const {
  Weave result = *this;
  for (auto &[action, itsTeams] : result.teams) {
    if (vocabulary.events[action].process == monitor)
      continue;
    for (const Team &team : std::exchange(itsTeams, {}))
      for (View member : team)
        if (!llvm::is_contained(itsTeams, Team{member}))
          itsTeams.push_back({member});
  }
  return result;
}

Weave Weave::withOnlyView(ObjectId view) const {
  Weave alone = {.views = {view}};
  for (EventId action : llvm::make_first_range(teams))
    alone.teams[action] = {Team{0}};
  return alone;
}

bool Weave::isSameAs(const Weave &other) const {
  Weave ours = inStandardOrder(*this);
  Weave theirs = inStandardOrder(other);
  return ours.views == theirs.views && ours.teams == theirs.teams;
}

bool isProduct(const Object &object) {
  return object.derivation && object.derivation->operation->name == "product";
}

Weave flatten(ObjectId product, const Query &query, llvm::function_ref<bool(ObjectId)> staysWhole) {
  return Flattener(query).product(product, staysWhole).weave;
}

} // namespace parley::products
