#include "backend/derive/RunFormula.h"

#include "backend/automata/Basics.h"
#include "backend/derive/BoundFormula.h"
#include "backend/derive/ScheduleSpace.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace parley {
namespace {

class RunDescriber {
public:
  RunDescriber(const SystemAutomata &automata, const Query &query)
      : automata(automata), query(query), vocabulary(query.vocabulary()), writer(query.budget) {
    writer.loc = query.object(0).loc;
    size_t mostStates = 0;
    for (const ProcessAutomaton &automaton : automata.processes) {
      mostStates = std::max(mostStates, automaton.dfa.size());
      onProcess.push_back(writer.addClass({filterOn(automaton)}));
      collectTags(automaton);
    }
    size_t mostTags = 0;
    for (const auto &[message, tags] : tagsOf)
      mostTags = std::max(mostTags, tags.size());
    state = writer.addNumber("State", mostStates);
    tag = writer.addNumber("Tag", mostTags);
  }

  Formula run(std::optional<uint32_t> bound) && {
    std::vector<Part> claims = {hasNoStranger()};
    // Conjuncts are decided from the last, so those that allow few values of the sets come last.
    claims.push_back(bound ? describeBound(usesOfChannels(*bound), *bound, tag, writer, vocabulary)
                           : keepsTags());
    for (size_t place = 0; place < automata.processes.size(); ++place)
      claims.push_back(followsAutomaton(place));
    writer.loc = query.object(0).loc;
    if (automata.hasFinal()) {
      std::vector<uint32_t> chosen;
      claims.push_back(endsAs(decideFinal(chosen), 0));
    }
    return std::move(writer).finish(writer.all(claims));
  }

private:
  using Part = SubformulaId;
  /// A message as charts see it, and its variants that differ in their tags.
  using PlainMessage = std::pair<ChannelId, LabelId>;
  using Tags = llvm::SmallSetVector<uint32_t, 2>;

  static EventFilter filterOn(const ProcessAutomaton &automaton) {
    return {.process = {automaton.process.index, 1}};
  }
  const Event &eventOf(Letter letter) const {
    return vocabulary.events[automata.letters[letter].event];
  }
  ClassId classOf(llvm::ArrayRef<EventId> events) {
    std::vector<ClassItem> items;
    for (EventId id : events) {
      const Event &event = vocabulary.events[id];
      items.emplace_back(EventFilter::of(event, vocabulary.labels[event.label]));
    }
    return writer.addClass(std::move(items));
  }
  llvm::ArrayRef<BinderId> stateOf(size_t place) const {
    return llvm::ArrayRef(state).take_front(
        FormulaWriter::bitsFor(automata.processes[place].dfa.size()));
  }

  // Tags.

  void collectTags(const ProcessAutomaton &automaton) {
    for (const Move &move : alphabetOf(automaton.dfa))
      if (const Event &event = eventOf(move.letter); !event.isAction())
        tagsOf[{event.channel, event.label}].insert(automata.letters[move.letter].message);
  }

  /// Nothing if the message never has another tag.
  std::optional<uint32_t> tagOf(Letter letter) const {
    const Event &event = eventOf(letter);
    if (event.isAction())
      return std::nullopt;
    const Tags &tags = tagsOf.at({event.channel, event.label});
    if (tags.size() == 1)
      return std::nullopt;
    return llvm::find(tags, automata.letters[letter].message) - tags.begin();
  }

  /// By channel, the sends whose tags must reach their receives.
  llvm::MapVector<ChannelId, llvm::SetVector<EventId>> sendsWithTags() const {
    llvm::MapVector<ChannelId, llvm::SetVector<EventId>> sends;
    for (const ProcessAutomaton &automaton : automata.processes)
      for (const Move &move : alphabetOf(automaton.dfa))
        if (eventOf(move.letter).isSend() && tagOf(move.letter))
          sends[eventOf(move.letter).channel].insert(automata.letters[move.letter].event);
    return sends;
  }

