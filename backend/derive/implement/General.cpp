#include "backend/derive/implement/General.h"

#include "backend/automata/Minimize.h"
#include "backend/derive/implement/Splice.h"
#include "backend/derive/implement/Stretches.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/SaveAndRestore.h"

#include <deque>

namespace parley::implement {
namespace {

using TaskId = uint32_t;
using Tasks = std::vector<TaskId>;

struct Task {
  Piece piece;
  /// If it opens with a round.
  std::optional<Forest> tree;
  /// If it does not, and the team has several members.
  Tasks parts;
};

class RoundTagger {
public:
  RoundTagger(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget)
      : trace(trace), vocabulary(vocabulary), budget(budget), stretches(trace, vocabulary, budget) {
    // The tag 0 has no label in it.
    tags.intern({});
  }

  TaggedTrace run() && {
    for (State end = 0; end < trace.size(); ++end) {
      if (!trace.states[end].accepting)
        continue;
      for (TaskId task : tasksOf({stretches.everyone(), Nfa::initial, end})) {
        State last = tagged.automaton.addState();
        splice(tagged.automaton, Nfa::initial, automatonOf(task), last);
        tagged.addEnd(last, task);
      }
    }
    tagged.automaton = reduce(tagged.automaton, budget);
    return std::move(tagged);
  }

private:
  size_t deeper() const {
    if (depth == teamDepthLimit)
      throw Undecided("the graph's processes join one another in more than " +
                      std::to_string(teamDepthLimit) + " steps");
    return depth + 1;
  }

  /// Each path of the piece is a path of one of them.
  const Tasks &tasksOf(Piece piece) {
    auto [entry, isNew] = knownTasks.try_emplace(piece);
    Tasks &own = entry->second;
    if (!isNew)
      return own;
    llvm::SaveAndRestore inner(depth, deeper());
    auto add = [&](Task task) {
      own.push_back(tasks.size());
      tasks.push_back(std::move(task));
    };
    if (stretches.sizeOf(piece.team) <= 1) {
      add({piece});
      return own;
    }
    const Beginnings &beginnings = stretches.beginningsAt(piece.from, piece.team);
    auto leadsOn = [&](const Round &round) { return stretches.hasPath(restOf(piece, round)); };
    for (const auto &[tree, rounds] : beginnings.rounds)
      if (llvm::any_of(rounds, leadsOn))
        add({piece, tree});
    if (beginnings.remainders.contains(piece.to))
      for (const Pieces &pieces : beginnings.remainders.at(piece.to))
        for (Tasks &parts : waysThrough(pieces))
          add({piece, std::nullopt, std::move(parts)});
    return own;
  }

  static Piece restOf(Piece piece, const Round &round) {
    return {piece.team, round.closing.target, piece.to};
  }

  /// Every choice of one task for each piece.
  std::vector<Tasks> waysThrough(const Pieces &pieces) {
    std::vector<Tasks> ways = {{}};
    for (Piece piece : pieces) {
      const Tasks &options = tasksOf(piece);
      for (const Tasks &way : std::exchange(ways, {})) {
        budget.check();
        for (TaskId task : options)
          ways.emplace_back(way).push_back(task);
      }
    }
    return ways;
  }

  /// The task's paths, with the tags of the rounds inside it.
  const Nfa &automatonOf(TaskId task) {
    auto [entry, isNew] = automata.try_emplace(task);
    if (isNew) {
      llvm::SaveAndRestore inner(depth, deeper());
      Piece piece = tasks[task].piece;
      entry->second =
          compact(stretches.sizeOf(piece.team) <= 1 ? alone(piece) : inRounds(task), budget);
      budget.addStates(entry->second.size());
    }
    return entry->second;
  }

  Nfa alone(Piece piece) {
    Nfa own;
    llvm::MapVector<State, State> states;
    states[piece.from] = Nfa::initial;
    for (State source = 0; source < states.size(); ++source) {
      State state = (states.begin() + source)->first;
      own.states[source].accepting = state == piece.to;
      for (const Move &move : trace.states[state].moves) {
        if (!stretches.belongsTo(move, piece.team))
          continue;
        State target = states.try_emplace(move.target, states.size()).first->second;
        own.states.resize(states.size());
        own.addMove(source, tagged.letters.letterOf(EventId(move.letter)), target, move.loc);
      }
    }
    return own;
  }

