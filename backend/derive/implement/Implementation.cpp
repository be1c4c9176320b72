#include "backend/derive/implement/Implementation.h"

#include "backend/checks/Deciders.h"
#include "backend/derive/implement/Examiner.h"
#include "backend/derive/implement/General.h"
#include "backend/derive/implement/Guarantee.h"
#include "backend/derive/implement/Hoist.h"
#include "backend/derive/implement/Legs.h"
#include "backend/derive/implement/Memories.h"
#include "backend/derive/implement/Shrink.h"
#include "backend/graphs/Analyses.h"
#include "backend/graphs/GraphFacts.h"
#include "ir/checks/Operation.h"
#include "passes/graph/choices/LocalChoice.h"

namespace parley::implement {
namespace {

constexpr size_t spareStates = 20'000;

/// What a design that may turn out not to be exact can spend on each automaton and search. With
/// local choices an early tier is likely to do, so it is worth much more.
size_t stateLimitFor(const Nfa &trace, bool isPromising) {
  constexpr size_t statesPerEvent = 50;
  constexpr size_t promisingFactor = 20;
  return (spareStates + statesPerEvent * trace.size()) * (isPromising ? promisingFactor : 1);
}

class Implementer {
public:
  explicit Implementer(const Query &query)
      : query(query), vocabulary(query.vocabulary()), budget(query.budget),
        trace(traceOf(query.objectId(0), query)), liveness(livenessOf(query.objectId(0), query)),
        examiner(query) {}

  Implemented run(Tier lowest) {
    bool isLocal = areChoicesSurelyLocal(liveness, vocabulary, budget);
    if (lowest <= Tier::Choices && isLocal && !liveness.graph.hasPar() &&
        channelsBusyAtChoices(placed(), vocabulary).empty())
      usePromises(lowest);
    else if (lowest < Tier::General)
      search(lowest, isLocal);
    if (best.grade == Grade::NotExact) {
      Design design = projectAll(tagRounds(trace, vocabulary, budget));
      best = {mergeTags(std::move(design), vocabulary, budget), Tier::General, Grade::MayDeadlock};
    }
    return {toSystem(best.design, query.object(0).loc, vocabulary), best.tier, isSettled()};
  }

private:
  struct Candidate {
    Design design;
    Tier tier = Tier::Projection;
    Grade grade = Grade::NotExact;
  };

  /// They are exact and free of deadlock by construction. Only the plain projection needs a check,
  /// and only if some tags are left.
  void usePromises(Tier lowest) {
    std::unique_ptr<Memory> promises = rememberPromises(placed(), vocabulary, budget);
    Design design = reuseTags(projectAll(*tagTrace(placed(), *promises, vocabulary, budget)),
                              vocabulary, budget);
    Tier tier = isPlain(design) ? lowest : Tier::Choices;
    // A projection that is far larger than the tagged machines is not worth having.
    stateLimit = spareStates;
    for (const auto &[process, machine] : design.machines)
      stateLimit = std::min(stateLimit + 2 * machine.size(), stateLimitFor(trace, false));
    if (tier != lowest)
      consider(Tier::Projection, leaveUntagged(trace));
    if (!isSettled())
      best = {std::move(design), tier, Grade::FreeOfDeadlock};
  }

