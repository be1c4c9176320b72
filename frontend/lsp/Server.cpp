// The server's one thread: it serves the messages that have arrived, then brings the diagnostics up
// to date, then waits for the editor or for the checks in the background.

#include "frontend/lsp/Server.h"

#include "frontend/lsp/Capabilities.h"
#include "frontend/lsp/Checker.h"
#include "frontend/lsp/Connection.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/SaveAndRestore.h"

#include <poll.h>
#include <unistd.h>

namespace parley::lsp {
namespace {

using Feature = json::Value (*)(const Request &);

Feature featureFor(llvm::StringRef method) {
  return llvm::StringSwitch<Feature>(method)
      .Case("textDocument/definition", findDefinition)
      .Case("textDocument/references", findReferences)
      .Case("textDocument/documentHighlight", findHighlights)
      .Case("textDocument/documentSymbol", listSymbols)
      .Case("textDocument/prepareRename", prepareRename)
      .Case("textDocument/rename", rename)
      .Case("textDocument/hover", hover)
      .Case("textDocument/completion", complete)
      .Case("textDocument/codeAction", listFixes)
      .Case("textDocument/formatting", format)
      .Case("textDocument/semanticTokens/full", listTokens)
      .Default(nullptr);
}

const json::Array &arrayField(const json::Value &params, llvm::StringRef path) {
  const json::Value *value = findField(params, path);
  if (!value || !value->getAsArray())
    throw RequestError(ErrorCode::InvalidParams, "'" + path + "' is not an array");
  return *value->getAsArray();
}

void applyChange(const json::Value &change, std::string &text) {
  if (!findField(change, "range")) {
    text = field<std::string>(change, "text");
    return;
  }
  auto range = field<Range>(change, "range");
  size_t start = offsetAt(text, range.start);
  size_t end = offsetAt(text, range.end);
  if (end < start)
    throw RequestError(ErrorCode::InvalidParams, "the range of an edit ends before it starts");
  text.replace(start, end - start, field<std::string>(change, "text"));
}

class Server {
public:
  explicit Server(const Options &options)
      : checker(options, files, [this](const std::string &path, bool hasNewDiagnostics) {
          announce(path, hasNewDiagnostics);
        }) {
    files.definitions = options.definitions;
  }

  int run();

private:
  enum class Phase : uint8_t { Starting, Serving, ShutDown };
  /// A request for verdicts, from an editor that cannot be told to ask again.
  struct Waiting {
    json::Value id;
    std::string path;
    /// Of a request for hints. Without one it is for lenses.
    std::optional<Range> range;
  };

  bool wait();
  void serve(const Message &message);
  void answer(const Message &message);
  json::Value initialize(const json::Value &params);
  json::Value runFeature(Feature feature, const json::Value &params);
  void take(llvm::StringRef method, const json::Value &params);
  void edit(const json::Value &params);
  void noteChange(const std::string &path);
  std::string openPath(const json::Value &params) const;
  void announce(const std::string &path, bool hasNewDiagnostics);
  void answerWaiting();