  Part keepsTags() {
    std::vector<Part> claims;
    for (const auto &[channel, sends] : sendsWithTags())
      claims.push_back(writer.forall("x", classOf(sends.getArrayRef()), [&](BinderId x) {
        return writer.forall("y", {}, [&](BinderId y) {
          return writer.implies(writer.message(x, y), writer.agree(x, y, tag));
        });
      }));
    return writer.all(claims);
  }

  // Channels.

  /// Whether some word of the automaton has more than `bound` sends on the channel.
  bool sendsMoreThan(uint32_t bound, ChannelId channel, const Nfa &dfa) const {
    Components components = findComponents(toDigraph(dfa));
    Digraph members = components.members();
    std::vector<uint32_t> most(components.size());
    for (uint32_t component = 0; component < components.size(); ++component) {
      for (State source : members.successors(component)) {
        for (const Move &move : dfa.states[source].moves) {
          uint32_t onward = components.of[move.target];
          bool counts = eventOf(move.letter).channel == channel;
          if (counts && onward == component)
            return true;
          most[component] = std::max(most[component], most[onward] + counts);
        }
      }
    }
    return most[components.of[Nfa::initial]] > bound;
  }

  std::vector<ChannelUse> usesOfChannels(uint32_t bound) {
    std::vector<ChannelUse> uses;
    auto tagged = sendsWithTags();
    for (const ProcessAutomaton &automaton : automata.processes) {
      llvm::SetVector<ChannelId> channels;
      for (const Move &move : alphabetOf(automaton.dfa))
        if (eventOf(move.letter).isSend())
          channels.insert(eventOf(move.letter).channel);
      for (ChannelId channel : channels) {
        query.budget.check();
        uses.push_back({channel, sendsMoreThan(bound, channel, automaton.dfa)});
        if (tagged.contains(channel))
          uses.back().taggedSends = classOf(tagged[channel].getArrayRef());
      }
    }
    return uses;
  }

  // Processes.

  Part hasNoStranger() {
    std::vector<ClassItem> processes;
    processes.reserve(automata.processes.size());
    for (const ProcessAutomaton &automaton : automata.processes)
      processes.emplace_back(filterOn(automaton));
    return writer.forall("x", {}, [&](BinderId x) {
      return processes.empty() ? writer.truth(false) : writer.in(x, writer.addClass(processes));
    });
  }

  /// That `y` is a move from the state, with the tag and the target of that move.
  Part isMoveFrom(State source, size_t place, BinderId y) {
    constexpr int64_t untagged = -1;
    llvm::MapVector<std::pair<State, int64_t>, std::vector<EventId>> groups;
    for (const Move &move : automata.processes[place].dfa.states[source].moves) {
      std::optional<uint32_t> value = tagOf(move.letter);
      groups[{move.target, value ? int64_t(*value) : untagged}].push_back(
          automata.letters[move.letter].event);
    }
    std::vector<Part> ways;
    for (const auto &[group, events] : groups) {
      auto [target, value] = group;
      ways.push_back(
          writer.all({writer.in(y, classOf(events)), writer.hasValue(y, stateOf(place), target),
                      value == untagged ? writer.truth(true) : writer.hasValue(y, tag, value)}));
    }
    return writer.any(ways);
  }

  /// That the process goes on from the state after `x`, or may end there.
  Part goesOnFrom(State source, size_t place, BinderId x) {
    if (automata.processes[place].dfa.states[source].accepting)
      return writer.forall("y", {}, [&](BinderId y) {
        return writer.implies(writer.next(x, y), isMoveFrom(source, place, y));
      });
    return writer.exists("y", {}, [&](BinderId y) {
      return writer.all({writer.next(x, y), isMoveFrom(source, place, y)});
    });
  }

  Part goesOn(size_t place, BinderId x) {
    const Nfa &dfa = automata.processes[place].dfa;
    Digraph backward = toDigraph(dfa).reversed();
    std::vector<Part> claims;
    for (State source = 0; source < dfa.size(); ++source) {
      if (backward.successors(source).empty())
        continue;
      Part isThere = writer.hasValue(x, stateOf(place), source);
      claims.push_back(writer.implies(isThere, goesOnFrom(source, place, x)));
    }
    return writer.all(claims);
  }

