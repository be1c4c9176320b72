// A deterministic graph grammar that generates a covering graph (Hélouët, "A simulation model for
// Message Sequence Charts", sections 3.2 to 3.4).

#pragma once

#include "backend/events/EventStructure.h"

namespace parley::events {

struct Hyperarc {
  /// The index of the one rule that rewrites it.
  uint32_t rule;
  std::vector<uint32_t> vertices;
};

/// Its vertices are numbered with those of the left part first, and then the new ones.
struct Production {
  /// For each vertex of the left part: whether it is there only for far causes.
  std::vector<bool> isFar;
  std::vector<Vertex> vertices;
  std::vector<Edge> edges;
  std::vector<Hyperarc> hyperarcs;

  uint32_t arity() const { return isFar.size(); }
  uint32_t vertexCount() const { return arity() + vertices.size(); }
  size_t size() const;
  /// All of it but the rules that its hyperarcs name.
  std::vector<uint32_t> encodeShape() const;
  /// Adds the right part of `rule`, joined to the vertices `joints`.
  void expand(const Production &rule, llvm::ArrayRef<uint32_t> joints);
};

/// The first rule has no left part: it is the axiom.
using Grammar = std::vector<Production>;

/// The most vertices, edges and joints in a grammar.
constexpr size_t largestGrammar = 2'000'000;
/// Throws `Undecided` past that limit.
void checkGrammarSize(size_t size);

/// Keeps the first of any rules that unfold alike. They come from pasts that differ only in ways
/// that no later edge shows.
Grammar mergeEqualRules(Grammar grammar, Budget &budget);

/// Section 3.3: a rule for each choice, as far as the next choices. Throws `Undecided`.
Grammar grammarOf(ObjectId graph, const Query &query);

/// Section 3.4: a grammar for the same graph, each of whose rules adds vertices at one distance
/// from the first events. Far causes apart, it is proper, normal, separated and uniform.
Grammar normalize(const Grammar &plain, Budget &budget);

} // namespace parley::events
