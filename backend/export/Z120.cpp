// Writes ITU-T Z.120: a basic chart for each node with events, and a high-level chart to join them.

#include "backend/export/Census.h"
#include "backend/export/Exporter.h"
#include "ir/support/Draft.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/raw_ostream.h"

#include <map>

namespace parley::exporting {
namespace {

std::string replaceAll(llvm::StringRef text, llvm::StringRef from, llvm::StringRef to) {
  llvm::SmallVector<llvm::StringRef> pieces;
  text.split(pieces, from);
  return llvm::join(pieces, to);
}

std::string quoteZ120(llvm::StringRef text) { return "'" + replaceAll(text, "'", "''") + "'"; }

bool isZ120Letter(char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; }

bool isZ120Keyword(llvm::StringRef name) {
  static constexpr llvm::StringLiteral keywords =
      "action after all alt before begin bottom call comment concurrent condition connect create "
      "data decomposed empty end endconcurrent endexpr endinstance endmethod endmsc endmscdocument "
      "endsuspension env exc expr external final found from gate in inf initial inline inst "
      "instance label language loop lost method msc mscdocument msg opt out par parenthesis "
      "receive reference replyin replyout reset seq set shared starttimer stop stoptimer subst "
      "suspension text time timeout timer to top using utilities variables via wildcards";
  return llvm::is_contained(llvm::split(keywords, ' '), name.lower());
}

bool isIdentifier(llvm::StringRef name) {
  return !name.empty() && llvm::all_of(name, isZ120Letter) && !isZ120Keyword(name);
}

/// A name that fits the standard, and looks as much like this one as it can.
std::string toIdentifier(llvm::StringRef name) {
  std::string spaced = name.str();
  std::ranges::replace_if(spaced, std::not_fn(isZ120Letter), ' ');
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(spaced, words);
  std::string joined = words.empty() ? "name" : llvm::join(words, "_");
  return isZ120Keyword(joined) ? joined + "_" : joined;
}

/// Gives each process and message an identifier, and writes the notes from which the importer gets
/// back the names that had to change.
class Identifiers {
public:
  explicit Identifiers(const Exporter &exporter);

  const std::string &of(llvm::StringRef name) const { return identifiers.at(name); }
  std::string notes;

private:
  void invent(llvm::StringRef name);

  llvm::StringMap<std::string> identifiers;
  /// How often each identifier was wanted.
  llvm::StringMap<unsigned> uses;
};

Identifiers::Identifiers(const Exporter &exporter) {
  llvm::SetVector<llvm::StringRef> names;
  for (ProcessId process : exporter.processes)
    names.insert(exporter.nameOf(process));
  for (const Node &node : exporter.graph.nodes)
    for (const Occurrence &occurrence : node.occurrences)
      if (const Event &event = exporter.vocabulary.events[occurrence.event]; !event.isAction())
        names.insert(exporter.nameOf(event.label));
  for (llvm::StringRef name : llvm::make_filter_range(names, isIdentifier)) {
    identifiers[name] = name;
    uses[name] = 1;
  }
  for (llvm::StringRef name : names)
    if (!identifiers.contains(name))
      invent(name);
}

void Identifiers::invent(llvm::StringRef name) {
  std::string stem = toIdentifier(name);
  std::string identifier = stem;
  while (!uses.try_emplace(identifier, 1).second)
    identifier = stem + "_" + llvm::utostr(++uses[stem]);
  identifiers[name] = identifier;

  std::string meaning;
  llvm::raw_string_ostream(meaning) << llvm::json::Value(name);
  // JSON may escape a slash, which keeps the text from closing the note.
  notes += "/* parley: " + identifier + " means " + replaceAll(meaning, "*/", "*\\/") + " */\n";
}

class Z120Writer {
public:
  explicit Z120Writer(const Exporter &exporter);

  std::string write();

private:
  const Node *findSoleNode() const;
  const std::string &instance(ProcessId process) const {
    return identifiers.of(exporter.nameOf(process));
  }
  std::string chartName(NodeId node) const;
  std::string connections(NodeId node) const;
  void writeFlow(BranchId branch, unsigned depth);
  void writeChart(const Node &node, llvm::StringRef name);

