// Random models to convert, and their short schedules by brute force.

#pragma once

#include "ir/automaton/Nfa.h"
#include "test/support/RandomProperties.h"

namespace parley::test {

using Words = std::set<Events>;

/// Words with more events than this are not compared.
constexpr size_t longestWord = 6;

/// The short words of an automaton over event indexes.
Words shortWordsOf(const Nfa &nfa);
/// Every schedule within the bound of the scenario of each run.
Words reorder(const Words &runs, size_t bound, const Vocabulary &vocabulary);
/// A schedule of each short scenario of a graph.
Words shortRunsOf(Model &model, const std::string &graph);
Words shortWordsOfPattern(Model &model, const std::string &pattern);

/// A file that declares the safe graph `G`, which may not be cooperative.
std::string randomGraphFile(Random &random);
/// A file that declares `S`, a system without locks or shared variables.
std::string randomMachinesFile(uint64_t seed);

void expectHolds(Model &model, const std::string &claim);

/// The declaration that `parley show` prints for the expression, with the name `name`.
std::string shownAs(const std::string &name, const std::string &expression,
                    const std::string &file);

} // namespace parley::test
