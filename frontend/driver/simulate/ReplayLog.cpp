// `simulate --replay`: checks a log as a stream, a batch of steps at a time.

#include "frontend/driver/report/Spelling.h"
#include "frontend/driver/simulate/LineCache.h"
#include "frontend/driver/simulate/LineReader.h"
#include "frontend/driver/simulate/Simulator.h"
#include "ir/support/Display.h"
#include "ir/support/Text.h"

namespace parley {
namespace {

class LogReplay {
public:
  explicit LogReplay(Simulator &simulator)
      : simulator(simulator), session(simulator.session),
        reader(simulator.options.replay.value_or("-"), simulator.query.budget),
        cache(simulator.steps) {}

  void run() {
    constexpr size_t usualBatch = size_t(1) << 17;
    // A log that is still being written is checked whenever it pauses.
    auto next = [&] { return reader.next([&] { return takeBatch(); }); };
    for (llvm::StringRef lines = next(); !lines.empty(); lines = next()) {
      addToBatch(lines);
      // A line that is no event may be the one at fault, and then the rest need not be read.
      if ((batch.size() >= std::max(usualBatch, simulator.simulation->overhead()) ||
           (!batch.empty() && !simulate::Steps::isEvent(batch.back()))) &&
          !takeBatch())
        break;
    }
    if (takeBatch() && reader.error)
      session.report(*reader.error);
    else
      conclude();
  }

private:
  struct Refusal {
    Letter letter;
    uint64_t line;
  };

  void addToBatch(llvm::StringRef lines) {
    for (const char *begin = lines.begin(); begin != lines.end();) {
      const char *end =
          static_cast<const char *>(std::memchr(begin, '\n', lines.end() - begin)) + 1;
      Letter letter = cache.find({begin, size_t(end - begin)});
      if (letter != epsilon)
        batch.push_back(letter);
      else
        ++skippedBefore[batch.size()];
      begin = end;
    }
  }

  /// Of the batch so far: the lines before its step at `index`.
  uint64_t linesBefore(size_t index) const {
    uint64_t count = index;
    for (auto [place, skipped] : skippedBefore)
      count += place <= index ? skipped : 0;
    return count;
  }

  /// Gives false once a step has been refused.
  bool takeBatch() {
    if (refusal)
      return false;
    size_t taken = simulator.simulation->take(batch);
    stepCount += taken;
    lineCount += linesBefore(taken);
    if (taken < batch.size())
      refusal = {batch[taken], lineCount + 1};
    batch.clear();
    skippedBefore.clear();
    return !refusal;
  }

  /// The log is not kept, so the step stands in a source of its own, under as many empty lines.
  Diagnostic explain(Refusal refused) {
    constexpr uint64_t mostEmptyLines = 50'000'000;
    std::string text = unicode(simulator.steps.spell(refused.letter));
    if (refused.line > mostEmptyLines) {
      Diagnostic diagnostic = simulator.explainRefusal(refused.letter, {});
      diagnostic.message.insert(0, reader.name + ":" + std::to_string(refused.line) + ": ");
      return diagnostic;
    }
    text.insert(0, refused.line - 1, '\n');
    const SourceFile &file = session.compilation.sources.add(reader.name, text);
    return simulator.explainRefusal(refused.letter, file.loc(refused.line - 1, file.text.size()));
  }

  void printSummary() {
    simulate::Simulation &simulation = *simulator.simulation;
    bool isComplete = simulation.isComplete();
    llvm::outs() << visible(reader.name) << ": " << countOf(stepCount, "step") << " can happen";
    if (isComplete || simulation.doubt().empty())
      llvm::outs() << (isComplete ? "; the run is complete" : "; the run is not complete");
    llvm::outs() << "\n";
  }

  void conclude() {
    if (refusal) {
      Diagnostic diagnostic = explain(*refusal);
      if (diagnostic.code == Code::Unknown)
        session.noteUnknown();
      session.report(std::move(diagnostic));
    }
    if (simulator.options.format == Format::Json)
      simulator.printJson([&](llvm::json::OStream &json) { writeProgress(json); });
    else if (!refusal)
      printSummary();
  }

  void writeProgress(llvm::json::OStream &json) const {
    json.attribute("steps", stepCount);
    if (refusal)
      json.attributeObject("refused", [&] {
        json.attribute("line", refusal->line);
        json.attribute("step", unicode(simulator.steps.spell(refusal->letter)));
      });
  }

  Simulator &simulator;
  Session &session;
  LineReader reader;
  LineCache cache;
  std::vector<Letter> batch;
  /// For some indexes of the batch: how many lines without a step come just before.
  llvm::DenseMap<size_t, uint64_t> skippedBefore;
  /// Of the batches that have been taken.
  uint64_t stepCount = 0;
  uint64_t lineCount = 0;
  std::optional<Refusal> refusal;
};

} // namespace

void replayLog(Simulator &simulator) { LogReplay(simulator).run(); }

} // namespace parley