  const Exporter &exporter;
  const Graph &graph;
  ChannelCensus channels;
  Store<BranchId, std::vector<NodeId>> members;
  Identifiers identifiers{exporter};
  std::string title = toIdentifier(exporter.title());
  Draft out{exporter.query.budget};
};

Z120Writer::Z120Writer(const Exporter &exporter)
    : exporter(exporter), graph(exporter.graph), channels(exporter.vocabulary),
      members(graph.branches.size()) {
  for (NodeId id : graph.nodes.ids()) {
    const Node &node = graph.nodes[id];
    members[node.branch].push_back(id);
    channels.count(node.occurrences, node.branch != Graph::root);
  }
}

/// The node between `start` and `end`, if the graph is no more than that.
const Node *Z120Writer::findSoleNode() const {
  const Node &start = graph.nodes[graph.start()];
  if (graph.nodes.size() != 3 || start.successors.size() != 1)
    return nullptr;
  const Node &node = graph.nodes[start.successors.front()];
  return node.successors.size() == 1 && node.successors.front() == graph.end() ? &node : nullptr;
}

/// The main chart's name followed by more, so it differs from that.
std::string Z120Writer::chartName(NodeId node) const {
  const std::string &declared = graph.nodes[node].name;
  std::string name = title + "_" + llvm::utostr(node.index);
  return declared.empty() ? name : toIdentifier(name + "_" + declared);
}

std::string Z120Writer::connections(NodeId node) const {
  // Each node needs a way on, so one without gets a way to itself, which leads to no end either.
  llvm::ArrayRef<NodeId> successors = graph.nodes[node].successors;
  std::vector<std::string> labels;
  for (NodeId next : successors.empty() ? llvm::ArrayRef(node) : successors)
    labels.push_back("L" + llvm::utostr(next.index));
  return " connect " + llvm::join(labels, ", ");
}

void Z120Writer::writeFlow(BranchId branch, unsigned depth) {
  auto [start, end, par] = graph.branches[branch];
  out.indent(2 * depth) << "initial" << connections(start) << ";\n";
  for (NodeId id : members[branch]) {
    const Node &node = graph.nodes[id];
    if (id == start && !node.successors.empty())
      continue;
    out.indent(2 * depth) << 'L' << id.index << ':';
    for (BranchId inner : node.branches) {
      out << (inner == node.branches.front() ? " par begin;\n" : "par;\n");
      writeFlow(inner, depth + 1);
      out.indent(2 * depth);
    }
    if (!node.branches.empty())
      out << "par end";
    else if (!node.occurrences.empty())
      out << " reference " << chartName(id);
    out << (id == end ? " final" : connections(id)) << ";\n";
  }
}

void Z120Writer::writeChart(const Node &node, llvm::StringRef name) {
  Partners partners = channels.findPartners(node.occurrences);
  std::map<ProcessId, std::string> lifelines;
  std::vector<size_t> numbers(node.occurrences.size());
  size_t messageCount = 0;
  for (auto [index, occurrence] : llvm::enumerate(node.occurrences)) {
    exporter.query.budget.check();
    const Event &event = exporter.vocabulary.events[occurrence.event];
    const std::string &label = exporter.nameOf(event.label);
    if (event.isAction()) {
      lifelines[event.process] += "    action " + quoteZ120(label) + ";\n";
      continue;
    }
    // A receive whose send is elsewhere has no number, which keeps it from the sends that are here.
    std::optional<uint32_t> partner = partners[index];
    if (partner || event.isSend())
      numbers[index] = partner && *partner < index ? numbers[*partner] : ++messageCount;
    std::string message = identifiers.of(label);
    if (numbers[index] > 0)
      message += "," + llvm::utostr(numbers[index]);
    lifelines.try_emplace(event.peer);
    lifelines[event.process] +=
        (event.isSend() ? "    out " + message + " to " : "    in " + message + " from ") +
        instance(event.peer) + ";\n";
  }
  out << "\nmsc " << name << ";\n";
  for (const auto &[process, events] : lifelines)
    out << "  " << instance(process) << ": instance;\n" << events << "  endinstance;\n";
  out << "endmsc;\n";
}

std::string Z120Writer::write() {
  out << identifiers.notes << "mscdocument " << title << ";\n";
  if (const Node *sole = findSoleNode()) {
    writeChart(*sole, title);
    return out.take();
  }
  out << "\nmsc " << title << ";\n";
  writeFlow(Graph::root, 1);
  out << "endmsc;\n";
  for (NodeId id : graph.nodes.ids())
    if (!graph.nodes[id].occurrences.empty())
      writeChart(graph.nodes[id], chartName(id));
  return out.take();
}

} // namespace

std::string writeZ120(Exporter &exporter) { return Z120Writer(exporter).write(); }

} // namespace parley::exporting
