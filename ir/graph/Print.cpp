// Prints a graph node by node. A branch of `par` that is more than one node becomes a graph of its
// own, which the branch refers to.

#include "ir/print/Print.h"

#include "ir/graph/Spell.h"
#include "ir/graph/Structure.h"
#include "ir/support/Text.h"

#include <deque>

namespace parley {
namespace {

class GraphPrinter {
public:
  GraphPrinter(const Graph &graph, Printer &printer)
      : graph(graph), printer(printer), allowed(graph, printer.allowances), out(printer.out),
        members(graph.branches.size()), names(graph.nodes.size()) {
    for (NodeId id : graph.nodes.ids()) {
      const Branch &branch = graph.branches[graph.nodes[id].branch];
      if (id != branch.start && id != branch.end)
        members[graph.nodes[id].branch].push_back(id);
    }
  }

  void run(llvm::StringRef name) {
    printDeclaration(Graph::root, name);
    for (; !pending.empty(); pending.pop_front()) {
      out << "\n";
      printDeclaration(pending.front().first, pending.front().second);
    }
  }

private:
  /// Whether the branch is one plain node on the way to its end, or none.
  bool isStraight(BranchId id) const {
    NodeId last = graph.branches[id].start;
    if (members[id].size() == 1 && graph.nodes[last].successors.front() == members[id].front())
      last = members[id].front();
    else if (!members[id].empty())
      return false;
    const Node &node = graph.nodes[last];
    return !node.chooses() && node.branches.empty() &&
           llvm::is_contained(node.successors, graph.branches[id].end);
  }

  void printDeclaration(BranchId id, llvm::StringRef name) {
    if (isStraight(id)) {
      out << "chart " << name << " ";
      printStraight(id, 0);
      out << "\n";
      return;
    }
    NameSet taken = {"start", "end"};
    names[graph.branches[id].start] = "start";
    names[graph.branches[id].end] = "end";
    out << "graph " << name << " {\n";
    for (auto [index, node] : llvm::enumerate(members[id])) {
      const std::string &declared = graph.nodes[node].name;
      names[node] =
          spellName(taken.fresh(declared.empty() ? "n" + std::to_string(index) : declared));
      Printer::Allowing allowing(printer,
                                 allowed.at(graph.nodes[node].loc, graph.nodes[node].reference), 2);
      out << "  node " << names[node] << " ";
      printBody(graph.nodes[node], 2);
      out << "\n";
    }
    printEdges(graph.branches[id].start, taken);
    for (NodeId node : members[id])
      printEdges(node, taken);
    out << "}\n";
  }

  void printEdges(NodeId id, NameSet &taken) {
    const Node &node = graph.nodes[id];
    if (node.successors.empty())
      return;
    out << "  " << names[id] << " -> ";
    llvm::interleaveComma(node.successors, out, [&](NodeId next) { out << names[next]; });
    if (node.isChoice && node.successors.size() == 1) {
      // A second, empty way to the same node keeps this a choice.
      std::string detour = taken.fresh("skip");
      out << ", " << detour << ";\n  node " << detour << " { }\n  " << detour << " -> "
          << names[node.successors.front()];
    }
    out << ";\n";
  }

  void printStraight(BranchId id, unsigned indent) {
    printBody(graph.nodes[members[id].empty() ? graph.branches[id].start : members[id][0]], indent);
  }

  void printBody(const Node &node, unsigned indent) {
    if (node.occurrences.empty() && node.branches.empty()) {
      out << "{ }";
      return;
    }
    out << "{\n";
    if (!node.branches.empty())
      printPar(node, indent + 2);
    for (size_t index = 0; index < node.occurrences.size(); ++index) {
      const Vocabulary &vocabulary = printer.vocabulary;
      const Occurrence &occurrence = node.occurrences[index];
      Printer::Allowing allowing(printer, allowed.at(occurrence.loc, occurrence.reference),
                                 indent + 2);
      out.indent(indent + 2);
      if (beginsArrow(node, index, vocabulary)) {
        out << spellArrow(occurrence.event, vocabulary) << ";\n";
        ++index;
      } else {
        out << vocabulary.spell(occurrence.event) << ";\n";
      }
    }
    out.indent(indent) << "}";
  }

  void printPar(const Node &par, unsigned indent) {
    out.indent(indent) << spellPar(par.branches.size()) << " ";
    auto printBranch = [&](BranchId branch) {
      if (isStraight(branch)) {
        printStraight(branch, indent);
        return;
      }
      pending.emplace_back(branch, printer.freshName("Branch"));
      (out << "{\n").indent(indent + 2) << pending.back().second << ";\n";
      out.indent(indent) << "}";
    };
    llvm::interleave(par.branches, out, printBranch, " and ");
    out << "\n";
  }

  const Graph &graph;
  Printer &printer;
  GraphAllowances allowed;
  llvm::raw_ostream &out;
  /// Without the terminals.
  Store<BranchId, std::vector<NodeId>> members;
  Store<NodeId, std::string> names;
  std::deque<std::pair<BranchId, std::string>> pending;
};

} // namespace

std::string spellArrow(EventId send, const Vocabulary &vocabulary) {
  const Event &event = vocabulary.events[send];
  return vocabulary.spell(event.process) + " -> " + vocabulary.spell(event.peer) + " : " +
         vocabulary.spell(event.label);
}

llvm::StringRef spellPar(size_t branchCount) {
  // `par` is written with two branches at least, and `par for` can have just one.
  return branchCount == 1 ? "par for once in 1..1" : "par";
}

void print(const Graph &graph, llvm::StringRef name, Printer &printer) {
  GraphPrinter(graph, printer).run(name);
}

} // namespace parley
