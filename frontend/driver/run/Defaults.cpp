#include "frontend/driver/run/Defaults.h"

#include "backend/checks/Decide.h"
#include "backend/graphs/Lints.h"
#include "backend/products/Lints.h"
#include "backend/products/Weave.h"
#include "ir/checks/Operation.h"
#include "ir/support/Text.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

/// Nobody asked for these checks, so they must not hold up a run. An assertion has no such limit.
constexpr double secondsForWarning = 5;
constexpr double secondsForError = 60;

/// A property that is checked by default.
struct Property {
  Code code;
  /// The check that asserts it.
  llvm::StringLiteral check;
  /// What is said of an object that has it.
  llvm::StringLiteral quality;
};

constexpr Property graphLints[] = {{Code::Unsafe, "safe", "is safe"},
                                   {Code::DeadNode, "can_finish", "has no dead node"},
                                   {Code::NonLocalChoice, "local_choice", "has only local choices"},
                                   {Code::Divergence, "forall_bounded", "has bounded channels"},
                                   {Code::NotCooperative, "cooperative", "is cooperative"},
                                   {Code::Race, "race_free", "is free of races"}};
constexpr Property separateChannels = {Code::SharedChannel, "safe", "has separate channels"};
constexpr Property someScenario = {Code::EmptyProduct, "can_finish", "has a scenario"};
constexpr Property someBound = {Code::NotCooperative, "exists_bounded", "has a bound"};
constexpr Property realizability = {Code::ImpliedScenario, "realizable", "is realizable"};
constexpr Property systemChecks[] = {{Code::Deadlock, "deadlock_free", "is free of deadlock"},
                                     {Code::Undelivered, "delivers", "delivers every message"}};

using ObjectSet = llvm::SetVector<ObjectId, std::vector<ObjectId>>;

void addObjects(const Application &application, ObjectSet &objects) {
  for (const Argument &argument : application.arguments)
    if (const auto *object = std::get_if<ObjectId>(&argument))
      objects.insert(*object);
}

Outcome decideByName(llvm::StringRef check, ObjectId object, const Query &query) {
  char letter = query.module()[object].kind == ObjectKind::Graph ? 'G' : 'S';
  for (const Operation &row : allOperations())
    if (row.name == check && row.parameter(0) == letter)
      return decide({&row, {object}}, query);
  throw InternalError("the table of checks has no row for " + quote(check));
}

class DefaultChecker {
public:
  DefaultChecker(llvm::ArrayRef<Assertion> assertions, Session &session) : session(session) {
    for (const Assertion &assertion : assertions)
      if (const auto *object = std::get_if<ObjectId>(&assertion.check.arguments.front()))
        asserted.emplace(*object, assertion.check.operation->name);
  }

  void checkGraph(ObjectId graph);
  void checkProduct(ObjectId product, bool isInner);
  /// Returns what was found, in words.
  std::string checkSystem(ObjectId system);
  std::string summarize(ObjectId object);

  DefaultFindings findings;

private:
  const Object &objectOf(ObjectId id) const { return session.module()[id]; }
  bool wants(const Property &property, ObjectId object) const;
  Outcome attempt(const Property &property, ObjectId object,
                  llvm::function_ref<Outcome(const Query &)> work);
  Verdict lint(const Property &property, ObjectId graph);
  void checkRealizable(ObjectId graph);
  void add(Diagnostic diagnostic, ObjectId object);

  Session &session;
  std::set<std::pair<ObjectId, llvm::StringRef>> asserted;
};

bool DefaultChecker::wants(const Property &property, ObjectId object) const {
  return !asserted.contains({object, property.check}) &&
         session.wants(property.code, objectOf(object).loc) && !Watchdog::interrupted();
}

void DefaultChecker::add(Diagnostic diagnostic, ObjectId object) {
  if (!diagnostic.loc)
    diagnostic.loc = objectOf(object).loc;
  diagnostic.context.push_back(objectOf(object).loc);
  findings.diagnostics.push_back(std::move(diagnostic));
}

Outcome DefaultChecker::attempt(const Property &property, ObjectId object,
                                llvm::function_ref<Outcome(const Query &)> work) {
  double seconds = session.options.timeout.value_or(secondsForError);
  if (isWarning(property.code))
    seconds = std::min(seconds, secondsForWarning);
  std::string claim = (property.check + "(" + objectOf(object).name + ")").str();
  Attempt done = session.attempt(claim, seconds, work);
  if (done.outcome.verdict != Verdict::Unknown)
    return std::move(done.outcome);

  Diagnostic doubt =
      doubtOf(done.outcome,
              "cannot tell whether " + quote(objectOf(object).name) + " " + property.quality, {});
  if (done.seconds >= seconds && seconds != session.options.timeout)
    doubt.note({}, "'assert " + claim + ";' would give it more time");
  add(std::move(doubt), object);
  // A warning that might have been given does not change the exit status; an error does.
  if (session.options.warnings.isError(property.code))
    session.noteUnknown();
  return std::move(done.outcome);
}

Verdict DefaultChecker::lint(const Property &property, ObjectId graph) {
  auto work = [&](const Query &query) {
    auto *find = products::isProduct(objectOf(graph)) ? products::lintProduct : lintGraph;
    for (Diagnostic &diagnostic : find(graph, property.code, query))
      add(std::move(diagnostic), graph);
    return Outcome::holds();
  };
  return attempt(property, graph, work).verdict;
}

