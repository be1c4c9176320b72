#include "frontend/driver/Commands.h"

#include "backend/checks/Decide.h"
#include "backend/emit/Promela.h"
#include "backend/events/Emit.h"
#include "backend/graphs/Lints.h"
#include "backend/products/Weave.h"
#include "backend/readable/Show.h"
#include "frontend/driver/run/Defaults.h"
#include "ir/print/Print.h"
#include "ir/support/Draft.h"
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

/// Builds the objects, and runs the passes that were asked for and those that printing needs.
void prepareToPrint(llvm::ArrayRef<ObjectId> objects, const Query &query, Session &session) {
  const Options &options = session.options;
  std::vector<ObjectId> judged = objects;
  if (isOfWholeFile(options)) {
    judged = judgedObjects(query.module().assertions, session);
  } else if (options.command != Command::Show ||
             !products::isProduct(query.module()[objects.front()])) {
    // A product can often be shown without its graph.
    build(objects.front(), query);
  }
  for (const GraphPass *pass : options.passes)
    runPass(pass->run, judged, query, session);
  if (options.emit == Emit::Ir) {
    runPass(makePrintable, objects, query, session);
    runPass(makePrintable, judged, query, session);
  } else {
    // Only a safe graph has a trace or an event structure.
    runPass(checkSafety, objects, query, session);
  }
}

void translate(llvm::ArrayRef<ObjectId> objects, const Options &options, const Query &query,
               llvm::raw_ostream &out) {
  switch (options.emit) {
  case Emit::Ir:
    if (options.command == Command::Show)
      return readable::show(objects.front(), query, out);
    if (isOfWholeFile(options))
      return printModule(query.module(), objects, query.module().assertions, out);
    return printModule(query.module(), objects, {}, out);
  case Emit::Trace:
    return emitTrace(objects.front(), query, out);
  case Emit::Promela:
    return emitPromela(objects.front(), query, out);
  case Emit::Events:
    return events::emitEvents(objects.front(), query, out);
  case Emit::Grammar:
    return events::emitGrammar(objects.front(), query, out);
  }
}

} // namespace

void runCompile(Session &session) {
  const Options &options = session.options;
  std::vector<ObjectId> objects;
  if (session.isSound())
    session.read([&](const Budget &) { objects = chooseObjects(options, session.compilation); });
  if (!session.reportInput())
    return;

  std::string subject =
      isOfWholeFile(options) ? options.files.front() : session.module()[objects.front()].name;
  std::string text;
  session.perform(subject, "cannot print " + quote(subject), [&](const Query &query) {
    prepareToPrint(objects, query, session);
    if (session.output.exitStatus() != ExitStatus::Success)
      return;
    Draft draft(query.budget);
    translate(objects, options, query, draft);
    text = draft.take();
  });
  llvm::outs() << text;
}

} // namespace parley
