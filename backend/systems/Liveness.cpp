// `progress` and `delivers`, in the terms of Service.h.

#include "backend/checks/Deciders.h"
#include "backend/replay/Scenario.h"
#include "backend/systems/Service.h"
#include "backend/systems/Trail.h"
#include "backend/systems/inquiry/Inquiry.h"
#include "ir/support/Text.h"

#include "llvm/ADT/SetVector.h"

namespace parley {
namespace {

using Kind = LocalMove::Kind;

/// Whether the table has a way from `start` to a move that is `wanted`, over moves that `pass`.
bool canCome(const ThreadTable &table, LocalId start,
             llvm::function_ref<bool(const LocalMove &)> wanted,
             llvm::function_ref<bool(const LocalMove &)> passes) {
  llvm::SetVector<LocalId> reached;
  reached.insert(start);
  bool found = false;
  for (size_t next = 0; next < reached.size() && !found; ++next) {
    table.states[reached[next]].forEachMove([&](const LocalMove &move) {
      found |= wanted(move);
      if (passes(move))
        reached.insert(move.target);
    });
  }
  return found;
}

/// Looks for a subject that is owed a move and never gets it.
class Starvation {
public:
  Starvation(Subjects subjects, Compiled &compiled, Search &search, const Query &query)
      : subjects(subjects), ofChannels(subjects == Subjects::Channels), compiled(compiled),
        tables(compiled.tables()), search(search), query(query), graph(search.graph()) {}

  Outcome judge();

private:
  /// Whether the tables have every move that a thread could make without any limit.
  bool isFullyKnown() const { return tables.complete && !compiled.traits.recurses; }
  llvm::BitVector owedAt(StateId state) { return owedIn(search.load(state), subjects); }
  void crossOffServed(StateId state, llvm::BitVector &owed);
  bool isRefusedForGood(StateId state, uint32_t channel);
  llvm::SetVector<uint32_t> findInfluence(llvm::ArrayRef<StateId> component, uint32_t subject);
  bool mayBlameLimit(llvm::ArrayRef<StateId> component, uint32_t subject);
  StateId findOnset(StateId last, uint32_t subject);
  Outcome report(StateId state, uint32_t subject);

