// Documents and the charts in them: what each reference names, and which chart is the main one.

#include "frontend/import/z120/Bodies.h"
#include "frontend/import/z120/Z120.h"
#include "ir/support/Text.h"

namespace parley::z120 {
namespace {

using Kind = Statement::Kind;
using UnitId = Id<struct UnitTag>;

/// A chart, a document, or the whole file.
struct Unit {
  const Statement *head;
  UnitId document;
  std::vector<UnitId> members;
  llvm::ArrayRef<Statement> body;
  FragmentId fragment;
  bool isHighLevel = false;
  bool isReferenced = false;
};

class DocumentReader {
public:
  explicit DocumentReader(File &file) : file(file), importer(file.importer) {}

  /// The fragment of the whole file. It is of no use if the import has failed.
  FragmentId read(llvm::ArrayRef<Statement> statements);

private:
  UnitId addUnit(const Statement &head, UnitId document);
  void findUnits(llvm::ArrayRef<Statement> statements);
  size_t addChart(llvm::ArrayRef<Statement> statements, UnitId document);
  void readChart(const Unit &chart);
  void resolveReferences(FragmentId expression, UnitId document);
  UnitId findChart(const Fragment &reference, UnitId document);
  void compose(Unit &document);
  UnitId chooseMain(llvm::ArrayRef<UnitId> candidates);