  /// Stops at the first design that is exact and free of deadlock, or else keeps the first of the
  /// best.
  void search(Tier lowest, bool isLocal) {
    auto isOpen = [&](Tier tier) { return lowest <= tier && !isSettled(); };
    stateLimit = stateLimitFor(trace, isLocal);
    if (isOpen(Tier::Projection))
      consider(Tier::Projection, leaveUntagged(trace));
    if (isOpen(Tier::Choices))
      consider(Tier::Choices, placed(), *rememberNothing());
    if (isOpen(Tier::Choices))
      consider(Tier::Choices, placed(), *rememberPromises(placed(), vocabulary, budget));
    if (isOpen(Tier::Choices) && liveness.graph.hasPar())
      if (std::optional<PlacedTrace> hoisted = hoistChoices(placed(), budget, stateLimit))
        consider(Tier::Choices, *hoisted, *rememberPromises(*hoisted, vocabulary, budget));
    // Where choices are local, guesses are dear to check, and hardly do better than exact machines
    // in which no deadlock was found.
    if (isOpen(Tier::Neighbors) && !(isLocal && best.grade == Grade::MayDeadlock)) {
      PlacedTrace branching = withFewBranches(trace, vocabulary, budget);
      for (Neighbors neighbors : {Neighbors::None, Neighbors::Next, Neighbors::Both})
        if (!isSettled())
          consider(Tier::Neighbors, branching, *rememberBranches(branching, neighbors));
    }

    if (best.tier == Tier::Neighbors)
      tryInstead(dropOutcomes(best.design, vocabulary, budget));
    if (best.tier != Tier::Projection)
      tryInstead(reuseTags(best.design, vocabulary, budget));
  }

  const PlacedTrace &placed() {
    if (!placedTrace)
      placedTrace = encodePlacedTrace(liveness, vocabulary, budget);
    return *placedTrace;
  }

  Design projectAll(const TaggedTrace &tagged) const {
    return *project(tagged, vocabulary, budget);
  }

  bool isSettled() const { return best.grade == Grade::FreeOfDeadlock; }

  void consider(Tier tier, const PlacedTrace &untagged, Memory &memory) {
    if (auto tagged = tagTrace(untagged, memory, vocabulary, budget, stateLimit))
      consider(tier, *tagged);
  }

  void consider(Tier tier, const TaggedTrace &tagged) {
    std::optional<Design> projected = project(tagged, vocabulary, budget, stateLimit);
    if (!projected)
      return;
    Design design = mergeTags(std::move(*projected), vocabulary, budget);
    if (isPlain(design) && std::exchange(hasTriedPlain, true))
      return;
    if (Grade grade = examiner.grade(design, stateLimit); grade > best.grade)
      best = {std::move(design), tier, grade};
  }

  /// Takes a design with fewer tags or outcomes than the best, if it is no worse.
  void tryInstead(Design design) {
    if (design.letters.size() == best.design.letters.size())
      return;
    if (Grade grade = examiner.grade(design, stateLimit); grade >= best.grade)
      best = {std::move(design), best.tier, grade};
  }

  const Query &query;
  const Vocabulary &vocabulary;
  Budget &budget;
  const Nfa &trace;
  const Liveness &liveness;
  std::optional<PlacedTrace> placedTrace;
  Examiner examiner;
  size_t stateLimit = 0;
  bool hasTriedPlain = false;
  Candidate best;
};

Guarantee &guaranteeFor(ObjectId graph, const Query &query) {
  return query.workspace.cached<Guarantee>(graph, [graph] { return Guarantee{graph}; });
}

} // namespace

Implemented implementGraph(const Query &query, Tier lowest) {
  requireSafe(query.objectId(0), query);
  if (!isCooperative(query.objectId(0), query))
    throw Undecided(query.quoted(0) + " is not cooperative, which 'implementation' needs; "
                                      "'cooperative' shows the loop that is the cause");
  if (isEmptyWhenTrimmed(traceOf(query.objectId(0), query)))
    return {*std::get<std::shared_ptr<const System>>(deriveProjection(query)), Tier::Projection};
  return Implementer(query).run(lowest);
}

const Guarantee *guaranteeOf(ObjectId system, const Query &query) {
  const std::optional<Application> &derivation = query.module()[system].derivation;
  if (!derivation || derivation->operation->name != llvm::StringRef("implementation"))
    return nullptr;
  return &guaranteeFor(std::get<ObjectId>(derivation->arguments.front()), query);
}

} // namespace parley::implement

parley::Object::Body parley::buildImplementation(const Query &query) {
  implement::Implemented made = implement::implementGraph(query);
  implement::guaranteeFor(query.objectId(0), query).isFreeOfDeadlock = made.isFreeOfDeadlock;
  return makeBody(std::move(made.system));
}
