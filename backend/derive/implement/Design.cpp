#include "backend/derive/implement/Design.h"

#include "ir/system/Machines.h"

#include "llvm/ADT/MapVector.h"

#include <set>

namespace parley::implement {
namespace {

using Ends = std::map<uint32_t, std::vector<State>>;
using TagCounts = llvm::DenseMap<EventId, size_t>;

/// Ends that go with the same outcomes share a label. If all do, none needs one.
std::vector<std::string> labelEnds(const Ends &ends, size_t stateCount) {
  std::vector<std::vector<uint32_t>> outcomesAt(stateCount);
  for (const auto &[outcome, states] : ends)
    for (State state : states)
      outcomesAt[state].push_back(outcome);
  std::map<std::vector<uint32_t>, size_t> numbers;
  std::vector<std::string> labels(stateCount);
  for (auto [label, outcomes] : llvm::zip_equal(labels, outcomesAt))
    if (!outcomes.empty())
      label = "done" + std::to_string(numbers.emplace(outcomes, numbers.size() + 1).first->second);
  return numbers.size() > 1 ? labels : std::vector<std::string>();
}

/// A state with an outcome accepts instead, and the state that outcomes lead to is dropped.
Nfa withoutOutcomes(const Nfa &automaton, const TaggedLetters &letters) {
  Nfa result;
  result.states.clear();
  std::vector<State> renumbered(automaton.size());
  for (auto [number, state] : llvm::zip_equal(renumbered, automaton.states))
    if (!state.accepting)
      number = result.addState();
  for (auto [source, state] : llvm::zip_equal(renumbered, automaton.states))
    for (const Move &move : state.moves)
      if (letters[move.letter].isOutcome())
        result.states[source].accepting = true;
      else
        result.addMove(source, move.letter, renumbered[move.target], move.loc);
  return result;
}

class SystemWriter {
public:
  SystemWriter(const Design &design, Loc loc, const Vocabulary &vocabulary)
      : design(design), loc(loc), vocabulary(vocabulary) {
    for (Letter letter = 0; letter < design.letters.size(); ++letter)
      if (EventId event = design.letters[letter].event)
        ++tagCounts[event];
  }

  System run() && {
    std::vector<Machine> machines;
    machines.reserve(design.machines.size());
    for (const auto &[process, automaton] : design.machines)
      machines.push_back(machineOf(process, automaton));
    system = buildSystem(machines, vocabulary);
    if (!allowed.empty()) {
      system.final = agreement();
      analyze(system);
    }
    return std::move(system);
  }

private:
  Machine machineOf(ProcessId process, const Nfa &automaton) {
    Machine machine = {process, loc, withoutOutcomes(automaton, design.letters)};
    for (Nfa::StateData &state : machine.automaton.states)
      machine.tags.push_back(splitOffTags(state));

    Ends ends = endsOf(automaton, design.letters);
    std::vector<std::string> labels = labelEnds(ends, automaton.size());
    if (labels.empty())
      return machine;
    for (auto [label, state] : llvm::zip_equal(labels, automaton.states))
      if (!state.accepting)
        machine.endLabels.push_back(label);
    size_t endCount = labels.size() - llvm::count(labels, "");
    for (const auto &[outcome, states] : ends) {
      auto &demands = allowed[outcome];
      if (states.size() < endCount)
        for (State state : states)
          demands[process].insert(labels[state]);
    }
    return machine;
  }

  /// Puts event indexes in place of the letters. A receive that takes every tag of its message to
  /// one state becomes one move.
  std::vector<int32_t> splitOffTags(Nfa::StateData &state) const {
    llvm::SmallMapVector<std::pair<EventId, State>, llvm::SmallVector<Move, 1>, 4> alike;
    for (const Move &move : state.moves)
      alike[{design.letters[move.letter].event, move.target}].push_back(move);
    state.moves.clear();
    std::vector<int32_t> tags;
    for (const auto &[key, moves] : alike) {
      auto [event, target] = key;
      size_t count = tagCounts.at(event);
      bool isBare = count == 1 || (vocabulary.events[event].isReceive() && moves.size() == count);
      for (const Move &move : llvm::ArrayRef(moves).take_front(isBare ? 1 : count)) {
        state.moves.push_back({event.index, target, move.loc});
        tags.push_back(isBare ? Machine::noTag : int32_t(design.letters[move.letter].tag));
      }
    }
    return tags;
  }

  TermId agreement() {
    std::vector<TermId> outcomes;
    for (const auto &[outcome, demands] : allowed) {
      std::vector<TermId> parts;
      for (const auto &[process, labels] : demands)
        parts.push_back(isAtOneOf(process, labels));
      if (parts.empty())
        return {};
      outcomes.push_back(combine(Operator::And, parts));
    }
    return combine(Operator::Or, outcomes);
  }

  TermId isAtOneOf(ProcessId process, const std::set<std::string> &labels) {
    std::vector<TermId> places;
    places.reserve(labels.size());
    for (const std::string &label : labels)
      places.push_back(system.terms.add({.kind = Term::Kind::At,
                                         .loc = loc,
                                         .value = int32_t(process.index),
                                         .mark = system.findMark(label)}));
    return combine(Operator::Or, places);
  }

  /// Short lists read best from left to right. Long ones are halved, to keep the term shallow.
  TermId combine(Operator op, llvm::ArrayRef<TermId> terms) {
    constexpr size_t longestChain = 32;
    if (terms.size() == 1)
      return terms.front();
    size_t leftSize = terms.size() > longestChain ? terms.size() / 2 : terms.size() - 1;
    TermId left = combine(op, terms.take_front(leftSize));
    TermId right = combine(op, terms.drop_front(leftSize));
    return system.terms.add(
        {.kind = Term::Kind::Binary, .op = op, .loc = loc, .left = left, .right = right});
  }

  const Design &design;
  Loc loc;
  const Vocabulary &vocabulary;
  TagCounts tagCounts;
  /// By outcome: the labels that go with it, for each process that has others too.
  std::map<uint32_t, std::map<ProcessId, std::set<std::string>>> allowed;
  System system;
};

} // namespace

Ends endsOf(const Nfa &machine, const TaggedLetters &letters) {
  Ends ends;
  for (auto [state, data] : llvm::enumerate(machine.states))
    for (const Move &move : data.moves)
      if (letters[move.letter].isOutcome())
        ends[letters[move.letter].tag].push_back(state);
  return ends;
}

bool isPlain(const Design &design) {
  return llvm::all_of(llvm::seq<Letter>(design.letters.size()),
                      [&](Letter letter) { return design.letters[letter].tag == 0; });
}

System toSystem(const Design &design, Loc loc, const Vocabulary &vocabulary) {
  return SystemWriter(design, loc, vocabulary).run();
}

} // namespace parley::implement
