// Small models seldom meet the caps that a search starts with: on calls, holds, threads and the
// size of tables. Here they get code that does nothing but pass those caps, which must change no
// verdict.

#include "RandomMachines.h"
#include "RandomSharing.h"
#include "test/support/Laws.h"
#include "test/support/Model.h"
#include "test/support/RandomSystem.h"
#include "test/support/Syntax.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

constexpr const char *detourDeclarations = R"(
  reentrant lock Spare;
  proc descend(left: 0..6) { if left > 0 { descend(left - 1); } }
  proc hoard() { for k in 1..30 { acquire Spare; } for k in 1..30 { release Spare; } }
  proc idle() { locked Spare { } }
  proc swarm() { var born: 0..3 = 0; while born < 3 { spawn idle(); born = born + 1; } }
)";

Statement callOf(const std::string &procedure) { return readBlock(procedure + ";").front(); }

/// The detour takes no step, so it may follow any statement.
void addSilentDetours(Block &code, Random &random) {
  Block longer;
  for (Statement &statement : code) {
    llvm::StringRef head = llvm::StringRef(statement.front().head).trim();
    bool isLabel = head.ends_with(":");
    if (head != "atomic")
      for (Clause &clause : statement)
        if (clause.block)
          addSilentDetours(*clause.block, random);
    longer.push_back(std::move(statement));
    if (!isLabel && random.percent(30))
      longer.push_back(callOf("descend(6)"));
  }
  code = std::move(longer);
}

void addDetours(Block &system, Random &random) {
  bool isFirst = true;
  for (Statement &member : llvm::reverse(system)) {
    Clause &declaration = member.front();
    if (!declaration.block)
      continue;
    Block &code = *declaration.block;
    addSilentDetours(code, random);
    // A step may only open a process, where it decides no choice.
    if (declaration.head.starts_with("process") && std::exchange(isFirst, false))
      code.insert(code.begin(), callOf(random.pick({"descend(6)", "hoard()", "swarm()"})));
  }
}

std::string withDetours(const std::string &text, uint64_t seed) {
  Random random(seed);
  Block file = readBlock(text);
  for (Statement &declaration : file)
    if (declaration.front().head.starts_with("system"))
      addDetours(*declaration.front().block, random);
  return detourDeclarations + textOf(file);
}

std::string withClaims(uint64_t seed) {
  SystemKnobs knobs = SystemKnobs::finite(seed);
  knobs.processes = 2;
  knobs.size = 3;
  std::string text = seed % 3 == 0   ? randomSharing(seed)
                     : seed % 3 == 1 ? randomMachines(seed)
                                     : randomSystem(seed, knobs);
  text += "chart Silence { }";
  for (const char *claim : {"deadlock_free(S)", "progress(S)", "delivers(S)", "race_free(S)",
                            "satisfies(S, false)", "conforms(S, Silence)", "included(S, Silence)",
                            "included(Silence, S)", "unreachable(S, [at here], [at here])"})
    text += "assert " + std::string(claim) + " within 1;";
  return text;
}

TEST(Caps, OnCallsHoldsAndThreadsChangeNoVerdict) {
  for (uint64_t seed : seeds(30))
    examineLaws(seed, withClaims(seed), [seed](auto &text) { return withDetours(text, seed); });
}

/// A second `tick` never comes, but the tables are made as if it could.
constexpr const char *ballast = R"(
  process Giver { send tick to Taker; }
  process Taker {
    receive tick from Giver;
    opt {
      receive tick from Giver;
      var count: 0..Load = 0;
      while count < Load { count = count + 1; send tick to Giver; }
    }
  }
)";

TEST(Caps, OnTablesChangeNoVerdict) {
  auto enlarge = [](std::string text) {
    constexpr std::string_view load = "const Load = 1";
    size_t place = text.find(load);
    return place == std::string::npos ? text : text.insert(place + load.size(), "000000");
  };
  for (uint64_t seed : seeds(9)) {
    std::string text = "const Load = 1; message tick;" + withClaims(seed);
    constexpr std::string_view opening = "system S {";
    examineLaws(seed, text.insert(text.find(opening) + opening.size(), ballast), enlarge);
  }
}

} // namespace
} // namespace parley::test
