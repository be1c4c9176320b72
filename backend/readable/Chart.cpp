#include "backend/readable/Chart.h"

#include "ir/graph/Spell.h"
#include "ir/print/LineBreaker.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <deque>

namespace parley::readable {
namespace {

using outline::Block;
using outline::Part;
using outline::Statement;

class ChartPrinter {
public:
  ChartPrinter(const Graph &graph, Printer &printer)
      : graph(graph), printer(printer), allowed(graph, printer.allowances),
        vocabulary(printer.vocabulary), out(printer.out) {}

  void run(const Block &block, llvm::StringRef name) {
    printDeclaration(block, name);
    for (; !pending.empty(); pending.pop_front()) {
      out << "\n";
      printDeclaration(pending.front().first, pending.front().second);
    }
  }

private:
  using Statements = llvm::ArrayRef<Statement>;

  void printDeclaration(Statements block, llvm::StringRef name) {
    if (block.size() == 1 && block.front().kind == Statement::Kind::Graph) {
      out << "graph " << name << " {\n";
      printParts(block.front().parts);
      out << "}\n";
      return;
    }
    out << "chart " << name << " ";
    printBlock(block, 0);
    out << "\n";
  }

  void printParts(llvm::ArrayRef<Part> parts) {
    for (const Part &part : parts.drop_front(2)) {
      Printer::Allowing allowing(printer, part.loc, 2);
      out << "  node " << spellName(part.name) << " ";
      printBlock(part.body, 2);
      out << "\n";
    }
    std::vector<bool> isPrinted(parts.size());
    Loc start = graph.nodes[graph.nodes[graph.start()].successors.front()].loc;
    for (size_t first = 0; first < parts.size(); ++first) {
      if (isPrinted[first] || parts[first].successors.empty())
        continue;
      bool choosesAtStart = first == Statement::start && parts[first].successors.size() > 1;
      Printer::Allowing allowing(printer, choosesAtStart ? start : Loc(), 2);
      printChain(parts, first, isPrinted);
    }
  }

  /// Goes on for as long as there is one way on.
  void printChain(llvm::ArrayRef<Part> parts, size_t stop, std::vector<bool> &isPrinted) {
    constexpr size_t longestChain = 60;
    auto nameOf = [&](uint32_t index) { return spellName(parts[index].name); };
    std::string chain = nameOf(stop);
    do {
      isPrinted[stop] = true;
      llvm::ArrayRef<uint32_t> onward = parts[stop].successors;
      chain += " -> " + llvm::join(llvm::to_vector(llvm::map_range(onward, nameOf)), ", ");
      if (onward.size() == 1)
        stop = onward.front();
    } while (!isPrinted[stop] && !parts[stop].successors.empty() && chain.size() < longestChain);
    printWrapped(chain + ";", 2, out);
  }

  void printBlock(Statements block, unsigned indent) {
    if (block.empty()) {
      out << "{ }";
      return;
    }
    out << "{\n";
    for (const Statement &statement : block)
      printStatement(statement, indent + 2);
    out.indent(indent) << "}";
  }

  void printStatement(const Statement &statement, unsigned indent) {
    Printer::Allowing allowing(printer, allowed.at(statement.loc, statement.reference), indent);
    if (statement.event) {
      out.indent(indent) << spellEvent(statement) << ";\n";
    } else if (statement.kind == Statement::Kind::Graph || indent > 2 * outline::depthLimit) {
      // A graph cannot stand in a block, and blocks cannot nest without limit.
      pending.emplace_back(statement, printer.freshName("Branch"));
      out.indent(indent) << pending.back().second << ";\n";
    } else {
      out.indent(indent) << keywordOf(statement) << " ";
      llvm::interleave(
          statement.blocks, out, [&](const Block &block) { printBlock(block, indent); },
          statement.kind == Statement::Kind::Par ? " and " : " or ");
      out << "\n";
    }
  }

  std::string spellEvent(const Statement &statement) const {
    return statement.kind == Statement::Kind::Arrow ? spellArrow(statement.event, vocabulary)
                                                    : vocabulary.spell(statement.event);
  }

  static llvm::StringRef keywordOf(const Statement &statement) {
    switch (statement.kind) {
    case Statement::Kind::Choice:
      return "choice";
    case Statement::Kind::Opt:
      return "opt";
    case Statement::Kind::Loop:
      return "loop";
    default:
      return spellPar(statement.blocks.size());
    }
  }

  const Graph &graph;
  Printer &printer;
  GraphAllowances allowed;
  const Vocabulary &vocabulary;
  llvm::raw_ostream &out;
  std::deque<std::pair<Statements, std::string>> pending;
};

} // namespace

void print(const Block &block, const Graph &graph, llvm::StringRef name, Printer &printer) {
  ChartPrinter(graph, printer).run(block, name);
}

} // namespace parley::readable
