// Systems that choose the values of their messages freely, against the naive explorer.

#include "passes/system/Tabulator.h"
#include "test/support/Examine.h"
#include "test/support/Model.h"
#include "test/support/NaiveSystem.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

/// Two clients send requests, and a server keeps some of their values and acts on them.
class RequestWriter {
public:
  explicit RequestWriter(uint64_t seed) : random(seed), sharesState(random.percent(15)) {}

  std::string write() {
    std::string text = random.percent(30) ? "channels per_message;\n" : "";
    text += "process C[2], Hub; message m(k: 0..1, v: 0..1), ok; lock L;\nsystem S {\n";
    text += "process C[i] { var x: 0..1 = 0; if i == 0 { " + client() + "} else { ";
    text += (random.percent(50) ? client() : "") + "} }\n";
    text += "process Hub { var x: 0..1 = 0; loop { choice { " + service();
    if (random.percent(40))
      text += "} or { " + service();
    return text + "} } }\n}\n";
  }

private:
  std::string request() {
    std::string text = "choice for k in 0..1 { choice for v in 0..1 { ";
    text += random.pick({"", "", "when k != v; ", "when v >= x; "});
    text += random.pick({"send m(k, v) to Hub; ", "send m(k, v) to Hub; ", "send m(x, v) to Hub; ",
                         "send m(k, v) to Hub with k; "});
    // What follows is the same for every value, or for some, or for none.
    for (const char *closing : {"} ", "} "})
      text += random.pick({"", "", "", "x = k; ", "if k == 1 { end; } ", "receive ok from Hub; ",
                           "opt { receive ok from Hub; x = 1 - x; } ", "assert x + k < 2; ",
                           "choice { receive ok from Hub; } or { locked L { } } "}) +
              closing;
    return text;
  }

  std::string client() {
    std::string text = random.pick({"loop { ", "loop { ", "opt { "});
    text += request();
    text += random.percent(30) ? request() : "";
    return text + random.pick({"receive ok from Hub; ", "opt { receive ok from Hub; } ", ""}) +
           "} ";
  }

  std::string service() {
    std::string text = random.pick({"receive m(let k, let v) from C[let c]; ",
                                    "receive m(let k, let v) from C[let c]; ",
                                    "receive m(x, let v) from C[let c]; var k: 0..1 = 0; ",
                                    "receive m(let k, let v) from C[let c] with 0; "});
    for (unsigned count = random.between(1, 2); count > 0; --count)
      text +=
          random.pick({"x = v; ", "x = v; ", "if k == 1 { x = v; } ", "assert k + v + x < 3; ",
                       "if k + v + x == 3 { end; } ", "if v > x { receive m(_, _) from C[c]; } "});
    text += sharesState ? "locked L { } " : "";
    return text + random.pick({"send ok to C[c]; ", "send ok to C[c]; ",
                               "if v >= x { send ok to C[c]; } "});
  }

  Random random;
  bool sharesState;
};

bool hasBundle(Model &model) {
  Query query = model.query();
  Tabulator tabulator(model.module()[model.object("S")].as<System>(), query.vocabulary(),
                      {.bundlesSends = true}, query.budget);
  tabulator.expand(0, tabulator.tables().threads[0].initial);
  return llvm::any_of(tabulator.tables().channels, [](const ChannelTable &channel) {
    return llvm::any_of(channel.messages,
                        [](const Message &message) { return !message.alternatives.empty(); });
  });
}

TEST(Bundles, ChangeNoVerdict) {
  size_t bundled = 0;
  for (uint64_t seed : seeds(100)) {
    examine(seed, RequestWriter(seed).write(), [&](const std::string &text) {
      Model model(text);
      int32_t bound = seed % 4 == 0 ? 2 : 1;
      NaiveSystem naive(model.object("S"), model.query(), {.within = bound, .states = 3'000});
      if (!naive.exact)
        return leaveOut();
      bundled += hasBundle(model);
      auto check = [&](const std::string &name) {
        return model.check(name + "(S) within " + std::to_string(bound)).verdict;
      };
      auto verdictFor = [](bool isRefuted) { return isRefuted ? Verdict::Fails : Verdict::Holds; };
      bool errs = naive.hasRuntimeError();
      EXPECT_EQ(check("deadlock_free"), verdictFor(errs || naive.hasDeadlock()));
      for (auto [name, isFalse] : {std::pair("progress", errs || naive.starvesThread()),
                                   std::pair("delivers", naive.strandsMessage())}) {
        Verdict verdict = check(name);
        EXPECT_FALSE(isFalse && verdict == Verdict::Holds) << name;
        EXPECT_TRUE(errs || naive.heldUp || verdict == verdictFor(isFalse)) << name;
      }
    });
  }
  EXPECT_VARIETY(bundled > 30);
}

} // namespace
} // namespace parley::test
