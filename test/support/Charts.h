// Random charts and graphs, with a meaning of their own that owes nothing to the compiler.

#pragma once

#include "ir/diagnostics/Witness.h"
#include "test/support/Model.h"

#include <map>
#include <set>

namespace parley::test {

/// The processes are P0, P1, ..., the messages m0, m1, ... and the actions a0, a1, ...
struct ChartEvent {
  Event::Kind kind;
  unsigned process = 0;
  unsigned peer = 0;
  unsigned name = 0;

  std::string text() const;
  friend auto operator<=>(const ChartEvent &, const ChartEvent &) = default;
};

/// The events of each process.
using Scenario = std::vector<std::vector<ChartEvent>>;

struct Chart {
  enum class Kind : uint8_t { Event, Arrow, Sequence, Choice, Opt, Loop, Par, Graph };
  Kind kind = Kind::Sequence;
  /// An arrow has its send here.
  ChartEvent event = {};
  std::vector<Chart> parts;
  /// Of a graph, whose nodes are the parts: the successors of each, and last those of `start`. The
  /// index after the last part is `end`.
  std::vector<std::set<unsigned>> edges;

  /// A declaration; a graph is never part of another chart.
  std::string text(const std::string &name) const;
};

struct ChartOptions {
  unsigned processes = 3;
  unsigned names = 2;
  /// Statements in a block, and levels of blocks.
  unsigned length = 3;
  unsigned depth = 2;
  /// Chances in percent, for each statement.
  unsigned halves = 20;
  unsigned loops = 15;
  unsigned pars = 10;
  /// A stray event, which usually makes the chart unsafe. Without any, it is safe.
  unsigned slips = 0;
  bool perMessage = false;
  /// For each `par`: that its branches take turns with the statements of one block, and so hold
  /// halves of one message and compete for others. With four processes, they may instead be apart
  /// and hold loops.
  unsigned tangles = 0;

  /// Declares all that the charts use.
  std::string declarations() const;
  /// Equal for two events of one channel.
  std::tuple<unsigned, unsigned, unsigned> channelOf(ChartEvent event) const;
};

Chart randomChart(Random &random, const ChartOptions &options);
/// It may have nodes that cannot be reached, or cannot reach `end`.
Chart randomGraph(Random &random, const ChartOptions &options, unsigned nodeCount);

/// Mostly `par`, with tangled branches, and often within a loop.
ChartOptions tangledOptions(Random &random);

/// From text that compiles, and whose statements are as `Chart::text` writes them.
Chart readChart(llvm::StringRef text, const std::string &name);
/// Makes each such chart or graph of a file into a graph with other nodes and the same paths.
std::string recutCharts(const std::string &text);
/// Of a name such as P2.
unsigned numberIn(llvm::StringRef name);

struct Language {
  std::set<Scenario> scenarios;
  /// Whether each path that was tried made a scenario.
  bool isSafe = true;
  /// Whether no path was left out for its length.
  bool isWhole = true;
  /// Whether there were too many paths, so that even short scenarios may be missing.
  bool isExhausted = false;
};

/// For each `par` around a point of a path, the branch that it is in.
using Branches = std::map<unsigned, unsigned>;

bool areConcurrent(const Branches &one, const Branches &another);

/// An event of a path.
struct Written {
  ChartEvent event;
  /// The text between two boundaries of a choice, loop, `par` or node.
  unsigned stretch = 0;
  /// Equal and not 0 at the two ends of an arrow.
  unsigned arrow = 0;
  Branches branches;
};

/// A path's visit to a `choice`, `opt` or `loop`.
struct ChoiceMade {
  const Chart *statement;
  /// The events that the path has before it.
  size_t position;
  Branches branches;
};

struct ChartPath {
  std::vector<Written> events;
  std::vector<ChoiceMade> choices;
};

/// Visits the paths with at most `maxEvents` events. The result has no scenarios.
Language forEachPath(const Chart &chart, size_t maxEvents,
                     llvm::function_ref<void(const ChartPath &)> visit);

/// For each process, its events as indexes into a path.
using EventOrder = std::vector<std::vector<size_t>>;

/// The runs of a path in which nothing more can happen.
struct LongestRuns {
  /// They have all the events, though messages may be left in transit.
  std::vector<EventOrder> through;
  std::vector<EventOrder> stuck;
};
LongestRuns longestRunsOf(const std::vector<Written> &path, const ChartOptions &options);

/// One way in which all the events of a path can happen.
struct Interleaving {
  const std::vector<Written> &path;
  const std::vector<ChoiceMade> &choices;
  const EventOrder &order;
};
using InterleavingObserver = llvm::function_ref<void(const Interleaving &)>;

/// By brute force, for the paths with at most `maxEvents` events.
Language scenariosOf(const Chart &chart, const ChartOptions &options, size_t maxEvents,
                     InterleavingObserver observer = nullptr);

/// For a model that has `options.declarations()`.
ChartEvent chartEventOf(EventId event, const Vocabulary &vocabulary);
Scenario scenarioOf(const Witness &witness, const Vocabulary &vocabulary,
                    const ChartOptions &options);

} // namespace parley::test
