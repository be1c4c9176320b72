// Scatters white space and comments through whole models, and formats the result.

#include "frontend/format/Format.h"
#include "frontend/format/Pieces.h"
#include "test/support/Model.h"

#include <gtest/gtest.h>

namespace parley {
namespace {

constexpr llvm::StringLiteral sample = R"(
const N = 2 - -1 * (3 % 2); enum Vote { yes, no, } process A, B, else, Worker[N];
message m, Data(seq: 0..N-1, v: Vote), `200 OK`; action tick; symbol a, b; lock L;
@allow(non-local-choice) chart Talk { choice { A -> B : m; } or { B -> A : `200 OK`; } ;
  if N > 1 { A does tick; } else if false { } else { par for i in Worker { Worker[i] does tick; } }
  if true { } else -> A : Data(0, yes); }
graph Session { node Hub { } start -> Talk -> Hub -> Hub, end; }
system Impl { shared seen: (0..1)[2] = 0;
  proc take(): bool { try L { return true; } else { return false; } }
  process A { var x: -1..1 = -1; top: again: send m to B with x + 1; opt { goto top; } done: }
  process B { loop { receive m from A with let t; } } final A at done and A.x < 0; }
pattern P = .* [A sends m, on B]+ ([not on A] | ())? ..; automaton Even { start -> s; s -> end : a b; }
ring R { start a b*; rule pass: a b -> b a; step (./a)* a/b; }
formula F = forall x, y in [A sends _]: not (x < y) implies exists set X: x in X;
assert not included((a* b), (a (b | a))); assert never(Impl, P) within 2;
)";

std::string formatted(llvm::StringRef text) {
  Sources sources;
  Diagnostics diagnostics;
  std::optional<std::string> result = formatSource(sources.add("test", text), diagnostics);
  for (const Diagnostic &diagnostic : diagnostics.take())
    ADD_FAILURE() << diagnostic.message << " in\n" << text.str();
  return result.value_or("");
}

std::string scatter(test::Random &random) {
  static constexpr llvm::StringLiteral fillers[] = {
      "\n",       "\n\n\n", "\n      ",       "\t",          " /* c */ ",       " // d\n",
      "\n// e\n", "\r\n",   " /* f\n  g */ ", "\n/* h */\n", "\n    // 日本\n", " /**/ /**/ "};
  Sources sources;
  unsigned chance = random.between(1, 40);
  std::string text;
  Diagnostics diagnostics;
  std::vector<format::Piece> pieces =
      format::splitIntoPieces(sources.add("sample", sample), diagnostics, noBudget).value();
  for (const format::Piece &piece : pieces) {
    text += " ";
    while (random.percent(chance))
      text += random.pick(fillers);
    text += piece.text;
  }
  return text;
}

std::string withoutSpace(std::string text) {
  llvm::erase_if(text, [](char letter) { return llvm::StringRef(" \t\r\n").contains(letter); });
  return text;
}

TEST(Format, ChangesOnlyWhiteSpaceAndOnlyOnce) {
  for (uint64_t seed : test::seeds(200)) {
    test::Random random(seed);
    std::string text = scatter(random);
    std::string once = formatted(text);
    ASSERT_EQ(withoutSpace(once), withoutSpace(text)) << "seed " << seed;
    ASSERT_EQ(formatted(once), once) << "seed " << seed;
  }
}

} // namespace
} // namespace parley