  File &file;
  Importer &importer;
  Statement fileHead;
  Store<UnitId, Unit> units;
  /// Charts by document and name, and again by name alone, under no document.
  llvm::DenseMap<std::pair<UnitId, llvm::StringRef>, llvm::SmallVector<UnitId, 1>> charts;
  std::vector<llvm::StringRef> chartNames;
};

UnitId DocumentReader::addUnit(const Statement &head, UnitId document) {
  Loc loc = head.name.empty() ? head.loc : importer.locate(head.name);
  FragmentId fragment =
      file.diagram.add({.kind = Fragment::Kind::Chart, .loc = loc, .name = head.name});
  UnitId id = units.add({.head = &head, .document = document, .fragment = fragment});
  if (document)
    units[document].members.push_back(id);
  return id;
}

void DocumentReader::findUnits(llvm::ArrayRef<Statement> statements) {
  fileHead.loc = importer.source.loc(0, 0);
  UnitId document = addUnit(fileHead, {});
  for (size_t index = 0; index < statements.size(); ++index) {
    const Statement &statement = statements[index];
    if (statement.kind == Kind::Chart)
      index += addChart(statements.drop_front(index), document);
    else if (statement.kind == Kind::Document)
      document = addUnit(statement, document);
    else if (statement.kind == Kind::EndDocument && units[document].document)
      document = units[document].document;
    else if (statement.kind == Kind::EndDocument)
      reject(file, Code::Syntax, statement.loc, "there is no open 'mscdocument' here");
    // A document may list its charts as references.
    else if (statement.kind != Kind::Skipped && statement.kind != Kind::Reference)
      reject(file, Code::Misplaced, statement.loc, "this must stand between 'msc' and 'endmsc'");
  }
  if (units.size() == 1)
    reject(file, Code::Syntax, fileHead.loc, "expected 'msc' or 'mscdocument'");
}

/// Takes the chart that `statements` begin with, and returns the index of its `endmsc`.
size_t DocumentReader::addChart(llvm::ArrayRef<Statement> statements, UnitId document) {
  const Statement &head = statements.front();
  llvm::ArrayRef<Statement> body = statements.drop_front().take_until([](const Statement &next) {
    return llvm::is_contained({Kind::Chart, Kind::EndChart, Kind::Document, Kind::EndDocument},
                              next.kind);
  });
  if (body.end() == statements.end() || body.end()->kind != Kind::EndChart)
    rejectUnclosed(file, head);

  UnitId id = addUnit(head, document);
  units[id].body = body;
  units[id].isHighLevel = isHighLevel(body);
  if (!units[id].isHighLevel)
    for (llvm::StringRef instance : instancesOf(body))
      file.lifelines.insert(instance);
  charts[{document, head.name}].push_back(id);
  charts[{UnitId(), head.name}].push_back(id);
  chartNames.push_back(head.name);
  return body.size() + 1;
}

void DocumentReader::readChart(const Unit &chart) {
  Loc loc = file.diagram[chart.fragment].loc;
  try {
    for (const Statement &statement : chart.body)
      if (statement.expression)
        resolveReferences(statement.expression, chart.document);
    FragmentId body = chart.isHighLevel ? readHighLevelChart(file, chart.body, loc)
                                        : readBasicChart(file, chart.body, loc);
    file.diagram[chart.fragment].parts = {body};
  } catch (const BrokenChart &) {
    // The other charts may have errors of their own to report.
    return;
  }
}

void DocumentReader::resolveReferences(FragmentId expression, UnitId document) {
  llvm::SmallVector<FragmentId> pending = {expression};
  while (!pending.empty()) {
    Fragment &fragment = file.diagram[pending.pop_back_val()];
    llvm::append_range(pending, llvm::reverse(fragment.parts));
    if (fragment.kind != Fragment::Kind::Reference)
      continue;
    if (fragment.name.equals_insensitive("empty") && !charts.contains({UnitId(), fragment.name}))
      continue;
    Unit &chart = units[findChart(fragment, document)];
    chart.isReferenced = true;
    fragment.parts = {chart.fragment};
  }
}

UnitId DocumentReader::findChart(const Fragment &reference, UnitId document) {
  auto found = charts.find({document, reference.name});
  if (found == charts.end())
    found = charts.find({UnitId(), reference.name});
  // A suggestion costs a look at every name, so only the first error gets one.
  if (found == charts.end())
    reject(file, Code::UnknownName, reference.loc,
           "there is no chart " + quote(reference.name) + " in this file" +
               (importer.failed() ? "" : didYouMean(reference.name, chartNames)));
  if (found->second.size() > 1)
    reject(file, Code::Redefinition, reference.loc,
           "there is more than one chart called " + quote(reference.name));
  return found->second.front();
}

UnitId DocumentReader::chooseMain(llvm::ArrayRef<UnitId> candidates) {
  const UnitId *highLevel =
      llvm::find_if(candidates, [&](UnitId id) { return units[id].isHighLevel; });
  UnitId main = highLevel == candidates.end() ? candidates.front() : *highLevel;
  for (UnitId other : candidates)
    if (other != main)
      importer.approximate(file.diagram[units[other].fragment].loc,
                           "a chart that the main chart does not refer to is skipped");
  return main;
}

/// A document is the members that nothing references, joined by its operator. Without an operator
/// it is the main one among them.
void DocumentReader::compose(Unit &document) {
  std::vector<UnitId> members = document.members;
  llvm::erase_if(members, [&](UnitId id) { return units[id].isReferenced; });
  if (members.empty()) {
    document.isReferenced = !document.members.empty();
    return;
  }

  std::optional<Fragment::Kind> composition = document.head->composition;
  if (!composition) {
    const Unit &main = units[chooseMain(members)];
    document.fragment = main.fragment;
    document.isHighLevel = main.isHighLevel;
    return;
  }

  Fragment composite = {.kind = *composition, .loc = file.diagram[document.fragment].loc};
  for (UnitId member : members)
    composite.parts.push_back(units[member].fragment);
  FragmentId id = file.diagram.add(std::move(composite));
  document.isHighLevel = true;
  // An exception cuts short the document around it, so it must not be a chart of its own.
  if (composition == Fragment::Kind::Break && units[document.document].head->composition)
    document.fragment = id;
  else
    file.diagram[document.fragment].parts = {id};
}

FragmentId DocumentReader::read(llvm::ArrayRef<Statement> statements) {
  try {
    findUnits(statements);
  } catch (const BrokenChart &) {
    return {};
  }
  for (const Unit &unit : units)
    if (unit.head->kind == Kind::Chart)
      readChart(unit);
  if (importer.failed())
    return {};
  for (Unit &unit : llvm::reverse(units))
    if (unit.head->kind != Kind::Chart)
      compose(unit);
  return units.begin()->fragment;
}

} // namespace

std::optional<Object> read(Importer &importer) {
  File file = {.importer = importer};
  FragmentId root;
  if (std::vector<Statement> statements = parse(importer, file.diagram); !importer.failed())
    root = DocumentReader(file).read(statements);
  if (importer.failed())
    return std::nullopt;
  std::optional<Graph> graph = buildGraph(file.diagram, root, importer);
  if (!graph)
    return std::nullopt;
  const Fragment &main = file.diagram[root];
  return Object{ObjectKind::Graph, toName(unquote(main.name)), main.loc,
                makeBody(std::move(*graph))};
}

} // namespace parley::z120
