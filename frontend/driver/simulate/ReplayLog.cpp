// `simulate --replay`: checks a log as a stream, a batch of steps at a time.

#include "frontend/driver/report/Json.h"
#include "frontend/driver/simulate/LineCache.h"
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
    // A log that is still being written is checked whenever it pauses.
    auto next = [&] { return reader.next([&] { return takeBatch(); }); };
    for (llvm::StringRef text = next(); !text.empty(); text = next()) {
      addToBatch(text);
      if (isBatchDue() && !takeBatch())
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
    /// The number of its line, and that line as the log has it.
    uint64_t line;
    std::string text;
  };

  void addToBatch(llvm::StringRef text) {
    // Each line has a byte at least. Making room once keeps the loop short.
    lines.resize_for_overwrite(lines.size() + text.size());
    batch.resize_for_overwrite(batch.size() + text.size());
    LineCache::LineId *nextLine = lines.end() - text.size();
    Letter *nextStep = batch.end() - text.size();
    for (const char *begin = text.begin(); begin != text.end();) {
      const char *end = static_cast<const char *>(std::memchr(begin, '\n', text.end() - begin)) + 1;
      LineCache::LineId id = cache.find({begin, size_t(end - begin)});
      *nextLine++ = id;
      if (Letter letter = cache[id].letter; letter != epsilon)
        *nextStep++ = letter;
      begin = end;
    }
    lines.truncate(nextLine - lines.begin());
    batch.truncate(nextStep - batch.begin());
  }

  bool isCacheFull() const {
    constexpr size_t usualBytes = size_t(4) << 20;
    constexpr size_t bytesPerStep = 64;
    return cache.footprint() > usualBytes + bytesPerStep * simulator.simulation->overhead();
  }

  bool isBatchDue() const {
    constexpr size_t usualBatch = size_t(1) << 18;
    // A line that is no event may be the one at fault, and then the rest need not be read.
    return lines.size() >= std::max(usualBatch, simulator.simulation->overhead()) ||
           isCacheFull() || (!batch.empty() && !simulate::Steps::isEvent(batch.back()));
  }

  Refusal refusalOf(size_t step) const {
    size_t index = 0;
    for (size_t stepsBefore = 0; stepsBefore <= step; ++index)
      stepsBefore += cache[lines[index]].letter != epsilon;
    return {batch[step], lineCount + index, cache[lines[index - 1]].text.str()};
  }

  /// Gives false once a step has been refused.
  bool takeBatch() {
    if (refusal)
      return false;
    bool mustForget = isCacheFull();
    size_t taken = simulator.simulation->take(batch);
    if (taken < batch.size())
      refusal = refusalOf(taken);
    stepCount += taken;
    lineCount += lines.size();
    batch.clear();
    lines.clear();
    if (mustForget)
      cache.clear();
    return !refusal;
  }

  /// The log is not kept, so the line becomes a source of its own.
  Loc locate(const Refusal &refused) {
    const SourceFile &file = session.compilation.sources.add(reader.name, refused.text);
    session.output.noteExcerpt(file, refused.line - 1);
    llvm::StringRef text = llvm::StringRef(file.text).rtrim();
    return file.loc(text.size() - text.ltrim().size(), text.size());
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
      Diagnostic diagnostic = simulator.explainRefusal(refusal->letter, locate(*refusal));
      if (llvm::StringRef(refusal->text).trim().contains('\r'))
        diagnostic.note({}, "a carriage return alone does not end a line of a log");
      if (diagnostic.code == Code::Unknown)
        session.noteUnknown();
      session.report(std::move(diagnostic));
    }
    if (simulator.options.format == Format::Json)
      reportProgress();
    else if (!refusal)
      printSummary();
    simulator.warnOfTrouble();
  }

  void reportProgress() {
    simulator.reportState();
    session.output.addMember("steps", std::to_string(stepCount));
    if (!refusal)
      return;
    llvm::json::Object refused{{"line", refusal->line},
                               {"step", unicode(simulator.steps.spell(refusal->letter))}};
    session.output.addMember("refused",
                             toJsonText([&](Json &json) { json.value(std::move(refused)); }));
  }

  Simulator &simulator;
  Session &session;
  LineReader reader;
  LineCache cache;
  /// The steps that have been read and not yet taken, and all the lines that they came in.
  llvm::SmallVector<Letter, 0> batch;
  llvm::SmallVector<LineCache::LineId, 0> lines;
  /// Of the batches that have been taken.
  uint64_t stepCount = 0;
  uint64_t lineCount = 0;
  std::optional<Refusal> refusal;
};

} // namespace

void replayLog(Simulator &simulator) { LogReplay(simulator).run(); }

} // namespace parley
