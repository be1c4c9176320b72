// Networks as their abstract reachability graphs.

#include "backend/draw/nodes/NodePicture.h"

#include "backend/draw/Text.h"
#include "backend/draw/nodes/Abstraction.h"
#include "backend/networks/products/Alphabetic.h"
#include "backend/networks/products/Cover.h"
#include "ir/pattern/Spell.h"
#include "ir/print/Print.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::draw {
namespace {

/// A short union of products, one to a line, if there is one.
std::vector<std::string> describeSet(const Dfa &set, const networks::Alphabet &symbols,
                                     Printer &printer, Budget &budget) {
  constexpr uint64_t allowance = 3'000'000;
  constexpr size_t mostProducts = 8;
  if (isEmptyWhenTrimmed(set))
    return {"no configuration"};
  auto apc = withinEffort(budget, allowance, [&](Effort &effort) {
    return networks::findObstacle(set, symbols.size(), effort)
               ? std::nullopt
               : networks::asProducts(set, symbols.size(), mostProducts, effort);
  });
  if (!apc)
    return {"an automaton of " + countOf(set.size(), "state"),
            "shortest: " + bare(symbols.spell(wordOf(*shortestAccepted(set))))};
  std::vector<std::string> lines;
  for (const networks::Product &product : apc->products())
    lines.push_back((lines.empty() ? "" : "| ") +
                    bare(spell(symbols.toPattern(networks::Apc(product)), printer)));
  return lines;
}

std::string describeRule(const Rule &rule, Printer &printer) {
  if (rule.step)
    return bare(spell(*rule.step, printer));
  return bare(spell(rule.left, printer.vocabulary) + " → " + spell(rule.right, printer.vocabulary));
}

std::string describeFamily(const Abstraction::Family &family, bool repeats, Printer &printer) {
  if (family.empty())
    return "(any rule)*";
  if (!family.front()->name.empty())
    return family.front()->name + (repeats ? "*" : "");
  auto describe = [&](const Rule *rule) { return describeRule(*rule, printer); };
  std::string rules = llvm::join(llvm::map_range(family, describe), repeats ? ",\n" : "\n");
  return repeats ? "(" + rules + ")*" : rules;
}

} // namespace

NodePicture pictureOf(const Network &network, const Module &module, Budget &budget) {
  networks::Alphabet symbols(module.vocabulary, budget);
  Abstraction abstraction = abstractionOf(network, symbols, budget);
  Printer printer(module, llvm::nulls());
  NodePicture picture;
  picture.legend = "each box is a set of configurations;  a star repeats rules any number of times";
  for (auto [index, set] : llvm::enumerate(abstraction.sets))
    picture.vertices.add({Vertex::Shape::Box, "φ" + std::to_string(index),
                          describeSet(set, symbols, printer, budget)});
  picture.edges.push_back({picture.vertices.add({Vertex::Shape::Start}), VertexId(0)});

  VertexId rest;
  for (const auto &[from, to, rules, repeats] : abstraction.transitions) {
    if (!to && !rest)
      rest = picture.vertices.add({Vertex::Shape::Omitted, "further sets, not worked out"});
    picture.edges.push_back(
        {VertexId(from), to ? VertexId(*to) : rest, describeFamily(rules, repeats, printer)});
  }
  return picture;
}

} // namespace parley::draw
