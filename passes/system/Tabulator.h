// Fills in the tables of a system, on demand or all at once. Silent statements disappear into the
// step before them, and a step that cannot wait is taken straight from the choice before it.

#pragma once

#include "ir/support/Interner.h"
#include "passes/system/Bundles.h"
#include "passes/system/Resolutions.h"

#include "llvm/ADT/StringMap.h"

#include <deque>
#include <functional>

namespace parley {

struct TableOptions {
  /// What becomes of the commitments that only make a thread stop, or wait for less.
  enum class Stops : uint8_t {
    /// Only finishing is kept.
    Dropped,
    Moves,
    /// Finishing and resting are stances of the state before them, which spares a state for each
    /// set of threads that stop. No `join` or `await` may depend on it.
    Stances,
  };
  Stops stops = Stops::Moves;
  /// The most open calls of a thread, and the most times that it holds one lock.
  uint32_t depth = UINT32_MAX;
  /// Whether to join sends as Bundles.h says. The tables then no longer have the system's events.
  bool bundlesSends = false;
  /// Whether to keep apart the holds that different calls of a thread have taken.
  bool tellsCalls = false;
  /// If set, gives the label of a thread that has just come to this stack.
  std::function<uint32_t(const Positions &, const Stack &, const Holds &)> observer;
};

class Tabulator {
public:
  /// Where in the code a local state is.
  struct Source {
    enum class Role : uint8_t {
      /// Just after a step, with several positions to pick from.
      Arriving,
      Standing,
      Resting,
      Queued,
    };
    Role role = Role::Standing;
    /// Of an arriving thread, only the stack and the offers are set.
    Position position;
    /// What an arriving thread picks from, until its moves are worked out.
    std::vector<Position> choices;
  };

  Tabulator(const System &system, Vocabulary &vocabulary, TableOptions options, Budget &budget);

  const Frames frames;
  const SharedCodes codes;
  Vocabulary &vocabulary;
  const Tables &tables() const { return built; }
  uint32_t tableOf(ProcessId process) const { return tableOfProcess.at(process); }
  Source source(uint32_t table, LocalId state) const;
  /// The number of local states and moves so far.
  size_t size() const { return entries; }

  /// Works out every state that a thread could reach if each message that is ever sent could come
  /// at any time. Stops early past `sizeLimit`. The system must pass messages only.
  void complete(size_t sizeLimit);

  /// Works out the state's moves, if it is pending.
  void expand(uint32_t table, LocalId state);
  /// These number a channel, a message on it or a local state, if that is new.
  uint32_t channelOf(ProcessId sender, ProcessId receiver, SignalId signal);
  uint32_t messageOf(uint32_t channel, const Message &message);
  LocalId stateAt(uint32_t table, Source source, const Holds &holds);
  /// The offer by which the state makes `send`, if that is a bundle which is taken to have `label`.
  uint32_t offerToSend(uint32_t table, LocalId state, const LocalMove &send, LabelId label);
  /// Tries a message on one of the state's inputs, unless that has been done.
  void listen(uint32_t table, LocalId state, uint32_t input, uint32_t message);
  /// What a `Shared` move of the state is when the shared variables have these values. It leads
  /// `nowhere` if it has to wait, and its footprint has just the values that it then uses.
  const LocalMove &resolve(uint32_t table, LocalId state, LocalMove shared, Values values);
  /// Those that `resolve` has given so far.
  const Resolutions &resolutions() const { return resolved; }

private:
  struct Thread {
    Positions positions;
    llvm::StringMap<LocalId, llvm::BumpPtrAllocator> stateOfKey;
    /// By state, packed into `packedSources`.
    std::vector<const char *> sources;
  };

  const Positions &positions(uint32_t table) const { return threads[table].positions; }

  // Tabulator.cpp: the states.
  LocalId &slotFor(uint32_t table, uint32_t variant, const Stack &stack, const Holds &holds,
                   llvm::ArrayRef<uint32_t> extra = {});
  LocalId arrive(uint32_t table, const Stack &stack, const Holds &holds);
  LocalId standAtStep(uint32_t table, const Stack &stack, const Holds &holds);
  LocalId settle(uint32_t table, const Stack &stack, const Holds &holds, bool ranAhead);
  LocalId stand(uint32_t table, Position position, const Holds &holds,
                Source::Role role = Source::Role::Standing);
  LocalId fail(uint32_t table, const Stack &stack, const Holds &holds, Fault fault);
  LocalId addState(uint32_t table, const Source &source, const Holds &holds);
  const char *pack(const Source &source);
  std::vector<Stack> offersOf(uint32_t table, LocalId state) const;
  uint32_t labelOf(uint32_t table, const Stack &stack, const Holds &holds) const;
  uint32_t handleOf(size_t depth, VariableId variable);
  void addChoices(uint32_t table, Source &source, LocalState &state);
  void addOffers(uint32_t table, const Source &source, LocalState &state);
  bool mayWait(const Stack &offer) const;

  // Moves.cpp: the steps.
  void addSteps(uint32_t table, llvm::ArrayRef<Stack> offers, bool onlyReceives, LocalState &state);
  void addInputs(uint32_t table, const Stack &receive, LocalState &state);
  DraftMove makeStep(uint32_t table, const Stack &offer, const Holds &holds,
                     llvm::MutableArrayRef<int32_t> shared = {},
                     SharedAccesses *accesses = nullptr);
  LocalMove finish(const DraftMove &draft);
  void addReceives(uint32_t table, llvm::ArrayRef<Stack> offers, const Holds &holds, LocalMove move,
                   LabelId labelId, llvm::SmallVectorImpl<LocalMove> &moves);
  void makeLockStep(uint32_t table, const Stack &offer, Stack after, Holds holds, LocalMove &move);

  TableOptions options;
  Budget &budget;
  Footprints footprints;
  std::optional<Bundler> bundler;
  Tables built;
  std::deque<Thread> threads;
  llvm::BumpPtrAllocator packedSources;
  StancePool stances;
  size_t entries = 0;

  llvm::DenseMap<ProcessId, uint32_t> tableOfProcess;
  llvm::DenseMap<ChannelId, uint32_t> channelIndexes;
  /// Numbers the messages of all channels, to find each one's index on its own.
  Interner messageIds;
  std::vector<uint32_t> messageIndexes;
  llvm::DenseMap<std::pair<uint32_t, VariableId>, uint32_t> handleIndexes;
  Store<BodyId, std::vector<VariableId>> handlesOfBody;
  Resolutions resolved;
};

} // namespace parley
