#include "RandomFamilies.h"

#include "test/support/Model.h"

namespace parley::test {
namespace {

class HubWriter {
public:
  explicit HubWriter(uint64_t seed) : random(seed), usesSentinel(random.percent(30)) {}

  std::string write(unsigned members, const std::string &opening) {
    std::string range = usesSentinel ? "0..N" : "0..N - 1";
    std::string none = usesSentinel ? "N" : "0";
    std::string text = "const N = " + std::to_string(members) + ";\n";
    text += random.percent(30) ? "channels per_message;\n" : "";
    text +=
        "process Hub, W[N]; message a, b, who(w: " + range + "); lock L; resource r;\nsystem S {\n";
    text += "shared last: " + range + " = " + none + "; shared flags: bool[N] = false;\n";
    text += "proc same(p: " + range + ", q: " + range + "): bool { return p == q; }\n";
    text += "proc poke(p: process) { send b to p; }\n";
    std::string locals = "var x: " + range + " = " + none + "; var y: " + range + " = " + none +
                         "; var seen: bool[N] = false; var ok: bool = true;\n";
    sharesVariables = random.percent(30);
    isHub = true;
    text += "process Hub { " + locals + "loop { choice { receive a from W[let k]; x = k; " +
            block(2) + "} or { receive who(let k) from W[let j]; x = j; y = k; " + block(2) +
            "} } }\n";
    isHub = false;
    text += "process W[i] { " + opening + locals + (random.percent(70) ? "loop" : "opt") +
            " { x = i; " +
            random.pick({"send a to Hub; ", "send who(i) to Hub; ", "send who(x) to Hub; "}) +
            block(2) + "} }\n}\n";
    return text;
  }

private:
  std::string index() {
    if (random.percent(2))
      return random.pick({"0", "1", "(x + 1) % N"});
    return !isHub && random.percent(30) ? "i" : random.pick({"x", "x", "x", "y"});
  }

  std::string condition() {
    if (random.percent(2))
      return "x < y";
    if (sharesVariables && random.percent(40))
      return random.percent(50) ? "last == " + index() : "flags[" + index() + "]";
    return random.percent(40) ? "seen[" + index() + "]"
                              : index() + random.pick({" == ", " != "}) + index();
  }

  std::string message() {
    if (isHub)
      return random.pick({"send b to W[x]; ", "send b to W[x]; ", "poke(W[x]); ",
                          "send b to W[y]; ", "send who(y) to W[x]; ", "receive a from W[x]; "});
    return random.pick({"receive b from Hub; ", "receive b from Hub; ", "send a to Hub; ",
                        "choice { receive b from _; } or { receive who(let v) from Hub; y = v; } ",
                        "opt { receive who(i) from Hub; } ", "if y != i { send b to W[y]; } "});
  }

  std::string statement(unsigned depth) {
    switch (random.below(depth == 0 ? 7 : 10)) {
    case 0:
      return "y = " + index() + "; ";
    case 1:
      return "seen[" + index() + "] = " + random.pick({"true", "false", "not ok"}) + "; ";
    case 2:
      if (sharesVariables && random.percent(30))
        return "await " + condition() + "; ";
      if (sharesVariables)
        return random.percent(50) ? "last = " + index() + "; " : "flags[" + index() + "] = ok; ";
      return "ok = same(" + index() + ", x); ";
    case 3:
      return random.percent(30) ? "assert " + condition() + " or ok; "
                                : random.pick({"y = x; ", "write r; "});
    case 7:
      return "if " + condition() + " { " + block(depth - 1) + "} ";
    case 8:
      return "opt { " + block(depth - 1) + "} ";
    case 9:
      return "locked L { " + block(depth - 1) + "} ";
    default:
      return message();
    }
  }

  std::string block(unsigned depth) {
    std::string text;
    for (unsigned count = random.between(1, 2); count > 0; --count)
      text += statement(depth);
    return text;
  }

