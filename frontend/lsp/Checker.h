// Keeps the findings on every open file up to date. A file is read and elaborated at once; the rest
// of `parley check` then runs on it in the background, one file at a time, the latest edited first.

#pragma once

#include "frontend/driver/run/Session.h"
#include "frontend/lsp/Findings.h"
#include "frontend/lsp/Worker.h"

namespace parley::lsp {

class Checker {
public:
  struct Document {
    enum class Stage : uint8_t { Stale, Elaborated, Checked };
    Stage stage = Stage::Stale;
    Findings findings;
  };
  /// Told whenever a file's findings or stage have changed, and whether its diagnostics have.
  using Listener = std::function<void(const std::string &path, bool hasNewDiagnostics)>;

  Checker(const Options &given, const Files &files, Listener listener);

  /// The file has been opened, edited or closed, or has changed on the disk.
  void noteChange(const std::string &path);
  const Document &operator[](const std::string &path) const { return documents.at(path); }

  /// Elaborates the stale file that was edited last. Returns false if there is none.
  bool elaborateNext();
  /// The limits on whatever else the server reads, to answer a request.
  Watchdog::Job beginReading() { return watchdog.beginReading(options.timeout); }
  /// Puts the worker on the file that needs it most.
  void schedule();
  /// What to poll before `receive`. Negative if nothing is being checked.
  int descriptor() const { return worker ? worker->descriptor() : -1; }
  void receive();

private:
  struct Job {
    Job(const Options &options, const Files &files, Watchdog &watchdog, const Session *earlier)
        : collector(files), session(options, collector, watchdog, earlier) {}

    Collector collector;
    Session session;
  };
  struct Entry : Document {
    std::string path;
    /// Counts up with each edit of any file.
    uint64_t editedAt = 0;
    /// The files that were read, and whether there is one that could not be.
    std::set<std::string> inputs;
    bool lacksInput = false;
    /// While it is elaborated: its models, of which Markdown may have several, and what was found
    /// before their checks.
    std::vector<std::unique_ptr<Job>> jobs;
    Findings earlyFindings;
  };

  Entry *latest(Document::Stage stage);
  void elaborate(Entry &entry);
  Job &load(Entry &entry, const std::string &model);
  void finish(Entry &entry);
  void giveUp(Entry &entry, const llvm::Twine &reason, Code code = Code::Internal);

  Options options;
  const Files &files;
  Listener listener;
  Watchdog watchdog;
  std::map<std::string, Entry> documents;
  uint64_t editCount = 0;
  std::optional<Worker> worker;
  /// What the worker is checking.
  Entry *current = nullptr;
};

} // namespace parley::lsp
