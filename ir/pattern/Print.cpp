// Prints patterns: as expressions, with a declaration for each automaton inside.

#include "ir/print/Print.h"

#include "ir/pattern/Pattern.h"
#include "ir/pattern/Spell.h"
#include "ir/print/LineBreaker.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

using Kind = PatternNode::Kind;

/// The edges of an automaton with their labels, and names for its states in the order met.
class Drawing {
public:
  explicit Drawing(const Nfa &nfa) : nfa(nfa), edges(nfa.size()), names(nfa.size()) {}

  void addEdge(State source, State target, llvm::StringRef label) {
    edges[source].emplace_back(target, label.empty() ? "" : (" : " + label).str());
    isInitialEntered |= target == Nfa::initial;
  }

  void print(llvm::StringRef name, llvm::raw_ostream &out) {
    out << "automaton " << name << " {\n";
    if (isInitialEntered) {
      out << "  start -> " << nameOf(Nfa::initial) << ";\n";
    } else {
      names[Nfa::initial] = "start";
      order.push_back(Nfa::initial);
    }
    size_t printed = 0;
    while (printed < order.size()) {
      State state = order[printed++];
      for (const auto &[target, label] : edges[state])
        printWrapped(
            llvm::join_items("", std::string(names[state]), " -> ", nameOf(target), label, ";"), 2,
            out);
      if (nfa.states[state].accepting)
        out << "  " << names[state] << " -> end;\n";
    }
    out << "}\n";
  }

private:
  std::string nameOf(State state) {
    if (nfa.states[state].accepting && edges[state].empty())
      return "end";
    if (names[state].empty()) {
      names[state] = "q" + std::to_string(nextNumber++);
      order.push_back(state);
    }
    return names[state];
  }

  const Nfa &nfa;
  std::vector<std::vector<std::pair<State, std::string>>> edges;
  std::vector<std::string> names;
  std::vector<State> order;
  size_t nextNumber = 0;
  bool isInitialEntered = false;
};

class PatternPrinter {
public:
  PatternPrinter(const Pattern &pattern, Printer &printer) : pattern(pattern), printer(printer) {
    for (const LetterClass &letters : pattern.classes)
      classes.push_back(spellAtom(letters));
    for (const PatternNode &node : llvm::drop_end(pattern.nodes))
      phrases.push_back(spellNode(node));
  }

  std::string expression() { return spellNode(pattern.root()).text; }

  void declare(llvm::StringRef name) {
    constexpr size_t lineWidth = 98;
    const PatternNode &root = pattern.root();
    if (root.kind == Kind::Automaton)
      return draw(root, name);
    std::string text = expression();
    std::string head = "pattern " + name.str() + " =";
    if (head.size() + text.size() <= lineWidth)
      return printWrapped(head + " " + text + ";", 0, printer.out);
    printer.out << head << "\n";
    if (root.kind != Kind::Union || root.operands.size() < 2)
      return printWrapped(text + ";", 2, printer.out);
    for (auto [index, part] : llvm::enumerate(root.operands)) {
      std::string line = phrases[part].text + (index + 1 == root.operands.size() ? ";" : "");
      printWrapped(index == 0 ? line : "| " + line, index == 0 ? 4 : 2, printer.out);
    }
  }

private:
  /// Loosest first.
  enum class Binding : uint8_t { Union, Sequence, Repeat, Atom };
  struct Phrase {
    std::string text;
    Binding binding = Binding::Atom;
    size_t depth = 0;
  };

  Phrase spellNode(const PatternNode &node) {
    // Parts that lie deeper get names, so that the text stays below the limit on nesting.
    constexpr size_t depthLimit = 100;
    Phrase phrase = spellInPlace(node);
    if (phrase.depth < depthLimit)
      return phrase;
    std::string name = printer.freshName("Part");
    printWrapped("pattern " + name + " = " + phrase.text + ";", 0, printer.out);
    return {name};
  }

  Phrase spellInPlace(const PatternNode &node) {
    switch (node.kind) {
    case Kind::Class:
      return {classes[node.index]};
    case Kind::Reference:
      return {printer.declare(ObjectId(node.index))};
    case Kind::Automaton: {
      std::string name = printer.freshName("Automaton");
      draw(node, name);
      return {name};
    }
    case Kind::Sequence:
      return node.operands.empty() ? Phrase{"()"} : join(node, " ", Binding::Sequence);
    case Kind::Union:
      return node.operands.empty() ? Phrase{"[not _]"} : join(node, " | ", Binding::Union);
    default:
      Phrase body = operand(node.operands.front(), Binding::Atom);
      const char *suffix = node.kind == Kind::Star ? "*" : node.kind == Kind::Plus ? "+" : "?";
      return {body.text + suffix, Binding::Repeat, body.depth + 1};
    }
  }

  Phrase operand(uint32_t index, Binding needed) const {
    const Phrase &phrase = phrases[index];
    return phrase.binding < needed ? Phrase{"(" + phrase.text + ")", Binding::Atom, phrase.depth}
                                   : phrase;
  }

  Phrase join(const PatternNode &node, llvm::StringRef separator, Binding binding) const {
    if (node.operands.size() == 1)
      return phrases[node.operands.front()];
    Phrase whole = {"", binding};
    for (uint32_t index : node.operands) {
      Phrase part = operand(index, binding);
      whole.text += whole.text.empty() ? part.text : (separator + part.text).str();
      whole.depth = std::max(whole.depth, part.depth + 1);
    }
    return whole;
  }

  void draw(const PatternNode &node, llvm::StringRef name) {
    const Nfa &nfa = pattern.automata[node.index];
    Drawing drawing(nfa);
    for (auto [state, data] : llvm::enumerate(nfa.states))
      for (const Move &move : data.moves)
        drawing.addEdge(state, move.target, move.letter == epsilon ? "" : classes[move.letter]);
    for (auto [label, span] : llvm::zip_equal(node.operands, node.spans))
      drawing.addEdge(span.first, span.second, phrases[label].text);
    drawing.print(name, printer.out);
  }

  std::string spellAtom(const LetterClass &letters) {
    for (const ClassItem &item : letters.items) {
      if (const auto *procedure = std::get_if<ProcedureName>(&item))
        declareProcedure(procedure->name);
      if (const auto *thread = std::get_if<ThreadFilter>(&item);
          thread && !thread->procedure.empty())
        declareProcedure(thread->procedure);
    }
    std::string text = spell(letters, printer.vocabulary,
                             [&](const Pattern &stack) { return spell(stack, printer); });
    bool isName = letters.items.size() == 1 && !letters.negated &&
                  (std::holds_alternative<SymbolId>(letters.items.front()) ||
                   std::holds_alternative<ProcedureName>(letters.items.front()));
    if (isName)
      text = text.substr(1, text.size() - 2);
    else if (text == "[_]")
      text = ".";
    return letters.becomes ? text + "/" + spellAtom(*letters.becomes) : text;
  }

  /// The system that has the procedure may not be printed. Its own procedure hides this one.
  void declareProcedure(llvm::StringRef name) {
    if (printer.freshName(name) == spellName(name))
      printer.out << "proc " << spellName(name) << "() { }\n";
  }

  const Pattern &pattern;
  Printer &printer;
  std::vector<std::string> classes;
  std::vector<Phrase> phrases;
};

} // namespace

std::string spell(const Pattern &pattern, Printer &printer) {
  return PatternPrinter(pattern, printer).expression();
}

void print(const Pattern &pattern, llvm::StringRef name, Printer &printer) {
  PatternPrinter(pattern, printer).declare(name);
}

} // namespace parley