  Connection connection;
  Files files;
  Checker checker;
  Abilities abilities;
  Phase phase = Phase::Starting;
  /// Of the file that was last asked about, until anything changes.
  std::unique_ptr<Index> index;
  std::vector<Waiting> waiting;
  bool hasNewVerdicts = false;
};

int Server::run() {
  for (bool isConnected = true; isConnected && !llvm::outs().has_error();) {
    while (std::optional<Message> message = connection.next()) {
      if (message->method == "exit")
        return phase == Phase::ShutDown ? 0 : 1;
      serve(*message);
    }
    // Edits that have piled up are all taken in before any is elaborated.
    isConnected = wait();
  }
  return phase == Phase::ShutDown ? 0 : 1;
}

/// Does other work until the editor has sent more. Returns false if it has gone, or after Ctrl-C.
bool Server::wait() {
  // Lets quick verdicts gather, so that the editor is not told of each by itself.
  constexpr int pauseInMilliseconds = 10;
  std::array<pollfd, 2> sources = {{{STDIN_FILENO, POLLIN}, {-1, POLLIN}}};
  for (int pause = 0; poll(sources.data(), 1, pause) <= 0;) {
    pause = 0;
    if (checker.elaborateNext())
      continue;
    checker.schedule();
    if (Watchdog::interrupted())
      return false;
    if (std::exchange(hasNewVerdicts, false) && abilities.refreshesVerdicts &&
        phase == Phase::Serving)
      connection.request(abilities.showsHints ? "workspace/inlayHint/refresh"
                                              : "workspace/codeLens/refresh",
                         json::Object());
    sources[1].fd = checker.descriptor();
    if (poll(sources.data(), sources.size(), -1) > 0 && sources[1].revents) {
      checker.receive();
      pause = pauseInMilliseconds;
    }
  }
  return connection.receive();
}

void Server::serve(const Message &message) {
  auto fail = [&](const RequestError &error) {
    constexpr int errorType = 1;
    if (message.id)
      connection.refuse(*message.id, error);
    else
      connection.notify(
          "window/logMessage",
          json::Object{{"type", errorType}, {"message", message.method + ": " + error.what()}});
  };
  try {
    if (message.id)
      answer(message);
    else if (phase == Phase::Serving)
      take(message.method, message.params);
  } catch (const RequestError &error) {
    fail(error);
  } catch (const Undecided &undecided) {
    fail({ErrorCode::RequestFailed, undecided.what()});
  } catch (const std::exception &fault) {
    fail({ErrorCode::InternalError, fault.what()});
  }
}

void Server::answer(const Message &message) {
  const auto &[id, method, params] = message;
  if (phase == Phase::Starting && method == "initialize")
    return connection.reply(*id, initialize(params));
  if (phase == Phase::Starting)
    throw RequestError(ErrorCode::ServerNotInitialized, "the first request must be 'initialize'");
  if (phase == Phase::ShutDown || method == "initialize")
    throw RequestError(ErrorCode::InvalidRequest, "it is too late for '" + method + "'");

  while (checker.elaborateNext())
    continue;
  if (Feature feature = featureFor(method)) {
    connection.reply(*id, runFeature(feature, params));
  } else if (method == "textDocument/inlayHint") {
    waiting.push_back({*id, openPath(params), field<Range>(params, "range")});
    answerWaiting();
  } else if (method == "textDocument/codeLens") {
    waiting.push_back({*id, openPath(params)});
    answerWaiting();
  } else if (method == "shutdown") {
    while (!files.buffers.empty())
      noteChange(files.buffers.extract(files.buffers.begin()).key());
    phase = Phase::ShutDown;
    connection.reply(*id, nullptr);
  } else {
    throw RequestError(ErrorCode::MethodNotFound, "there is no method '" + method + "'");
  }
}

json::Value Server::initialize(const json::Value &params) {
  abilities = abilitiesOf(params);
  files.folders = workspaceFoldersOf(params);
  phase = Phase::Serving;
  return describeServer(abilities);
}

json::Value Server::runFeature(Feature feature, const json::Value &params) {
  std::string path = openPath(params);
  Watchdog::Job reading = checker.beginReading();
  llvm::SaveAndRestore<const Budget *> limited(files.budget, &reading.budget);
  // An edit must fit the disk as it is now, and not every editor tells of changes there.
  if (!index || index->path != path || feature == Feature(rename))
    index = std::make_unique<Index>(files, path);
  if (!index->file() || (!index->isParley() && feature != hover))
    return nullptr;
  return feature({params, abilities, files, *index, checker[path].findings});
}

void Server::take(llvm::StringRef method, const json::Value &params) {
  if (method == "initialized" && abilities.watchesFiles) {
    connection.request("client/registerCapability", fileWatchRegistration());
  } else if (method == "textDocument/didOpen") {
    Buffer buffer = {field<std::string>(params, "textDocument.uri"),
                     field<std::string>(params, "textDocument.text"),
                     field<int64_t>(params, "textDocument.version")};
    std::string path = pathOfUri(buffer.uri);
    files.buffers[path] = std::move(buffer);
    noteChange(path);
  } else if (method == "textDocument/didChange") {
    edit(params);
  } else if (method == "textDocument/didClose") {
    auto closed = files.buffers.extract(openPath(params));
    noteChange(closed.key());
    connection.notify("textDocument/publishDiagnostics",
                      json::Object{{"uri", closed.mapped().uri}, {"diagnostics", json::Array()}});
  } else if (method == "workspace/didChangeWatchedFiles") {
    for (const json::Value &change : arrayField(params, "changes"))
      if (std::string path = pathOfUri(field<std::string>(change, "uri")); !files.find(path))
        noteChange(path);
  } else if (method == "$/cancelRequest") {
    const json::Value *id = findField(params, "id");
    if (id && std::erase_if(waiting, [&](const Waiting &request) { return request.id == *id; }))
      connection.refuse(*id, {ErrorCode::RequestCancelled, "the request was cancelled"});
  }
}

/// Makes all of the changes, or none.
void Server::edit(const json::Value &params) {
  std::string path = openPath(params);
  Buffer edited = files.buffers[path];
  edited.version = field<int64_t>(params, "textDocument.version");
  for (const json::Value &change : arrayField(params, "contentChanges"))
    applyChange(change, edited.text);
  files.buffers[path] = std::move(edited);
  noteChange(path);
}

void Server::noteChange(const std::string &path) {
  index.reset();
  checker.noteChange(path);
  std::erase_if(waiting, [&](const Waiting &request) {
    if (request.path == path)
      connection.refuse(request.id, {ErrorCode::ContentModified, "the file has changed"});
    return request.path == path;
  });
}

std::string Server::openPath(const json::Value &params) const {
  auto uri = field<std::string>(params, "textDocument.uri");
  // The file may have been moved or removed since, so its path is not worked out anew.
  for (const auto &[path, buffer] : files.buffers)
    if (buffer.uri == uri)
      return path;
  if (std::string path = pathOfUri(uri); files.find(path))
    return path;
  throw RequestError(ErrorCode::InvalidParams, "'" + uri + "' is not open");
}

void Server::announce(const std::string &path, bool hasNewDiagnostics) {
  if (hasNewDiagnostics) {
    const Buffer &buffer = *files.find(path);
    json::Array diagnostics(llvm::map_range(checker[path].findings.diagnostics, toDiagnostic));
    connection.notify("textDocument/publishDiagnostics",
                      json::Object{{"uri", buffer.uri},
                                   {"version", buffer.version},
                                   {"diagnostics", std::move(diagnostics)}});
  }
  hasNewVerdicts = true;
  answerWaiting();
}

void Server::answerWaiting() {
  std::erase_if(waiting, [&](const Waiting &request) {
    const Checker::Document &document = checker[request.path];
    if (document.stage != Checker::Document::Stage::Checked && !abilities.refreshesVerdicts)
      return false;
    connection.reply(request.id, request.range ? listHints(document.findings, *request.range)
                                               : listLenses(document.findings));
    return true;
  });
}

} // namespace
} // namespace parley::lsp

int parley::runLanguageServer(const Options &options) {
  int status = lsp::Server(options).run();
  lsp::Worker::waitForCancelled();
  return status;
}
