#include "test/support/RandomSystem.h"

#include "test/support/Model.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace parley::test {
namespace {

constexpr unsigned procedureCount = 3;
constexpr unsigned deepestBlock = 2;

/// No expression here draws twice, as C++ leaves the order of operands open.
class SystemWriter {
public:
  SystemWriter(uint64_t seed, const SystemKnobs &knobs)
      : random(seed), knobs(knobs), pieces(knobs.processes) {}

  std::string write() {
    std::string text = knobs.perMessage ? "channels per_message;\n" : "";
    text += "process P[" + llvm::utostr(knobs.processes) + "];\n";
    text += "message a, b, m(v: 0..1);\naction x, y;\nlock L[2];\nreentrant lock R;\nrw lock W;\n"
            "resource r[2];\nsystem S {\n";
    if (knobs.shared)
      text += "  shared g: 0..2 = 0;\n  shared flag: bool[2] = false;\n";
    for (procedure = 0; hasProcedures() && procedure < procedureCount; ++procedure) {
      text += "  proc f" + llvm::utostr(procedure) + (knobs.variables ? "(n: 0..2): 0..2" : "()");
      text += " { " + body(knobs.size - 1, {}) + (knobs.variables ? "return n; }\n" : "}\n");
    }
    inProcess = true;
    if (knobs.messages && knobs.processes > 1)
      converse();
    for (self = 0; self < knobs.processes; ++self) {
      text += "  process P[" + llvm::utostr(self) + "] { ";
      text += (knobs.variables ? "var n: 0..2 = 0; " : "") + processBody() + "}\n";
    }
    if (knobs.final)
      text += "  final " + finalCondition() + ";\n";
    return text + "}\n";
  }

private:
  using Piece = std::string (SystemWriter::*)();

  bool hasProcedures() const { return knobs.procedures || knobs.recursion || knobs.spawn; }
  bool talks() const { return knobs.messages && knobs.processes > 1 && inProcess; }
  unsigned otherThan(unsigned process) {
    return (process + random.between(1, knobs.processes - 1)) % knobs.processes;
  }
  static std::string nameOf(unsigned process) { return "P[" + llvm::utostr(process) + "]"; }

  /// Sends and receives that fit together, so that not every system deadlocks at once.
  void converse() {
    sparse = random.percent(60);
    repeats = random.percent(40);
    for (unsigned count = random.between(1, knobs.size); count > 0; --count) {
      unsigned sender = random.below(knobs.processes);
      unsigned receiver = otherThan(sender);
      std::string to = " to " + nameOf(receiver) + "; ";
      std::string from = " from " + nameOf(sender) + "; ";
      bool branches = random.percent(30);
      std::string name = random.pick({"a", "b", "m(1)"});
      pieces[sender].push_back(branches ? "choice { send a" + to + "} or { send b" + to + "} "
                                        : "send " + name + to);
      pieces[receiver].push_back(
          withWayOut(branches ? "choice { receive a" + from + "} or { receive b" + from + "} "
                              : "receive " + name + from));
    }
  }

  std::string withWayOut(const std::string &waiting) {
    if (knobs.impatience == 0 || !random.percent(knobs.impatience))
      return waiting;
    if (random.percent(30))
      return random.pick({"opt { ", "loop { "}) + waiting + "} ";
    return "choice { " + waiting + "} or { " +
           random.pick(
               {"do x; ", "do y; ", "end; ", knobs.variables ? "when n != 1; do x; " : ""}) +
           "} ";
  }

  std::string processBody() {
    unsigned extra = pieces[self].empty() ? knobs.size : knobs.size / 2;
    std::string text = body(sparse ? random.percent(40) : extra, pieces[self]);
    return repeats ? "loop { " + text + "} " : text;
  }

  std::string body(unsigned size, std::vector<std::string> parts) {
    auto insert = [&](const std::string &part) {
      parts.insert(parts.begin() + random.below(parts.size() + 1), part);
    };
    for (unsigned count = size <= 1 ? size : random.between(1, size); count > 0; --count)
      insert(statement());
    insert("here: ");
    return llvm::join(parts, "");
  }

  std::string finalCondition() {
    std::string process = nameOf(random.below(knobs.processes));
    if (knobs.variables && random.percent(60))
      return process + random.pick({".n == 0", ".n != 1"});
    return random.pick({"", "not "}) + process + " at here";
  }

