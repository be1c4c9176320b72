// The searches for threads in given classes, and for a list of threads that matches a pattern.
// Moving a thread that plays no part in such a configuration does not undo it, so those threads are
// the keys of the reduction.

#include "backend/automata/NfaAcceptor.h"
#include "backend/locks/Judge.h"
#include "backend/replay/Scenario.h"
#include "backend/systems/Configurations.h"
#include "backend/systems/Trail.h"
#include "backend/systems/inquiry/Inquiry.h"

#include "llvm/ADT/SmallBitVector.h"

namespace parley {
namespace {

/// Labels each local state with the set of classes that it is in.
class Classifier {
public:
  /// If `overlooksAny`, a thread that is in no class but `.` gets the label 0.
  Classifier(std::vector<const LetterClass *> classes, bool overlooksAny, const System &system)
      : classes(std::move(classes)), system(system) {
    llvm::SmallBitVector &idle = sets.emplace_back(this->classes.size());
    for (auto [index, letters] : llvm::enumerate(this->classes))
      idle[index] = overlooksAny && letters->isAny();
  }

  size_t classCount() const { return classes.size(); }
  bool isIn(const Configuration::Thread &thread, size_t letters) const {
    return sets[thread.state->label][letters];
  }

  uint32_t labelOf(const Positions &positions, const Stack &start, const Holds &holds) {
    llvm::SmallVector<LockId> held;
    for (const Hold &hold : holds)
      held.push_back(hold.lock);
    ProcessId process = system.bodies[start.front().body].process;
    llvm::SmallBitVector set(classes.size());
    for (const Stack &stack : positions.sightings(start))
      for (auto [index, letters] : llvm::enumerate(classes))
        if (locks::isIn(*letters, process, stack, held, system))
          set.set(index);
    size_t label = llvm::find(sets, set) - sets.begin();
    if (label == sets.size())
      sets.push_back(set);
    return label;
  }

private:
  std::vector<const LetterClass *> classes;
  const System &system;
  /// By label.
  std::vector<llvm::SmallBitVector> sets;
};

/// Whether each class can have a thread of its own, by augmenting paths.
bool fillsClasses(const Configuration &now, const Classifier &classifier) {
  constexpr uint32_t none = UINT32_MAX;
  llvm::SmallVector<uint32_t, 16> roleOf(now.threads.size(), none);
  llvm::SmallVector<uint32_t, 4> actorOf(classifier.classCount(), none);
  for (uint32_t role = 0; role < classifier.classCount(); ++role) {
    llvm::SmallVector<uint32_t, 16> wantedBy(now.threads.size(), none);
    llvm::SmallVector<uint32_t, 4> asking = {role};
    uint32_t free = none;
    while (free == none && !asking.empty()) {
      uint32_t asker = asking.pop_back_val();
      for (auto [index, thread] : llvm::enumerate(now.threads)) {
        if (wantedBy[index] != none || !classifier.isIn(thread, asker))
          continue;
        wantedBy[index] = asker;
        if (roleOf[index] == none)
          free = index;
        else
          asking.push_back(roleOf[index]);
      }
    }
    if (free == none)
      return false;
    while (free != none) {
      roleOf[free] = wantedBy[free];
      free = std::exchange(actorOf[wantedBy[free]], free);
    }
  }
  return true;
}

/// A pattern's automaton, in a form that several workers can run at once.
class ListMatcher {
public:
  explicit ListMatcher(const Pattern &pattern) : nfa(toNfa(pattern)), closures(nfa.size()) {
    NfaAcceptor acceptor(nfa);
    for (State state = 0; state < nfa.size(); ++state)
      acceptor.close(state, closures[state]);
    scattered = isGap(Nfa::initial, pattern);
    for (auto [state, data] : llvm::enumerate(nfa.states))
      for (const Move &move : data.moves)
        if (move.letter != epsilon)
          scattered &= pattern.classes[move.letter].isAny() ? move.target == state
                                                            : isGap(move.target, pattern);
  }

  /// Whether it has `.*` between all its other classes, and `.` nowhere else. A thread that is in
  /// none of those then makes no difference.
  bool isScattered() const { return scattered; }