  Part hasEvent(size_t place) {
    return writer.exists("x", onProcess[place], [&](BinderId) { return writer.truth(true); });
  }

  Part followsAutomaton(size_t place) {
    const ProcessAutomaton &automaton = automata.processes[place];
    writer.loc = automaton.loc;
    std::vector<Part> claims;
    if (!automaton.dfa.states[Nfa::initial].accepting)
      claims.push_back(hasEvent(place));
    claims.push_back(writer.forall("y", onProcess[place], [&](BinderId y) {
      Part isLater = writer.exists("x", {}, [&](BinderId x) { return writer.next(x, y); });
      return writer.any({isLater, isMoveFrom(Nfa::initial, place, y)});
    }));
    claims.push_back(
        writer.forall("x", onProcess[place], [&](BinderId x) { return goesOn(place, x); }));
    return writer.all(claims);
  }

  // `final`, as a decision diagram over the endings of each process in turn.

  enum Decision : uint32_t { Refused, Allowed, FirstBranch };

  /// Gives the diagram for the processes after those in `chosen`.
  uint32_t decideFinal(std::vector<uint32_t> &chosen) {
    if (chosen.size() == automata.processes.size())
      return automata.isFinal(chosen, query.budget) ? Allowed : Refused;
    if (chosen.size() > mostNestedProcesses)
      throw Undecided(tooManyProcesses());
    llvm::SmallVector<uint32_t> onward;
    for (uint32_t ending : llvm::seq<uint32_t>(automata.processes[chosen.size()].endings.size())) {
      chosen.push_back(ending);
      onward.push_back(decideFinal(chosen));
      chosen.pop_back();
    }
    for (uint32_t decision : {Refused, Allowed})
      if (size_t(llvm::count(onward, decision)) == onward.size())
        return decision;
    return FirstBranch + branches.intern(onward).id;
  }

  Part endsAs(uint32_t decision, size_t place) {
    if (decision < FirstBranch)
      return writer.truth(decision == Allowed);
    Interner::Words onward = branches[decision - FirstBranch];
    if (llvm::all_equal(onward))
      return endsAs(onward.front(), place + 1);
    std::vector<Part> ways;
    for (uint32_t rest : llvm::SetVector<uint32_t>(onward.begin(), onward.end())) {
      Part here = endsWith(place, [&](uint32_t ending) { return onward[ending] == rest; });
      ways.push_back(writer.all({here, endsAs(rest, place + 1)}));
    }
    return writer.any(ways);
  }

  Part endsWith(size_t place, llvm::function_ref<bool(uint32_t)> isWanted) {
    const ProcessAutomaton &automaton = automata.processes[place];
    auto mayEndIn = [&](State last) {
      return automaton.dfa.states[last].accepting && isWanted(automaton.endingOf[last]);
    };
    Part afterEvents = writer.exists("x", onProcess[place], [&](BinderId x) {
      std::vector<Part> ways;
      for (State last : llvm::make_filter_range(llvm::seq<State>(automaton.dfa.size()), mayEndIn))
        ways.push_back(writer.hasValue(x, stateOf(place), last));
      Part hasNext = writer.exists("y", {}, [&](BinderId y) { return writer.next(x, y); });
      return writer.all({writer.negation(hasNext), writer.any(ways)});
    });
    if (!mayEndIn(Nfa::initial))
      return afterEvents;
    return writer.any({afterEvents, writer.negation(hasEvent(place))});
  }

  const SystemAutomata &automata;
  const Query &query;
  const Vocabulary &vocabulary;
  FormulaWriter writer;
  /// By place in `automata.processes`.
  std::vector<ClassId> onProcess;
  llvm::DenseMap<PlainMessage, Tags> tagsOf;
  EventNumber state;
  EventNumber tag;
  /// The inner nodes of the diagram: what follows each ending of one process.
  Interner branches;
};

} // namespace

Formula describeRuns(const SystemAutomata &automata, std::optional<uint32_t> bound,
                     const Query &query) {
  return RunDescriber(automata, query).run(bound);
}

} // namespace parley
