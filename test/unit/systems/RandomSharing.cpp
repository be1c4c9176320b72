#include "RandomSharing.h"

#include "test/support/Model.h"

namespace parley::test {
namespace {

/// Every variable has the range -1..1. No expression here draws twice, as C++ leaves the order of
/// operands open.
class SharingWriter {
public:
  explicit SharingWriter(uint64_t seed) : random(seed) {}

  std::string write() {
    unsigned processes = random.between(2, 3);
    std::string text = "process P[3]; lock L; system S {\n";
    text += "  shared x: -1..1 = " + constant() + ";\n";
    // Footprints then take `a[0]` for `x`, or for nothing else.
    if (random.percent(25))
      text += "  shared unused: bool[" + random.pick({"62", "63"}) + "] = false;\n";
    text += "  shared a: (-1..1)[3] = " + constant() + ";\n";
    text += "  shared y: -1..1 = 0;\n";
    text += "  proc f() { " + body(/*hasProbe=*/random.percent(30)) + "}\n";
    mayCall = true;
    for (unsigned process = 0; process < processes; ++process) {
      text += "  process P[" + std::to_string(process) + "] { ";
      text += body(/*hasProbe=*/process == 0) + "}\n";
    }
    return text + "  final " + condition(/*hasLocal=*/false) + ";\n}\n";
  }

private:
  std::string constant() { return random.pick({"-1", "0", "1"}); }
  std::string place(bool hasLocal = true) {
    return random.pick({"x", "x", "y", "a[0]", "a[1]", hasLocal ? "a[n + 1]" : "y", "a[y + 1]"});
  }
  std::string value() {
    if (random.percent(60))
      return constant();
    return random.percent(50) ? place() : "n";
  }

  std::string condition(bool hasLocal = true) {
    std::string text = place(hasLocal);
    text += random.pick({" == ", " != ", " != "});
    text += constant();
    if (random.percent(60))
      return text;
    text += random.pick({" or ", " or ", " and "});
    return text + condition(hasLocal);
  }

  std::string assignment() {
    std::string target = random.percent(10) ? "a" : place();
    return target + " = " + (target == "a" ? constant() : value()) + "; ";
  }

  std::string guarded() {
    std::string text = "if " + condition();
    return text + " { " + assignment() + "} ";
  }

  std::string statement() {
    switch (random.below(12)) {
    case 0:
      return "n = " + place() + "; ";
    case 1:
      return guarded();
    case 2: {
      std::string text = "atomic { " + assignment();
      return text + guarded() + "} ";
    }
    case 3:
      return "opt { " + assignment() + "} ";
    case 4:
      return "locked L { " + assignment() + "} ";
    case 5:
      return mayCall ? "f(); " : "opt { return; } ";
    case 6:
      return mayCall && !loops ? random.pick({"spawn f(); ", "spawn f(); join; "}) : "skip; ";
    default:
      return assignment();
    }
  }

  std::string body(bool hasProbe) {
    loops = mayCall && random.percent(40);
    std::string text;
    for (unsigned count = random.between(1, 3); count > 0; --count)
      text += statement();
    if (hasProbe) {
      text += random.pick({"assert ", "assert ", "await "});
      text += condition() + "; ";
      text += random.percent(50) ? assignment() : "";
    }
    if (loops)
      text = random.pick({"loop { ", "while true { "}) + text + "} ";
    return "var n: -1..1 = 0; " + text;
  }

  Random random;
  bool mayCall = false;
  bool loops = false;
};

} // namespace

std::string randomSharing(uint64_t seed) { return SharingWriter(seed).write(); }

} // namespace parley::test
