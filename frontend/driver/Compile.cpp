#include "frontend/driver/Commands.h"

#include "backend/checks/Decide.h"
#include "backend/emit/Promela.h"
#include "backend/events/Emit.h"
#include "backend/graphs/Lints.h"
#include "backend/products/Weave.h"
#include "backend/readable/Show.h"
#include "frontend/driver/run/Defaults.h"
#include "ir/print/Print.h"
#include "ir/support/Text.h"

namespace parley {
namespace {

bool isOfWholeFile(const Options &options) { return !options.object && options.emit == Emit::Ir; }

/// The kind of object that a form other than the IR is made from.
ObjectKind kindFor(Emit emit) {
  return emit == Emit::Promela ? ObjectKind::System : ObjectKind::Graph;
}

/// Without a name, a translation is of the first object of the right kind.
std::optional<ObjectId> firstObjectOf(ObjectKind kind, Compilation &compilation) {
  auto fits = [&](ObjectId object) { return compilation.module[object].kind == kind; };
  if (std::optional<ObjectId> main = compilation.mainObject(); main && fits(*main))
    return main;
  for (ObjectId object : compilation.declaredObjects())
    if (fits(object))
      return object;
  compilation.diagnostics.report(Code::Usage, {},
                                 "the file has no " + spell(kind) +
                                     " without parameters; name the object to translate");
  return std::nullopt;
}

/// Reports to the compilation if there is nothing fit to print.
std::vector<ObjectId> chooseObjects(const Options &options, Compilation &compilation) {
  if (isOfWholeFile(options))
    return compilation.declaredObjects();
  ObjectKind wanted = kindFor(options.emit);
  std::optional<ObjectId> chosen =
      options.object ? compilation.object(*options.object) : firstObjectOf(wanted, compilation);
  if (!chosen)
    return {};
  const Object &object = compilation.module[*chosen];
  if (options.emit != Emit::Ir && object.kind != wanted)
    compilation.diagnostics.report(Code::TypeMismatch, object.loc,
                                   quote(object.name) + " is a " + spell(object.kind) +
                                       ", but this form of --emit needs a " + spell(wanted));
  return {*chosen};
}

/// Runs `pass` on the graphs among `objects`, and reports what it finds.
void runPass(decltype(GraphPass::run) pass, llvm::ArrayRef<ObjectId> objects, const Query &query,
             Session &session) {
  std::vector<Diagnostic> found;
  for (ObjectId id : objects) {
    const Object &object = query.module()[id];
    if (!std::holds_alternative<std::shared_ptr<const Graph>>(object.body))
      continue;
    for (Diagnostic &diagnostic : pass(id, query)) {
      diagnostic.context.push_back(object.loc);
      found.push_back(std::move(diagnostic));
    }
  }
  session.reportInOrder(std::move(found));
}

std::vector<Diagnostic> checkSafety(ObjectId graph, const Query &query) {
  return lintGraph(graph, Code::Unsafe, query);
}

/// Gives nothing if a pass finds an error.
std::string translate(llvm::ArrayRef<ObjectId> objects, const Query &query, Session &session) {
  const Options &options = session.options;
  std::vector<Assertion> assertions;
  std::vector<ObjectId> judged = objects;
  if (isOfWholeFile(options)) {
    assertions = query.module().assertions;
    judged = judgedObjects(assertions, session);
  } else if (options.command != Command::Show ||
             !products::isProduct(query.module()[objects.front()])) {
    // A product can often be shown without its graph.
    build(objects.front(), query);
  }
  for (const GraphPass *pass : options.passes)
    runPass(pass->run, judged, query, session);
  // Only a safe graph has a trace or an event structure.
  if (options.emit != Emit::Ir)
    runPass(checkSafety, objects, query, session);
  if (options.emit == Emit::Ir) {
    runPass(makePrintable, objects, query, session);
    runPass(makePrintable, judged, query, session);
  }
  if (session.output.exitStatus() != ExitStatus::Success)
    return "";

  std::string text;
  llvm::raw_string_ostream out(text);
  switch (options.emit) {
  case Emit::Ir:
    if (options.command == Command::Show)
      readable::show(objects.front(), query, out);
    else
      printModule(query.module(), objects, assertions, out);
    break;
  case Emit::Trace:
    emitTrace(objects.front(), query, out);
    break;
  case Emit::Promela:
    emitPromela(objects.front(), query, out);
    break;
  case Emit::Events:
    events::emitEvents(objects.front(), query, out);
    break;
  case Emit::Grammar:
    events::emitGrammar(objects.front(), query, out);
    break;
  }
  return text;
}

} // namespace

void runCompile(Session &session) {
  const Options &options = session.options;
  Compilation &compilation = session.compilation;
  std::vector<ObjectId> objects;
  if (compilation.diagnostics.errorCount() == 0)
    objects = chooseObjects(options, compilation);
  session.reportInOrder(session.takeInputDiagnostics());
  if (compilation.diagnostics.errorCount() > 0)
    return;

  std::string subject =
      isOfWholeFile(options) ? options.files.front() : session.module()[objects.front()].name;
  // The text is held back until it is whole, so that a failure leaves no half of it behind.
  std::string text;
  Attempt attempt = session.attempt(subject, options.timeout, [&](const Query &query) {
    text = translate(objects, query, session);
    return Outcome::holds();
  });
  llvm::outs() << text;
  session.reportIfUnknown(attempt.outcome, "cannot print " + quote(subject));
}

} // namespace parley