void DefaultChecker::checkRealizable(ObjectId graph) {
  Outcome outcome = attempt(realizability, graph, [&](const Query &query) {
    bool isSafe = lintGraph(graph, Code::Unsafe, query).empty();
    return isSafe ? decideByName(realizability.check, graph, query) : Outcome::holds();
  });
  if (outcome.verdict == Verdict::Fails)
    add(failureOf(outcome, realizability.code, {}), graph);
}

void DefaultChecker::checkGraph(ObjectId graph) {
  for (const Property &property : graphLints) {
    if (!wants(property, graph) || lint(property, graph) != Verdict::Unknown)
      continue;
    // The checks share most of their work, so the rest would only run into the same limit.
    findings.diagnostics.back().note({}, "later default checks of it were skipped");
    auto couldFail = [&](const Property &later) {
      return wants(later, graph) && session.options.warnings.isError(later.code);
    };
    if (std::any_of(&property, std::end(graphLints), couldFail) || couldFail(realizability))
      session.noteUnknown();
    return;
  }
  if (wants(realizability, graph))
    checkRealizable(graph);
}

void DefaultChecker::checkProduct(ObjectId product, bool isInner) {
  // No assertion is about just these two, so none replaces them.
  for (const Property &property : {separateChannels, someScenario})
    if (session.wants(property.code, objectOf(product).loc) &&
        lint(property, product) == Verdict::Unknown)
      return;
  // A further view may well bound an inner product.
  if (!isInner && wants(someBound, product) && !asserted.contains({product, "cooperative"}))
    lint(someBound, product);
}

std::string DefaultChecker::checkSystem(ObjectId system) {
  std::vector<std::string> verdicts;
  for (const Property &property : systemChecks) {
    if (!wants(property, system))
      continue;
    Outcome outcome = attempt(property, system, [&](const Query &query) {
      return decideByName(property.check, system, query);
    });
    verdicts.push_back((property.check + " " + spell(outcome.verdict)).str());
    if (outcome.verdict == Verdict::Fails) {
      Diagnostic failure = failureOf(outcome, outcome.code.value_or(property.code), {});
      // The notes point at the statements to blame, where `@allow` may stand.
      for (const Note &note : failure.notes)
        failure.context.push_back(note.loc);
      add(std::move(failure), system);
    }
    for (Diagnostic &noticed : outcome.diagnostics)
      add(std::move(noticed), system);
  }
  return llvm::join(verdicts, ", ");
}

std::string DefaultChecker::summarize(ObjectId id) {
  const Object &object = objectOf(id);
  if (object.kind == ObjectKind::System)
    return checkSystem(id);
  if (object.kind != ObjectKind::Graph)
    return "";
  std::string summary;
  double seconds = std::min(session.options.timeout.value_or(secondsForWarning), secondsForWarning);
  Attempt done = session.attempt(object.name, seconds, [&](const Query &query) {
    summary = products::isProduct(object) ? products::summarizeProduct(id, query)
                                          : summarizeGraph(id, query);
    return Outcome::holds();
  });
  if (done.outcome.code == Code::Internal)
    add(doubtOf(done.outcome, "cannot describe " + quote(object.name), {}), id);
  return summary;
}

/// The roots and the products of the file, what the assertions name, and what all those are made
/// of.
ObjectSet objectsInUse(llvm::ArrayRef<Assertion> assertions, Session &session) {
  const Module &module = session.module();
  ObjectSet used;
  if (session.options.assertions.empty()) {
    used.insert(module.roots.begin(), module.roots.end());
    for (size_t index = 0; index < module.size(); ++index)
      if (products::isProduct(module[ObjectId(index)]))
        used.insert(ObjectId(index));
  }
  for (const Assertion &assertion : assertions)
    addObjects(assertion.check, used);
  for (size_t next = 0; next < used.size(); ++next)
    if (const std::optional<Application> &derivation = module[used[next]].derivation)
      addObjects(*derivation, used);
  return used;
}

/// Returns those that are no view of another.
std::vector<ObjectId> checkProducts(ObjectSet objects, const Module &module,
                                    DefaultChecker &checker) {
  objects.remove_if([&](ObjectId object) { return !products::isProduct(module[object]); });
  ObjectSet views;
  for (ObjectId product : objects)
    addObjects(*module[product].derivation, views);
  for (ObjectId product : objects)
    checker.checkProduct(product, views.contains(product));
  objects.set_subtract(views);
  return objects.takeVector();
}

} // namespace

std::vector<ObjectId> judgedObjects(llvm::ArrayRef<Assertion> assertions, Session &session) {
  ObjectSet judged = objectsInUse(assertions, session);
  judged.remove_if([&](ObjectId id) { return session.module()[id].derivation.has_value(); });
  return judged.takeVector();
}

DefaultFindings runDefaultChecks(llvm::ArrayRef<Assertion> assertions, Session &session) {
  const Module &module = session.module();
  DefaultChecker checker(assertions, session);
  for (ObjectId object : judgedObjects(assertions, session))
    if (module[object].kind == ObjectKind::Graph)
      checker.checkGraph(object);
  std::vector<ObjectId> wholes = checkProducts(objectsInUse(assertions, session), module, checker);

  if (assertions.empty())
    for (ObjectId object : llvm::concat<const ObjectId>(module.roots, wholes))
      checker.findings.descriptions.push_back({&module[object], checker.summarize(object)});
  if (Watchdog::interrupted())
    session.noteUnknown();
  return std::move(checker.findings);
}

} // namespace parley
