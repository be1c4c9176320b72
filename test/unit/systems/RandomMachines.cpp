#include "RandomMachines.h"

#include "test/support/Model.h"

#include "llvm/Support/FormatVariadic.h"

namespace parley::test {
namespace {

class MachineWriter {
public:
  explicit MachineWriter(uint64_t seed)
      : random(seed), processes(random.between(2, 4)), sharesState(random.percent(30)),
        restChance(random.percent(25) ? 0 : 90) {}

  std::string write() {
    std::string text = llvm::formatv("process P[{0}];\n", processes);
    text += "message a, b;\naction x;\nlock L[2];\nrw lock W;\nresource r;\n";
    text += "system S {\n  shared v: 0..2 = 0;\n  process P[i] {\n";
    for (self = 0; self < processes; ++self) {
      text += llvm::formatv("    if i == {0} {{\n", self);
      states = random.between(1, 4);
      for (unsigned state = 0; state < states; ++state)
        text += llvm::formatv("      s{0}_{1}: {2}\n", self, state, choice());
      text += "    }\n";
    }
    return text + "  }\n}\n" + (random.percent(30) ? "channels per_message;\n" : "");
  }

private:
  std::string peer() {
    return llvm::formatv("P[{0}]", (self + random.between(1, processes - 1)) % processes);
  }
  std::string send() { return "send " + random.pick({"a", "a", "b"}) + " to " + peer() + "; "; }
  std::string jump() { return llvm::formatv("goto s{0}_{1};", self, random.below(states)); }

  std::string sharedStep() {
    if (random.percent(50))
      return random.pick(
          {"locked L[0] { write r; } ", "locked L[0] { locked L[1] { v = 1; } } ",
           "locked L[1] { locked L[0] { } } ", "try L[0] { read r; } else { v = 2; } ",
           "locked W { v = 0; } ", "locked shared W { locked L[1] { } } ",
           "locked shared W { locked shared W { } } ", "try shared W { } else { v = 2; } "});
    return random.pick({"v = (v + 1) % 2; ", "v = 0; ", "await v == 0; ", "await v != 1; ",
                        "assert v < 2; ", "if v == 2 { write r; } ",
                        "atomic { await v == 0; v = 1; } "});
  }

  std::string branch() {
    if (sharesState && random.percent(50))
      return sharedStep() + jump();
    if (random.percent(40))
      return (random.percent(15) ? "do x; " : send()) + jump();
    std::string sender = peer();
    std::string text = "receive " + random.pick({"a", "a", "b"}) + " from " + sender + "; ";
    if (random.percent(40))
      text += random.percent(50) ? "send a to " + sender + "; " : send();
    return text + (random.percent(4) ? "assert false;" : jump());
  }

  std::string choice() {
    std::string text = "choice { " + branch() + " }";
    for (unsigned more = random.below(3); more > 0; --more)
      text += " or { " + branch() + " }";
    return text + (random.percent(restChance) ? " or { end; }" : "");
  }

  Random random;
  unsigned processes;
  bool sharesState;
  unsigned restChance;
  unsigned self = 0;
  unsigned states = 0;
};

} // namespace

std::string randomMachines(uint64_t seed) { return MachineWriter(seed).write(); }

} // namespace parley::test
