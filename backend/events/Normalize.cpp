// Peels the covering graph, one distance at a time. What lies beyond the vertices at one distance
// falls into connected pieces. A piece is kept as a rule whose right part is unfolded just as far
// as has been needed, and as there are finitely many such, each is a hyperarc of the new grammar.

#include "backend/events/Grammar.h"

#include "ir/support/Interner.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/MapVector.h"

#include <deque>

namespace parley::events {
namespace {

std::vector<uint32_t> encode(const Production &piece) {
  std::vector<uint32_t> words = piece.encodeShape();
  for (const Hyperarc &hyperarc : piece.hyperarcs)
    words.push_back(hyperarc.rule);
  return words;
}

/// Makes the rule for one piece.
class Peeler {
public:
  /// Gives the number of a piece's rule.
  using Namer = llvm::function_ref<uint32_t(Production)>;

  Peeler(Production whole, const Grammar &plain, Budget &budget)
      : piece(std::move(whole)), plain(plain), budget(budget) {}

  Production peel(Namer name) && {
    unfoldAtBorder();
    findLayer();
    Production rule = {piece.isFar};
    std::vector<uint32_t> numbers(piece.vertexCount());
    for (uint32_t vertex : isKnown.set_bits()) {
      numbers[vertex] = vertex < piece.arity() ? vertex : rule.vertexCount();
      if (vertex >= piece.arity())
        rule.vertices.push_back(piece.vertices[vertex - piece.arity()]);
    }
    for (const Edge &edge : piece.edges)
      if (isKnown[edge.from] && isKnown[edge.to])
        rule.edges.push_back({edge.kind, numbers[edge.from], numbers[edge.to], edge.isFar});

    findClasses();
    for (auto &[leader, part] : divideRest()) {
      std::vector<uint32_t> joints = detach(part, leader);
      for (uint32_t &joint : joints)
        joint = numbers[joint];
      rule.hyperarcs.push_back({name(std::move(part)), std::move(joints)});
    }
    return rule;
  }

private:
  bool isAxiom() const { return piece.arity() == 0; }
  bool isOnBorder(uint32_t vertex) const { return vertex < piece.arity() && !piece.isFar[vertex]; }

  /// The vertices that the hyperarc may give an edge that counts for distances.
  llvm::SmallVector<uint32_t> nearVerticesOf(const Hyperarc &hyperarc) const {
    llvm::SmallVector<uint32_t> near;
    for (auto [vertex, isFar] : llvm::zip_equal(hyperarc.vertices, plain[hyperarc.rule].isFar))
      if (!isFar)
        near.push_back(vertex);
    return near;
  }

  /// Until the border has all its neighbours. In the axiom, until all first events are there.
  void unfoldAtBorder() {
    std::vector<Hyperarc> kept;
    size_t given = piece.hyperarcs.size();
    for (size_t next = 0; next < piece.hyperarcs.size(); ++next) {
      budget.check();
      checkGrammarSize(piece.vertexCount() + piece.edges.size());
      Hyperarc hyperarc = std::move(piece.hyperarcs[next]);
      if (isAxiom()
              ? next < given
              : llvm::any_of(
                    nearVerticesOf(hyperarc), [&](uint32_t vertex) { return isOnBorder(vertex); }))
        piece.expand(plain[hyperarc.rule], hyperarc.vertices);
      else
        kept.push_back(std::move(hyperarc));
    }
    piece.hyperarcs = std::move(kept);
  }

  void findLayer() {
    isKnown.resize(piece.vertexCount(), isAxiom());
    isKnown.set(0, piece.arity());
    for (const Edge &edge : piece.edges) {
      if (isAxiom() && edge.kind != Edge::Kind::Conflict)
        isKnown.reset(edge.to);
      if (!edge.isFar && (isOnBorder(edge.from) || isOnBorder(edge.to)))
        isKnown.set(edge.from).set(edge.to);
    }
  }

  /// What is far joins two pieces only while both its ends are still to be made.
  void findClasses() {
    classes.grow(piece.vertexCount());
    for (const Edge &edge : piece.edges)
      if (edge.isFar ? !isKnown[edge.from] && !isKnown[edge.to]
                     : !isKnown[edge.from] || !isKnown[edge.to])
        classes.join(edge.from, edge.to);
    for (const Hyperarc &hyperarc : piece.hyperarcs) {
      llvm::SmallVector<uint32_t> joined = nearVerticesOf(hyperarc);
      llvm::copy_if(hyperarc.vertices, std::back_inserter(joined),
                    [&](uint32_t vertex) { return !isKnown[vertex]; });
      for (uint32_t vertex : joined)
        classes.join(joined.front(), vertex);
    }
  }

  /// The edges and hyperarcs that are left, by the leader of their class.
  llvm::MapVector<uint32_t, Production> divideRest() const {
    llvm::MapVector<uint32_t, Production> parts;
    for (const Edge &edge : piece.edges)
      if (!isKnown[edge.from] || !isKnown[edge.to])
        parts[classes.findLeader(isKnown[edge.to] ? edge.from : edge.to)].edges.push_back(edge);
    for (const Hyperarc &hyperarc : piece.hyperarcs)
      parts[classes.findLeader(nearVerticesOf(hyperarc).front())].hyperarcs.push_back(hyperarc);
    return parts;
  }

  /// Gives the part vertices of its own, and returns those that are its left part.
  std::vector<uint32_t> detach(Production &part, uint32_t leader) const {
    std::vector<uint32_t *> mentions;
    for (Edge &edge : part.edges)
      llvm::append_values(mentions, &edge.from, &edge.to);
    for (Hyperarc &hyperarc : part.hyperarcs)
      llvm::append_range(mentions, llvm::make_pointer_range(hyperarc.vertices));

    std::vector<uint32_t> joints;
    llvm::DenseMap<uint32_t, uint32_t> numbers;
    for (bool wantsKnown : {true, false}) {
      for (uint32_t vertex : llvm::make_pointee_range(mentions)) {
        if (isKnown[vertex] != wantsKnown || !numbers.try_emplace(vertex, numbers.size()).second)
          continue;
        if (wantsKnown) {
          joints.push_back(vertex);
          part.isFar.push_back(classes.findLeader(vertex) != leader);
        } else {
          part.vertices.push_back(piece.vertices[vertex - piece.arity()]);
        }
      }
    }
    for (uint32_t *vertex : mentions)
      *vertex = numbers[*vertex];
    return joints;
  }

  Production piece;
  const Grammar &plain;
  Budget &budget;
  /// The vertices of the left part, and those one step further.
  llvm::BitVector isKnown;
  llvm::IntEqClasses classes;
};

} // namespace

Grammar normalize(const Grammar &plain, Budget &budget) {
  Interner ids;
  std::deque<Production> pending;
  size_t size = 0;
  auto name = [&](Production piece) {
    auto [id, isNew] = ids.intern(encode(piece));
    if (isNew) {
      budget.addStates();
      checkGrammarSize(size += piece.size());
      pending.push_back(std::move(piece));
    }
    return id;
  };
  Grammar grammar;
  for (name(plain.front()); !pending.empty(); pending.pop_front())
    grammar.push_back(Peeler(std::move(pending.front()), plain, budget).peel(name));
  return mergeEqualRules(std::move(grammar), budget);
}

} // namespace parley::events
