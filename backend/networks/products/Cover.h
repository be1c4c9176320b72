// Finds large products inside a regular language, and so turns an automaton into an expression.

#pragma once

#include "backend/networks/products/Apc.h"

namespace parley::networks {

/// A product that has the word and lies inside `language`, which must have the word too.
Product productAround(const Word &word, const Dfa &language, size_t letterCount, Effort &effort);

/// Products inside `language` that have all its words outside `covered`, unless `limit` products
/// are not enough. For an alphabetic language, finitely many always are.
Apc productsInside(const Dfa &language, Dfa covered, size_t letterCount, size_t limit,
                   Effort &effort);

/// For an alphabetic language: products that together have exactly its words.
Apc allProducts(const Dfa &language, size_t letterCount, Effort &effort);

/// The language as a short union of products, if it needs about `limit` at most.
std::optional<Apc> asProducts(const Dfa &language, size_t letterCount, size_t limit,
                              Effort &effort);

} // namespace parley::networks