  Subjects subjects;
  bool ofChannels;
  Compiled &compiled;
  const Tables &tables;
  Search &search;
  const Query &query;
  Digraph graph;
};

void Starvation::crossOffServed(StateId state, llvm::BitVector &owed) {
  auto serve = [&](uint32_t subject) {
    if (subject < owed.size())
      owed.reset(subject);
  };
  for (const Transition &transition : search.successorsOf(state).transitions) {
    for (const Firing &firing : transition.firings)
      if (std::optional<uint32_t> subject = servedBy(firing, subjects))
        serve(*subject);
    // A thread that never moves comes to a place in the list where no older one leaves any more.
    if (!ofChannels && !transition.origins.empty())
      for (uint32_t place = 0; place < owed.size(); ++place)
        if (place >= transition.origins.size() || transition.origins[place] != place)
          serve(place);
  }
}

bool Starvation::isRefusedForGood(StateId state, uint32_t channel) {
  const Configuration &now = search.load(state);
  uint32_t receiver = tables.channels[channel].receiver;
  auto reads = [&](const LocalMove &move) {
    return move.kind == Kind::Receive && move.subject == channel;
  };
  return !canCome(
      tables.threads[receiver], now.threads[receiver].local,
      [&](const LocalMove &move) { return reads(move) && move.operand == now.queue(channel).head; },
      std::not_fn(reads));
}

/// The processes that have a say in whether the subject is ever served.
llvm::SetVector<uint32_t> Starvation::findInfluence(llvm::ArrayRef<StateId> component,
                                                    uint32_t subject) {
  llvm::BitVector isListenedTo(tables.channels.size());
  for (StateId state : component) {
    for (const Transition &transition : search.successorsOf(state).transitions)
      for (const Firing &firing : transition.firings)
        if (firing.move.kind == Kind::Receive)
          isListenedTo.set(firing.move.subject);
    const Configuration &now = search.load(state);
    for (const Configuration::Thread &thread : now.threads)
      for (const Input &input : thread.state->inputs)
        if (now.isEmpty(input.channel))
          isListenedTo.set(input.channel);
  }

  const Configuration &now = search.load(component.front());
  auto mayBeSentOn = [&](uint32_t channel) {
    uint32_t sender = tables.channels[channel].sender;
    auto sends = [&](const LocalMove &move) {
      return move.kind == Kind::Send && move.subject == channel;
    };
    return !isFullyKnown() || canCome(tables.threads[sender], now.threads[sender].local, sends,
                                      [](const LocalMove &) { return true; });
  };
  llvm::SetVector<uint32_t> influence;
  influence.insert(ofChannels ? tables.channels[subject].receiver : subject);
  for (size_t next = 0; next < influence.size(); ++next)
    for (uint32_t channel : isListenedTo.set_bits())
      if (tables.channels[channel].receiver == influence[next] && mayBeSentOn(channel))
        influence.insert(tables.channels[channel].sender);
  return influence;
}

bool Starvation::mayBlameLimit(llvm::ArrayRef<StateId> component, uint32_t subject) {
  if (llvm::none_of(component, [&](StateId state) { return search.load(state).met.any(); }))
    return false;
  if (!compiled.traits.passesMessagesOnly())
    return true;
  if (ofChannels && isFullyKnown() && isRefusedForGood(component.front(), subject))
    return false;
  llvm::SetVector<uint32_t> influence = findInfluence(component, subject);
  return llvm::any_of(component, [&](StateId state) {
    const Configuration &now = search.load(state);
    return llvm::any_of(influence, [&](uint32_t thread) {
      return now.threads[thread].isHeldUp ||
             now.threads[thread].state->status == LocalState::Status::TooDeep;
    });
  });
}

/// Goes back along the way to `last` for as long as the subject is plainly starved already.
StateId Starvation::findOnset(StateId last, uint32_t subject) {
  constexpr size_t mostStates = 100'000;
  if (compiled.traits.spawns)
    return last;
  auto placeAt = [&](StateId state) {
    return ofChannels ? 0 : search.load(state).threads[subject].local;
  };
  LocalId place = placeAt(last);
  llvm::SetVector<StateId> starved;
  size_t checked = 0;
  StateId onset = last;
  std::vector<StateId> path = search.pathTo(last);
  for (StateId earlier : llvm::reverse(path)) {
    llvm::BitVector owed = owedAt(earlier);
    if (!owed[subject] || placeAt(earlier) != place)
      break;
    for (starved.insert(earlier); checked < starved.size(); ++checked) {
      StateId state = starved[checked];
      crossOffServed(state, owed);
      if (!owed[subject] || checked > mostStates || search.load(state).met.any())
        return onset;
      starved.insert_range(graph.successors(state));
    }
    onset = earlier;
  }
  return onset;
}

Outcome Starvation::report(StateId state, uint32_t subject) {
  Trail trail(compiled, search, state);
  plain::SystemRun run = trail.replay(query);
  if (!ofChannels) {
    uint32_t thread = trail.numberOf(subject);
    const auto &position = run.configuration.threads[thread].position;
    confirmReplay(position && !position->isEndPoint());
    Outcome outcome = run.failure("in " + query.quoted(0) + ", " + run.nameOf(thread) +
                                  " can come to a point where it never moves again");
    run.describe(thread, outcome);
    return outcome;
  }
  const ChannelTable &channel = tables.channels[subject];
  auto queue = run.configuration.channels.find(channel.id);
  confirmReplay(queue != run.configuration.channels.end());
  plain::Message message = queue->second.front();
  Outcome outcome = run.failure(query.quoted(0) + " can leave a message undelivered");
  outcome.note(message.loc, run.nameOf(channel.sender) + " sends " +
                                query.vocabulary().spell(message.label) + " here, and " +
                                run.nameOf(channel.receiver) + " can never receive it");
  run.describe(channel.receiver, outcome);
  return outcome;
}

Outcome Starvation::judge() {
  Outcome outcome = Outcome::holds();
  for (const std::vector<StateId> &component : closedComponents(graph)) {
    query.budget.check();
    llvm::BitVector owed = owedAt(component.front());
    for (size_t next = 0; next < component.size() && owed.any(); ++next)
      crossOffServed(component[next], owed);
    for (uint32_t subject : owed.set_bits()) {
      if (!mayBlameLimit(component, subject))
        return report(findOnset(component.front(), subject), subject);
      outcome = Outcome::unknown(
          "the bound of " + countOf(search.space().plan.limits.messages, "message") +
          " may be all that stops " + (ofChannels ? "a message from being received" : "a thread"));
      if (ChannelId full = search.load(component.front()).met.channel)
        outcome.note({}, query.vocabulary().describe(full) + " is full");
    }
  }
  return outcome;
}

/// A run-time error ends the search, as a failed thread never moves again.
Inquiry inquiryIntoStarvation(Subjects subjects, const Query &query) {
  Inquiry inquiry = {Detail::Branching};
  inquiry.plan = {
      .reduction = Plan::Reduction::Extensions, .skipsForced = true, .keepsGraph = true};
  inquiry.plan.goal = [](const Configuration &now) { return now.hasFailed; };
  inquiry.treatsAlike = anyFamily;
  inquiry.holdsOfOrbits = std::bind_front(servesAll, subjects);
  inquiry.judge = [subjects, &query](Compiled &compiled, Search &search) {
    if (search.status() == Search::Status::Found)
      return reportRuntimeError(compiled, search, query);
    return Starvation(subjects, compiled, search, query).judge();
  };
  return inquiry;
}

/// An error ends the run, and so strands whatever is in transit at that moment. Only a search of
/// every interleaving shows whether anything can be.
Outcome decideDeliveryDespite(const Outcome &error, const Query &query) {
  Outcome outcome = Outcome::unknown("a run-time error may end the run with a message in transit");
  if (traitsOf(query.objectId(0), query).passesMessagesOnly()) {
    Inquiry inquiry = inquiryIntoStarvation(Subjects::Channels, query);
    inquiry.plan.reduction = Plan::Reduction::None;
    inquiry.plan.goal = [](const Configuration &now) { return now.hasFailed && now.hasMessages(); };
    outcome = inquire(query.objectId(0), inquiry, query);
  }
  if (outcome.code != Code::RuntimeError)
    outcome.diagnostics.push_back(
        {Code::RuntimeError, {}, error.message, error.notes, error.witness, {}, Level::Warning});
  return outcome;
}

} // namespace

Outcome decideProgress(const Query &query) {
  Inquiry inquiry = inquiryIntoStarvation(Subjects::Threads, query);
  inquiry.followsFromReadiness = true;
  return inquire(query.objectId(0), inquiry, query);
}

Outcome decideDelivery(const Query &query) {
  auto sends = [](const Instruction &instruction) {
    return instruction.kind == Instruction::Kind::Send;
  };
  if (llvm::none_of(query.object(0).as<System>().bodies,
                    [&](const Body &body) { return llvm::any_of(body.code, sends); }))
    return Outcome::holds();

  Inquiry inquiry = inquiryIntoStarvation(Subjects::Channels, query);
  bool errsWhileEmpty = false;
  inquiry.judge = [&, judge = inquiry.judge](Compiled &compiled, Search &search) {
    errsWhileEmpty =
        search.status() == Search::Status::Found && !search.load(search.found()).hasMessages();
    return judge(compiled, search);
  };
  Outcome outcome = inquire(query.objectId(0), inquiry, query);
  return errsWhileEmpty ? decideDeliveryDespite(outcome, query) : outcome;
}

} // namespace parley
