// Patterns as automata.

#include "backend/draw/nodes/NodePicture.h"

#include "backend/automata/Minimize.h"
#include "backend/draw/Text.h"
#include "ir/pattern/Pattern.h"
#include "ir/pattern/Spell.h"
#include "ir/print/Print.h"

namespace parley::draw {

NodePicture pictureOf(const Pattern &pattern, const Module &module, Budget &budget) {
  // Each class is one letter, however it overlaps with others, which keeps the picture close to
  // the text: `.* a .*` has two states, and a loop on `.` at each.
  Printer printer(module, llvm::nulls());
  llvm::StringMap<Letter> letters;
  std::vector<std::string> labels;
  Nfa nfa = expandClasses(pattern, [&](const LetterClass &letterClass) {
    Pattern single = {.letters = pattern.letters};
    single.add(letterClass);
    auto [entry, isNew] = letters.try_emplace(spell(single, printer), labels.size());
    if (isNew)
      labels.push_back(bare(entry->first().str()));
    return std::vector{entry->second};
  });
  nfa = compact(nfa, budget);

  NodePicture picture = {.leftToRight = true};
  for (auto [state, data] : llvm::enumerate(nfa.states)) {
    picture.vertices.add({data.accepting ? Vertex::Shape::FinalState : Vertex::Shape::State});
    for (const Move &move : data.moves) {
      Edge edge = {VertexId(state), VertexId(move.target), "", Edge::Style::Dashed};
      if (move.letter != epsilon) {
        // A lone dot would be hard to see.
        edge.label = labels[move.letter] == "." ? "(any)" : labels[move.letter];
        edge.style = Edge::Style::Solid;
      }
      picture.edges.push_back(std::move(edge));
    }
  }
  picture.edges.push_back({picture.vertices.add({Vertex::Shape::Start}), VertexId(Nfa::initial)});
  return picture;
}

} // namespace parley::draw
