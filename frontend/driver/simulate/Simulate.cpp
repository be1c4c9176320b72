#include "frontend/driver/Commands.h"

#include "backend/checks/Decide.h"
#include "backend/graphs/Analyses.h"
#include "backend/graphs/Lints.h"
#include "backend/products/graph/Graphs.h"
#include "frontend/driver/simulate/Simulator.h"
#include "ir/support/Text.h"

#include "llvm/Support/raw_ostream.h"

namespace parley {
namespace {

/// Reports to the compilation if there is nothing fit to run.
std::optional<ObjectId> chooseRunnable(const Options &options, Compilation &compilation) {
  std::optional<ObjectId> chosen = compilation.object(options.object.value_or("main"));
  if (!chosen)
    return chosen;
  const Object &object = compilation.module[*chosen];
  if (options.replay && options.randomSteps)
    compilation.diagnostics.report(Code::Usage, {}, "--replay and --random exclude each other");
  if (options.files.front() == "-" && !options.randomSteps && options.replay.value_or("-") == "-")
    compilation.diagnostics.report(Code::Usage, {},
                                   "the model and its steps cannot both come from standard input");
  std::string subject = quote(object.name) + " is a " + spell(object.kind).str();
  if (object.kind == ObjectKind::Formula || object.kind == ObjectKind::Pattern)
    compilation.diagnostics.report(Code::TypeMismatch, object.loc,
                                   subject + "; only a graph, system or network can be simulated");
  else if (object.kind != ObjectKind::Graph && options.mode != Mode::Async)
    compilation.diagnostics.report(Code::Usage, {}, subject + "; this --mode is for graphs");
  return chosen;
}

/// Builds the object, and reports why it cannot run if it cannot.
bool prepareToRun(ObjectId id, const Query &query, Session &session) {
  const Object &object = query.module()[id];
  // Only the other modes need the choices of a graph, which an unbounded product lacks.
  if (products::isProduct(object) && session.options.mode == Mode::Async &&
      products::tryToBuild(id, query))
    return true;
  build(id, query);
  if (object.kind != ObjectKind::Graph)
    return true;
  std::vector<Diagnostic> hazards = lintGraph(id, Code::Unsafe, query);
  for (const Diagnostic &hazard : hazards)
    session.reportFailure(hazard);
  if (hazards.empty() && !livenessOf(id, query).canFinish(object.as<Graph>().start()))
    session.report({Code::Vacuous, object.loc,
                    quote(object.name) + " has no scenario, so nothing can happen in it"});
  return hazards.empty();
}

} // namespace

void walkRandomly(Simulator &simulator) {
  bool isJson = simulator.options.format == Format::Json;
  std::vector<Letter> run;
  for (uint64_t left = simulator.options.randomSteps.value_or(0);
       left > 0 && !llvm::outs().has_error(); --left) {
    std::optional<Letter> letter = simulator.takeRandomStep();
    if (!letter)
      break;
    if (isJson)
      run.push_back(*letter);
    else
      llvm::outs() << simulator.steps.spell(*letter) << "\n";
  }
  if (isJson) {
    simulator.reportState();
    simulator.reportSteps("run", run);
  }
  simulator.warnOfTrouble();
}

void runSimulate(Session &session) {
  const Options &options = session.options;
  std::optional<ObjectId> object;
  if (session.isSound())
    session.read([&](const Budget &) { object = chooseRunnable(options, session.compilation); });
  if (!session.reportInput() || !object)
    return;

  auto use = options.replay ? replayLog : options.randomSteps ? walkRandomly : converse;
  std::string failure = "cannot go on simulating " + quote(session.module()[*object].name);
  // With no title there is no progress line, which would run into the dialogue.
  session.perform("", failure, [&](const Query &query) {
    if (prepareToRun(*object, query, session)) {
      Simulator simulator(*object, query, session);
      use(simulator);
    }
  });
}

} // namespace parley
