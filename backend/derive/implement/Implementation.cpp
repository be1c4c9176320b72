#include "backend/derive/implement/Implementation.h"

#include "backend/automata/Basics.h"
#include "backend/checks/Deciders.h"
#include "backend/derive/implement/Examiner.h"
#include "backend/derive/implement/General.h"
#include "backend/derive/implement/Memories.h"
#include "backend/derive/implement/Shrink.h"
#include "backend/graphs/Analyses.h"
#include "backend/graphs/GraphFacts.h"
#include "passes/graph/choices/LocalChoice.h"

namespace parley::implement {
namespace {

bool choosesWithEmptyChannels(const PlacedTrace &trace, const Vocabulary &vocabulary) {
  std::vector<int64_t> inTransit(trace.automaton.size());
  for (State state : SearchTree(toDigraph(trace.automaton), Nfa::initial).order)
    for (const Move &move : trace.automaton.states[state].moves) {
      inTransit[move.target] = inTransit[state];
      if (move.letter != epsilon) {
        const Event &event = vocabulary.events[trace.events[move.letter]];
        inTransit[move.target] += int(event.isSend()) - int(event.isReceive());
      }
    }
  return llvm::all_of(trace.choices, [&](State choice) { return inTransit[choice] == 0; });
}

class Implementer {
public:
  explicit Implementer(const Query &query)
      : query(query), vocabulary(query.vocabulary()), budget(query.budget),
        trace(traceOf(query.objectId(0), query)), liveness(livenessOf(query.objectId(0), query)),
        stateLimit(spareStates + statesPerEvent * trace.size()), examiner(query, stateLimit) {}

  Implemented run(Tier lowest) {
    if (lowest <= Tier::Choices && promisesAreEnough())
      return withPromises(lowest);
    if (lowest <= Tier::Projection)
      consider(Tier::Projection, leaveUntagged(trace));
    if (lowest <= Tier::Choices && !isSettled())
      consider(Tier::Choices, *rememberNothing());
    if (lowest <= Tier::Choices && !isSettled())
      consider(Tier::Choices, *rememberPromises(placed(), vocabulary, budget));
    for (Neighbors neighbors : {Neighbors::None, Neighbors::Next, Neighbors::Both})
      if (lowest <= Tier::Neighbors && !isSettled())
        consider(Tier::Neighbors, *rememberBranches(placed(), neighbors));
    if (best.grade == Grade::NotExact)
      return finish(mergeTags(projectAll(tagRounds(trace, vocabulary, budget)), vocabulary, budget),
                    Tier::General);

    if (best.tier == Tier::Neighbors)
      tryInstead(dropOutcomes(best.design, vocabulary, budget));
    tryInstead(reuseTags(best.design, vocabulary, budget));
    return finish(best.design, best.tier);
  }

private:
  /// What a design that may turn out not to be exact can spend on each automaton and search.
  static constexpr size_t spareStates = 20'000;
  static constexpr size_t statesPerEvent = 50;

  struct Candidate {
    Design design;
    Tier tier = Tier::Projection;
    Grade grade = Grade::NotExact;
  };

  const PlacedTrace &placed() {
    if (!placedTrace)
      placedTrace = encodePlacedTrace(liveness, vocabulary, budget);
    return *placedTrace;
  }

  bool promisesAreEnough() {
    return !liveness.graph.hasPar() &&
           findNonLocalChoices(liveness, vocabulary, budget, 1).empty() &&
           choosesWithEmptyChannels(placed(), vocabulary);
  }

  /// Only the plain projection needs a check here, and only if some tags are left.
  Implemented withPromises(Tier lowest) {
    std::unique_ptr<Memory> promises = rememberPromises(placed(), vocabulary, budget);
    Design design = reuseTags(projectAll(*tagTrace(placed(), *promises, vocabulary, budget)),
                              vocabulary, budget);
    if (isPlain(design))
      return finish(design, lowest);
    if (lowest == Tier::Projection)
      consider(Tier::Projection, leaveUntagged(trace));
    return isSettled() ? finish(best.design, best.tier) : finish(design, Tier::Choices);
  }

  Design projectAll(const TaggedTrace &tagged) const {
    return *project(tagged, vocabulary, budget);
  }

  bool isSettled() const { return best.grade == Grade::FreeOfDeadlock; }

  void consider(Tier tier, Memory &memory) {
    if (auto tagged = tagTrace(placed(), memory, vocabulary, budget, stateLimit))
      consider(tier, *tagged);
  }

  void consider(Tier tier, const TaggedTrace &tagged) {
    std::optional<Design> projected = project(tagged, vocabulary, budget, stateLimit);
    if (!projected)
      return;
    Design design = mergeTags(std::move(*projected), vocabulary, budget);
    if (tier != Tier::Projection && hasTriedProjection && isPlain(design))
      return;
    hasTriedProjection |= tier == Tier::Projection;
    if (Grade grade = examiner.grade(design); grade > best.grade)
      best = {std::move(design), tier, grade};
  }

  /// Takes a design with fewer tags or outcomes than the best, if it is no worse.
  void tryInstead(Design design) {
    if (design.letters.size() == best.design.letters.size())
      return;
    if (Grade grade = examiner.grade(design); grade >= best.grade)
      best = {std::move(design), best.tier, grade};
  }

  Implemented finish(const Design &design, Tier tier) const {
    return {toSystem(design, query.object(0).loc, vocabulary), tier};
  }

  const Query &query;
  const Vocabulary &vocabulary;
  Budget &budget;
  const Nfa &trace;
  const Liveness &liveness;
  std::optional<PlacedTrace> placedTrace;
  size_t stateLimit;
  Examiner examiner;
  bool hasTriedProjection = false;
  Candidate best;
};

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

} // namespace parley::implement

parley::Object::Body parley::buildImplementation(const Query &query) {
  return makeBody(implement::implementGraph(query).system);
}
