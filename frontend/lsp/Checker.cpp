#include "frontend/lsp/Checker.h"

#include "frontend/driver/Commands.h"
#include "frontend/driver/run/Memory.h"
#include "frontend/elaborate/Loader.h"
#include "frontend/lsp/Limits.h"

namespace parley::lsp {
namespace {

using Stage = Checker::Document::Stage;

Options optionsForChecks(Options options) {
  options.command = Command::Check;
  options.timeout = options.timeout.value_or(limits::backgroundSeconds);
  if (!options.maxMemory)
    options.maxMemory = std::min(defaultMemoryLimit() / 2, limits::backgroundMemory);
  return options;
}

} // namespace

Checker::Checker(const Options &given, const Files &files, Listener listener)
    : options(optionsForChecks(given)), files(files), listener(std::move(listener)),
      watchdog(*options.maxMemory) {}

void Checker::noteChange(const std::string &path) {
  for (auto &[name, entry] : documents) {
    if (name != path && !entry.lacksInput && !entry.inputs.contains(path))
      continue;
    if (&entry == current) {
      worker.reset();
      current = nullptr;
    }
    entry.stage = Stage::Stale;
  }
  if (!files.find(path)) {
    documents.erase(path);
    return;
  }
  documents[path].path = path;
  documents[path].editedAt = ++editCount;
}

Checker::Entry *Checker::latest(Stage stage) {
  Entry *found = nullptr;
  for (auto &[path, entry] : documents)
    if (entry.stage == stage && (!found || entry.editedAt > found->editedAt))
      found = &entry;
  return found;
}

bool Checker::elaborateNext() {
  Entry *entry = latest(Stage::Stale);
  if (!entry)
    return false;
  // To free the old syntax tree can wait until the editor has its answer.
  std::vector<std::unique_ptr<Job>> outdated = std::exchange(entry->jobs, {});
  entry->findings = {};
  entry->inputs.clear();
  entry->lacksInput = false;
  try {
    elaborate(*entry);
  } catch (const Undecided &undecided) {
    // Any file may be among the inputs that were not reached.
    entry->lacksInput = true;
    giveUp(*entry, llvm::Twine("cannot finish reading this file: ") + undecided.what(),
           Code::Unknown);
    releaseFreedMemory();
  } catch (const std::exception &fault) {
    giveUp(*entry, fault.what());
  }
  return true;
}

Checker::Job &Checker::load(Entry &entry, const std::string &model) {
  const Session *first = entry.jobs.empty() ? nullptr : &entry.jobs.front()->session;
  Job &job = *entry.jobs.emplace_back(std::make_unique<Job>(options, files, watchdog, first));
  Compilation &compilation = job.session.compilation;
  // The models of one file share their sources.
  size_t knownSources = compilation.sources.files().size();
  files.lendTo(compilation);
  job.session.read([&](const Budget &) { compilation.loadFile(model); });
  entry.lacksInput |= compilation.loader().isIncomplete;
  for (const SourceFile &source : llvm::drop_begin(compilation.sources.files(), knownSources))
    entry.inputs.insert(canonicalPath(source.name));
  job.collector.begin(compilation);
  job.session.reportInput();
  entry.findings.add(job.collector.take());
  return job;
}

void Checker::elaborate(Entry &entry) {
  for (const std::string &model : load(entry, entry.path).session.compilation.otherModels())
    load(entry, model);
  entry.earlyFindings = entry.findings;
  entry.stage = Stage::Elaborated;
  listener(entry.path, /*hasNewDiagnostics=*/true);
  if (llvm::none_of(entry.jobs, [](const auto &job) { return job->session.isSound(); }))
    finish(entry);
}

void Checker::schedule() {
  watchdog.rest();
  Entry *next = latest(Stage::Elaborated);
  if (!next || next == current)
    return;
  worker.reset();
  if (Entry *interrupted = std::exchange(current, nullptr)) {
    interrupted->findings = interrupted->earlyFindings;
    listener(interrupted->path, /*hasNewDiagnostics=*/true);
  }
  try {
    worker.emplace([next](llvm::raw_ostream &out) {
      for (const std::unique_ptr<Job> &job : next->jobs) {
        job->collector.onFinding = [&] {
          out << llvm::formatv("{0}\n", toJSON(job->collector.take())).str();
        };
        runCheck(job->session);
      }
    });
    current = next;
  } catch (const std::system_error &error) {
    giveUp(*next, llvm::Twine("cannot start the checks: ") + error.what());
  }
}

void Checker::receive() {
  Entry &entry = *current;
  size_t known = entry.findings.diagnostics.size();
  std::vector<std::string> lines = worker->receive();
  for (const std::string &line : lines)
    if (std::optional<Findings> more = llvm::expectedToOptional(json::parse<Findings>(line)))
      entry.findings.add(std::move(*more));
  if (!lines.empty())
    listener(entry.path, entry.findings.diagnostics.size() > known);

  Worker::State state = worker->state();
  if (state == Worker::State::Running)
    return;
  worker.reset();
  current = nullptr;
  if (state == Worker::State::Finished)
    finish(entry);
  else
    giveUp(entry, "the checks stopped before they were done; 'parley check' may say why");
}

void Checker::finish(Entry &entry) {
  entry.stage = Stage::Checked;
  listener(entry.path, /*hasNewDiagnostics=*/false);
  entry.jobs.clear();
  entry.earlyFindings = {};
}

void Checker::giveUp(Entry &entry, const llvm::Twine &reason, Code code) {
  for (Judgement &verdict : entry.findings.verdicts)
    if (std::exchange(verdict.isPending, false))
      verdict.label = spell(Verdict::Unknown);
  entry.findings.diagnostics.push_back({.code = infoOf(code).name.str(),
                                        .message = reason.str(),
                                        .isError = code == Code::Internal});
  listener(entry.path, /*hasNewDiagnostics=*/true);
  finish(entry);
}

} // namespace parley::lsp