  bool matches(const Configuration &now, const Classifier &classifier) const {
    llvm::SmallVector<State> states = closures[Nfa::initial];
    auto read = [&](const Configuration::Thread &thread) {
      llvm::SmallVector<State> next;
      for (State state : states)
        for (const Move &move : nfa.states[state].moves)
          if (move.letter != epsilon && classifier.isIn(thread, move.letter))
            next.append(closures[move.target]);
      llvm::sort(next);
      states.assign(next.begin(), llvm::unique(next));
    };
    size_t processes = now.space.tables.threads.size();
    for (size_t process = 0, child = processes; process < processes; ++process) {
      for (; child < now.threads.size() && now.threads[child].table == process; ++child)
        read(now.threads[child]);
      read(now.threads[process]);
    }
    return llvm::any_of(states, [&](State state) { return nfa.states[state].accepting; });
  }

private:
  /// Whether any threads can be passed over here at no loss.
  bool isGap(State state, const Pattern &pattern) const {
    return llvm::any_of(closures[state], [&](State member) {
      return closures[member].size() == closures[state].size() &&
             llvm::any_of(nfa.states[member].moves, [&](const Move &move) {
               return move.letter != epsilon && pattern.classes[move.letter].isAny();
             });
    });
  }

  Nfa nfa;
  std::vector<llvm::SmallVector<State>> closures;
  bool scattered = false;
};

/// Whether some class is about a part of the family only.
bool namesMember(llvm::ArrayRef<const LetterClass *> classes, const Family &family) {
  bool names = false;
  for (const LetterClass *letters : classes)
    letters->forEachItem([&](const ClassItem &item) {
      Members processes = std::get<ThreadFilter>(item).process;
      auto isNamed = [&](uint32_t member) { return processes.contains(ProcessId(member)); };
      auto members = llvm::seq<uint32_t>(family.first, family.first + family.size);
      names |= llvm::any_of(members, isNamed) && !llvm::all_of(members, isNamed);
    });
  return names;
}

using RunJudge = std::optional<Outcome> (*)(plain::SystemRun &, const Query &);

Inquiry inquiryIntoClasses(Classifier &classifier, RunJudge judgeRun, const Query &query) {
  Inquiry inquiry = {Detail::Code, {TableOptions::Stops::Dropped}};
  inquiry.tables.observer = std::bind_front(&Classifier::labelOf, &classifier);
  inquiry.plan.reduction = Plan::Reduction::Extensions;
  inquiry.plan.isWatched = [](const Configuration &now, uint32_t thread) {
    return now.threads[thread].state->label != 0;
  };
  inquiry.judge = [judgeRun, &query](Compiled &compiled, Search &search) {
    if (search.status() != Search::Status::Found)
      return Outcome::holds();
    plain::SystemRun run = Trail(compiled, search, search.found()).replay(query);
    std::optional<Outcome> failure = judgeRun(run, query);
    confirmReplay(failure.has_value());
    return *failure;
  };
  return inquiry;
}

} // namespace

Outcome searchClasses(const Query &query, const Caps &caps) {
  std::vector<const LetterClass *> classes = locks::classesIn(query);
  Classifier classifier(classes, false, query.object(0).as<System>());
  Inquiry inquiry = inquiryIntoClasses(classifier, locks::judgeClasses, query);
  inquiry.plan.lineup = Plan::Lineup::Sorted;
  inquiry.plan.goal = [&](const Configuration &now) { return fillsClasses(now, classifier); };
  inquiry.treatsAlike = [&](const Family &family) { return !namesMember(classes, family); };
  return inquire(query.objectId(0), inquiry, query, caps);
}

Outcome searchThreadPattern(const Query &query, const Caps &caps) {
  const auto &pattern = query.object(1).as<Pattern>();
  ListMatcher matcher(pattern);
  // Unless the pattern is scattered every thread counts, and a last class that all are in says so.
  std::vector<const LetterClass *> classes;
  classes.reserve(pattern.classes.size() + 1);
  for (const LetterClass &letters : pattern.classes)
    classes.push_back(&letters);
  LetterClass everyThread = LetterClass::any();
  classes.push_back(&everyThread);
  Classifier classifier(classes, matcher.isScattered(), query.object(0).as<System>());
  Inquiry inquiry = inquiryIntoClasses(classifier, locks::judgeThreadPattern, query);
  inquiry.plan.lineup = Plan::Lineup::Listing;
  inquiry.plan.goal = [&](const Configuration &now) { return matcher.matches(now, classifier); };
  return inquire(query.objectId(0), inquiry, query, caps);
}

} // namespace parley