  std::string block(bool mayGuard = false) {
    llvm::SaveAndRestore deeper(depth, depth + 1);
    std::string text = "{ ";
    if (mayGuard && knobs.variables && random.percent(25))
      text += "when " + localCondition() + "; ";
    for (unsigned count = random.percent(10) ? 0 : random.between(1, 2); count > 0; --count)
      text += statement();
    return text + "} ";
  }

  std::string statement() {
    bool nests = depth < deepestBlock;
    bool locks = knobs.plainLocks || knobs.reentrantLocks || knobs.readWriteLocks;
    bool calls =
        hasProcedures() && (inProcess || knobs.recursion || procedure + 1 < procedureCount);
    std::vector<Piece> options = {&SystemWriter::action};
    auto offer = [&](bool allowed, size_t weight, Piece piece) {
      options.insert(options.end(), allowed ? weight : 0, piece);
    };
    offer(talks(), 3, &SystemWriter::send);
    offer(talks(), 3, &SystemWriter::receive);
    offer(nests, 4, &SystemWriter::choice);
    offer(knobs.variables, 2, &SystemWriter::assignment);
    offer(nests && (knobs.variables || knobs.shared), 1, &SystemWriter::conditional);
    offer(knobs.jumps && depth > 0, 1, &SystemWriter::jump);
    offer(nests && locks, 5, &SystemWriter::critical);
    offer(knobs.shared, 3, &SystemWriter::sharing);
    offer(knobs.resources, 3, &SystemWriter::access);
    offer(calls, 2, &SystemWriter::call);
    offer(calls && knobs.spawn, 3, &SystemWriter::spawn);
    offer(knobs.join, 1, &SystemWriter::join);
    return (this->*random.pick(options))();
  }

  std::string action() { return random.pick({"do x; ", "do y; ", "skip; "}); }
  std::string join() { return "join; "; }
  std::string localCondition() {
    return random.pick({"n == 0", "n != 0", "n < 2", "n == 1 or n == 2"});
  }

  std::string send() {
    std::string text = "send " + random.pick({"a", "b", knobs.variables ? "m(n % 2)" : "m(0)"});
    text += " to " + nameOf(otherThan(self));
    return text +
           (knobs.tags ? random.pick({"", " with 1", knobs.variables ? " with n" : ""}) : "") +
           "; ";
  }

  std::string receive() { return withWayOut(bareReceive()); }

  std::string bareReceive() {
    std::string from = " from " + (random.percent(25) ? "P[_]" : nameOf(otherThan(self)));
    if (knobs.variables && random.percent(25))
      return knobs.tags && random.percent(50) ? "receive a" + from + " with let t; n = t; "
                                              : "receive m(let v)" + from + "; n = v; ";
    std::string text = "receive " + random.pick({"a", "b", "m(_)", "m(0)"}) + from;
    return text + (knobs.tags ? random.pick({"", " with 0", " with 1"}) : "") + "; ";
  }

  std::string choice() {
    if (random.percent(35))
      return "opt " + block(true);
    if (random.percent(40)) {
      llvm::SaveAndRestore inside(inLoop, true);
      return "loop " + block(true);
    }
    std::string text = "choice " + block(true);
    return text + "or " + block(true);
  }

  std::string assignment() {
    if (knobs.errors && random.percent(25))
      return random.pick({"n = n + 1; ", "assert n != 2; ", "n = 2 / n; "});
    return random.pick(
        {"n = (n + 1) % 3; ", "n = 0; ", "n = 2 - n; ", "choice for k in 0..1 { n = k; } "});
  }

  std::string conditional() {
    bool isLocal = knobs.variables && (!knobs.shared || random.percent(50));
    std::string condition =
        isLocal ? localCondition() : random.pick({"g == 0", "flag[0]", "not flag[1]"});
    if (random.percent(20)) {
      llvm::SaveAndRestore inside(inLoop, true);
      return "while " + condition + " " + block();
    }
    std::string text = "if " + condition + " " + block();
    return random.percent(50) ? text : text + "else " + block();
  }

  std::string jump() {
    if (inLoop && random.percent(50))
      return "break; ";
    if (!inProcess && random.percent(50))
      return knobs.variables ? "return 1; " : "return; ";
    return random.pick({"goto here; ", "end; "});
  }