  Random random;
  bool usesSentinel;
  bool sharesVariables = false;
  bool isHub = false;
};

// In these, `i` is the own index, and `j` that of the partner in the other family.

constexpr std::array clientStatements = {
    "receive b from Server[j]; ",
    "opt { receive b from Server[j]; } ",
    "opt { receive client(let v) from Server[j]; assert v == i; } ",
    "opt { receive server(let v) from Server[j]; send a to Server[v]; } ",
    "send client(i) to Server[j]; ",
    "serverOf[i] = j; ",
    "opt { await clientOf[j] == i; } ",
    "if serverOf[i] == j { write r; } ",
    "if not busy[j] { write r; } ",
    "poke(Server[j]); "};

constexpr std::array serverStatements = {
    "send b to Client[j]; ",
    "send b to Client[j]; ",
    "send client(j) to Client[j]; ",
    "send server(i) to Client[j]; ",
    "opt { receive client(let v) from Client[j]; assert v == j; } ",
    "clientOf[i] = j; ",
    "busy[i] = not busy[i]; ",
    "if serverOf[j] == i { write r; } ",
    "assert not seen[j]; seen[j] = true; ",
    "if seen[j] { send b to Client[last]; } seen[j] = true; last = j; "};

/// Each of these makes one place serve both families, or names a member.
constexpr std::array mixUps = {"assert i != j; ",   "busy[i] = true; busy[j] = false; ",
                               "clientOf[j] = i; ", "serverOf[i] = i; ",
                               "serverOf[0] = 3; ", "clientOf[i] = 0; "};

std::string someOf(llvm::ArrayRef<const char *> statements, Random &random) {
  std::string text = random.percent(6) ? random.pick(mixUps) : "";
  for (unsigned count = random.between(1, 2); count > 0; --count)
    text += statements[random.below(statements.size())];
  return text;
}

} // namespace

std::string randomHub(uint64_t seed, unsigned members, const std::string &opening) {
  return HubWriter(seed).write(members, opening);
}

std::string randomAwaiters(uint64_t seed) {
  constexpr std::array statements = {"await owner == N; ",
                                     "await owner == i; ",
                                     "await owner != i; ",
                                     "await not flags[i]; ",
                                     "owner = i; ",
                                     "owner = N; ",
                                     "flags[i] = true; ",
                                     "if owner != N { flags[i] = false; } ",
                                     "atomic { if owner != N { flags[owner] = false; } } ",
                                     "atomic { await owner == N; owner = i; } "};
  Random random(seed);
  std::string code = random.percent(70) ? "loop { " : "while true { ";
  code += statements[random.below(4)];
  for (unsigned count = random.between(1, 3); count > 0; --count)
    code += random.pick(statements);
  return "const N = 3; process W[N]; system S { shared owner: 0..N = N; "
         "shared flags: bool[N] = false; process W[i] { " +
         code + "} } }";
}

std::string randomClientsAndServers(uint64_t seed) {
  Random random(seed);
  std::string text =
      random.pick({"process Client[3], Server[3];", "process Server[3], Client[3];"});
  text += R"(
    message a, b, client(c: 0..2), server(s: 0..2); resource r;
    system S {
      shared serverOf: (0..3)[3] = 3; shared clientOf: (0..3)[3] = 3; shared busy: bool[3] = false;
      proc poke(p: process) { send a to p; }
  )";
  // A free choice of a partner would name each one, so a desk pairs them.
  text += "process Client[i] { send a to Desk; opt { receive server(let j) from Desk; "
          "send a to Server[j]; " +
          someOf(clientStatements, random) + "} }\n";
  text += "process Server[i] { var seen: bool[3] = false; var last: 0..2 = 0; send b to Desk; "
          "loop { receive a from Client[let j]; " +
          someOf(serverStatements, random) + "} }\n";
  text += "process Desk { receive b from Server[let s]; receive a from Client[let c]; "
          "send server(s) to Client[c]; receive a from Client[let d]; ";
  text += random.pick({"send server(s) to Client[d]; ",
                       "receive b from Server[let t]; send server(t) to Client[d]; "});
  text +=
      random.percent(70) ? "loop { choice { receive a from _; } or { receive b from _; } } " : "";
  return text + "}\n}\n";
}

} // namespace parley::test