  /// Has a state for each task that can be left between two rounds.
  Nfa inRounds(TaskId first) {
    Nfa whole;
    State done = whole.addState(true);
    llvm::MapVector<TaskId, State> gates;
    gates[first] = Nfa::initial;
    auto gateOf = [&](TaskId task) {
      auto [entry, isNew] = gates.try_emplace(task);
      return isNew ? entry->second = whole.addState() : entry->second;
    };
    for (size_t index = 0; index < gates.size(); ++index) {
      auto [id, gate] = *(gates.begin() + index);
      const Task &task = tasks[id];
      if (!task.tree) {
        splice(whole, gate, inTurn(task.parts), done);
        continue;
      }
      const Beginnings &beginnings = stretches.beginningsAt(task.piece.from, task.piece.team);
      for (const Round &round : beginnings.rounds.at(*task.tree))
        for (TaskId rest : tasksOf(restOf(task.piece, round)))
          for (const Tasks &parts : waysThrough(round.pieces))
            splice(whole, gate, labelled(parts, round.closing, rest, *task.tree), gateOf(rest));
    }
    return whole;
  }

  /// Its last state is the one that accepts.
  Nfa inTurn(const Tasks &parts) {
    Nfa whole;
    State joint = Nfa::initial;
    for (TaskId part : parts) {
      State next = whole.addState();
      splice(whole, std::exchange(joint, next), automatonOf(part), next);
    }
    whole.addMove(joint, epsilon, whole.addState(true));
    return whole;
  }

  /// One round. It must use every channel of the tree, and does so first with its label.
  Nfa labelled(const Tasks &parts, const Move &closing, TaskId rest, Forest tree) {
    Nfa body = inTurn(parts);
    body.states.back().accepting = false;
    State last = body.size() - 1;
    body.addMove(last, tagged.letters.letterOf(EventId(closing.letter)), body.addState(true),
                 closing.loc);
    Tasks words = parts;
    words.insert(words.end(), {closing.letter, rest});
    return withLabel(body, labels.intern(words).id, stretches.channelsOf(tree));
  }

  Nfa withLabel(const Nfa &body, uint32_t label, Interner::Words channels) {
    Nfa result;
    // The channels that are still to be used, and last a state of the body.
    Interner states;
    llvm::SmallVector<uint32_t> words(channels);
    words.push_back(Nfa::initial);
    states.intern(words);
    for (State source = 0; source < states.size(); ++source) {
      budget.check();
      Interner::Words unused = states[source].drop_back();
      const Nfa::StateData &data = body.states[states[source].back()];
      result.states[source].accepting = data.accepting && unused.empty();
      for (const Move &move : data.moves) {
        words.assign(unused.begin(), unused.end());
        llvm::erase(words, channelWritten(move.letter).index);
        Letter letter = words.size() < unused.size() ? addLabel(move.letter, label) : move.letter;
        words.push_back(move.target);
        State target = states.intern(words).id;
        result.states.resize(states.size());
        result.addMove(source, letter, target, move.loc);
      }
    }
    return result;
  }

  ChannelId channelWritten(Letter letter) const {
    if (letter == epsilon)
      return {};
    const Event &event = vocabulary.events[tagged.letters[letter].event];
    return event.isSend() ? event.channel : ChannelId();
  }

  Letter addLabel(Letter letter, uint32_t label) {
    TaggedEvent send = tagged.letters[letter];
    return tagged.letters.letterOf(send.event, tags.intern({label, send.tag}).id);
  }

  const Nfa &trace;
  const Vocabulary &vocabulary;
  Budget &budget;
  Stretches stretches;
  size_t depth = 0;
  std::deque<Task> tasks;
  std::map<Piece, Tasks> knownTasks;
  std::map<TaskId, Nfa> automata;
  Interner labels;
  /// A label, and the tag that the rounds further in gave the message.
  Interner tags;
  TaggedTrace tagged;
};

} // namespace

TaggedTrace tagRounds(const Nfa &trace, const Vocabulary &vocabulary, Budget &budget) {
  // Whether all loops are connected depends only on the language.
  Nfa minimal = minimize(trace, budget);
  return RoundTagger(minimal, vocabulary, budget).run();
}

} // namespace parley::implement