  std::string lock() {
    std::vector<const char *> options;
    if (knobs.plainLocks)
      options.insert(options.end(), {"L[0]", "L[1]", knobs.variables ? "L[n % 2]" : "L[0]"});
    if (knobs.reentrantLocks)
      options.insert(options.end(), {"R", "R"});
    if (knobs.readWriteLocks)
      options.insert(options.end(), {"W", "shared W", "shared W"});
    return random.pick(options);
  }

  std::string critical() {
    std::string name = lock();
    if (knobs.looseLocks && random.percent(40)) {
      std::string other = lock();
      if (random.percent(25))
        return (knobs.errors ? random.pick({"acquire ", "release "}) : "acquire ") + name + "; ";
      return "acquire " + name + "; acquire " + other + "; release " + name + "; " + action() +
             "release " + other + "; ";
    }
    if (!knobs.tryLocks || random.percent(60))
      return "locked " + name + " " + block();
    std::string text = "try " + name + " " + block();
    return text + "else " + block();
  }

  std::string sharing() {
    if (knobs.errors && random.percent(15))
      return random.pick({"g = g + 1; ", "assert g < 2; ", "flag[g] = true; "});
    if (knobs.variables && random.percent(25))
      return random.pick({"n = g; ", "g = n; ", "await g != n; "});
    return random.pick({"g = (g + 1) % 3; ", "g = 0; ", "flag[0] = true; ",
                        "flag[g % 2] = not flag[1]; ", "await not flag[0]; ", "await g < 2; ",
                        "atomic { await g > 0; g = g - 1; } ", "atomic { flag = false; g = 1; } "});
  }

  std::string access() {
    return random.pick({"read r[0]; ", "write r[0]; ", "read r[1]; ", "write r[1]; "});
  }

  std::string invocation() {
    unsigned first = inProcess || knobs.recursion ? 0 : procedure + 1;
    std::string name = "f" + llvm::utostr(random.between(first, procedureCount - 1));
    return name +
           (knobs.variables ? random.pick({"(n)", "(1)", knobs.shared ? "(g)" : "(0)"}) : "()");
  }

  std::string call() {
    std::string text = knobs.variables && random.percent(50) ? "n = " : "";
    text += invocation() + "; ";
    return knobs.recursion && !inProcess ? "opt { do x; " + text + "} " : text;
  }

  std::string spawn() {
    std::string text = "spawn " + invocation();
    if (!knobs.join || random.percent(60))
      return text + "; ";
    llvm::SaveAndRestore deeper(depth, depth + 1);
    return text + " as h; " + statement() + "join h; ";
  }

  Random random;
  const SystemKnobs &knobs;
  /// By process: its part of the conversation.
  std::vector<std::vector<std::string>> pieces;
  /// Whether processes do little but their parts, and whether they do them again and again.
  bool sparse = false;
  bool repeats = false;
  bool inProcess = false;
  bool inLoop = false;
  unsigned self = 0;
  unsigned procedure = 0;
  unsigned depth = 0;
};

} // namespace

SystemKnobs SystemKnobs::finite(uint64_t seed) {
  Random random(~seed);
  SystemKnobs knobs = {.processes = random.between(2, 3), .messages = random.percent(70)};
  for (bool *knob : {&knobs.tags, &knobs.perMessage, &knobs.variables, &knobs.errors, &knobs.jumps,
                     &knobs.final, &knobs.procedures})
    *knob = random.percent(40);
  for (bool *knob : {&knobs.plainLocks, &knobs.reentrantLocks, &knobs.readWriteLocks,
                     &knobs.tryLocks, &knobs.looseLocks, &knobs.shared, &knobs.resources})
    *knob = random.percent(knobs.messages ? 15 : 50);
  return knobs;
}

SystemKnobs SystemKnobs::mixed(uint64_t seed) {
  SystemKnobs knobs = finite(seed);
  Random random(seed + 1);
  knobs.messages = knobs.plainLocks = knobs.resources = true;
  knobs.size = random.between(2, 3);
  knobs.impatience = random.between(0, 80);
  for (bool *knob : {&knobs.perMessage, &knobs.reentrantLocks, &knobs.readWriteLocks,
                     &knobs.tryLocks, &knobs.shared})
    *knob |= random.percent(30);
  return knobs;
}

std::string randomSystem(uint64_t seed, const SystemKnobs &knobs) {
  return SystemWriter(seed, knobs).write();
}

} // namespace parley::test
