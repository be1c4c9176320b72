#include "Programs.h"

namespace parley::test {
namespace {

constexpr unsigned procedureCount = 3;

class Generator {
public:
  Generator(uint64_t seed, ProgramShape shape)
      : random(seed), shape(shape), isCalm(seed % 2 == 1) {}

  std::string run();

private:
  std::string lock() {
    return isCalm ? random.pick({"M", "N"})
                  : random.pick({"A", "A", "B", "B", "C", "M", "M", "T", "shared T"});
  }
  std::string body(unsigned firstCallee, bool isProcess);
  std::string block(unsigned depth);
  std::string statement(unsigned depth);
  std::string lockUse(unsigned depth);
  std::string threadUse(unsigned depth);
  std::string oddity(unsigned depth);
  std::string threadClass();
  std::string threadPattern();

  Random random;
  ProgramShape shape;
  /// Leaves out the easy ways to a deadlock, which would hide those that take a cycle of threads.
  bool isCalm;
  // Of the body that is being written.
  unsigned firstCallee = 0;
  bool inLoop = false;
  std::vector<std::string> unusedLabels;
  unsigned handleCount = 0;
};

std::string Generator::body(unsigned first, bool isProcess) {
  firstCallee = shape.unbounded ? 0 : first;
  unusedLabels = {"x", "y"};
  unsigned depth = shape.isSmall ? 1 : 2;
  std::string text = isProcess ? threadUse(depth) : "";
  text += block(depth);
  if (isProcess && !isCalm && random.percent(15))
    text += "acquire " + lock() + "; ";
  return "{ " + text + "}\n";
}

std::string Generator::block(unsigned depth) {
  std::string text;
  for (unsigned count = random.between(depth == 0 ? 0 : 1, 2); count > 0; --count) {
    if (!unusedLabels.empty() && random.percent(25)) {
      std::swap(random.pick(unusedLabels), unusedLabels.back());
      text += unusedLabels.back() + ": ";
      unusedLabels.pop_back();
    }
    text += statement(depth);
  }
  return text;
}

// Each draw is a statement of its own, as C++ leaves the order of operands open.
std::string Generator::statement(unsigned depth) {
  unsigned kind = random.below(100);
  if (kind < 12 || (depth == 0 && kind < 40))
    return random.pick({"write r; ", "read r; "});
  if (depth == 0)
    return kind < 70 ? "locked " + lock() + " { } " : threadUse(0);
  if (kind < 50)
    return lockUse(depth - 1);
  if (kind < 78)
    return threadUse(depth - 1);
  if (kind < 84 && !isCalm)
    return oddity(depth - 1);
  bool loops = kind < 89;
  bool wasInLoop = std::exchange(inLoop, inLoop || loops);
  std::string first = block(depth - 1);
  inLoop = wasInLoop;
  if (loops)
    return "loop { " + first + "} ";
  return "choice { " + first + "} or { " + block(depth - 1) + "} ";
}

std::string Generator::lockUse(unsigned depth) {
  std::string first = lock();
  std::string second = lock();
  std::string inside = block(depth);
  switch (random.below(8) + (isCalm ? 3 : 0)) {
  case 0:
    return "acquire " + first + "; acquire " + second + "; release " + first + "; " + inside +
           "release " + second + "; ";
  case 1:
    return "acquire " + first + "; " + inside + "release " + first + "; acquire " + first + "; " +
           block(depth) + "release " + first + "; ";
  case 2:
    return "take(); " + inside + "drop(); ";
  default:
    return "locked " + first + " { " + inside + "} ";
  }
}

std::string Generator::threadUse(unsigned depth) {
  unsigned kind = random.below(10);
  if (kind == 0 || firstCallee == procedureCount || (inLoop && !shape.unbounded))
    return "join; ";
  std::string call = "p" + std::to_string(random.between(firstCallee, procedureCount - 1)) + "()";
  std::string text;
  if (kind < 4) {
    // The naive explorer cannot see to the end of a recursion that takes no step.
    text = (shape.unbounded ? "do tick; " : "") + call + "; ";
  } else if (kind < 8) {
    text = "spawn " + call + "; ";
    if (shape.unbounded && random.percent(30))
      text = "loop { " + text + "} ";
    if (random.percent(40))
      text += random.percent(70) ? "join; " : "locked " + lock() + " { join; } ";
  } else {
    std::string handle = "h" + std::to_string(handleCount++);
    text = "spawn " + call + " as " + handle + "; " + block(depth);
    text += random.pick({"opt", "choice", isCalm ? "locked N" : "locked B"}) + " { join " + handle +
            "; } ";
  }
  return shape.unbounded && random.percent(60) ? "opt { " + text + "} " : text;
}

std::string Generator::oddity(unsigned depth) {
  if (!shape.leavesClass)
    return random.pick({"opt { end; } ", "opt { acquire C; end; } ", "while true { } ", "skip; ",
                        "opt { assert false; } "});
  std::string inside = block(depth);
  switch (random.below(6)) {
  case 0:
    return "if flag { " + inside + "} ";
  case 1:
    return random.pick({"flag = true; ", "flag = not flag; "}) + inside;
  case 2:
    return "await flag; " + inside;
  case 3:
    return random.pick({"take(); ", "drop(); ", "acquire M; ", "opt { release M; acquire M; } "}) +
           inside;
  default:
    std::string name = lock();
    return "try " + name + " { " + inside + "} else { " + block(depth) + "} ";
  }
}

std::string Generator::threadClass() {
  return random.pick({"[at x]", "[at x]", "[at y]", "[at y]", "[finished]", "[holding A]",
                      "[holding M]", "[at x holding nothing]", "[holding only B]",
                      "[holding A and B]", "[holding T]", "[in p1]", "[at y in p2]", "[P at x]",
                      "[P finished]", "[not finished]", "[stack (p2 .* p1)]", "[stack (p2)]",
                      "[not at x, holding B]"});
}

std::string Generator::threadPattern() {
  std::string text;
  for (unsigned count = random.between(2, 4); count > 0; --count) {
    text += random.percent(30) ? ".*" : threadClass();
    if (text.back() == ']' && random.percent(25))
      text += "*";
    text += " ";
  }
  return "(" + text + ")";
}

std::string Generator::run() {
  std::string text =
      "lock A, B, C;\nreentrant lock M, N;\nrw lock T;\nresource r;\naction tick;\nsystem S {\n"
      "  proc take() { acquire C; }\n  proc drop() { release C; }\n";
  if (shape.leavesClass)
    text += "  shared flag: bool = false;\n";
  for (unsigned index = 0; index < procedureCount; ++index)
    text += "  proc p" + std::to_string(index) + "() " + body(index + 1, false);
  text += "  process P " + body(0, true);
  if (random.percent(30))
    text += "  process Q " + body(1, true);
  text += "}\n";

  text += "assert deadlock_free(S);\nassert race_free(S);\n";
  for (unsigned size :
       shape.isSmall ? std::vector{random.between(1, 2)} : std::vector<unsigned>{1, 2, 2, 3}) {
    text += "assert unreachable(S";
    for (unsigned count = 0; count < size; ++count)
      text += ", " + threadClass();
    text += ");\n";
  }
  for (unsigned count = shape.isSmall ? 1 : 2; count > 0; --count)
    text += "assert never(S, " + threadPattern() + ");\n";
  return text;
}

} // namespace

std::string randomLockProgram(uint64_t seed, ProgramShape shape) {
  return Generator(seed, shape).run();
}

} // namespace parley::test
