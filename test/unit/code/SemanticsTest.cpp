// Hand-worked cases for the semantics of systems, judged by the naive explorer.

#include "backend/automata/Basics.h"
#include "backend/replay/Scenario.h"
#include "backend/replay/SystemRun.h"
#include "backend/replay/SystemWords.h"
#include "test/support/Model.h"
#include "test/support/NaiveSystem.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

constexpr const char *declarations = R"(
  process A, B, C, W[2];
  message a, b, m(v: 0..2);
  action x, y;
  lock L, K[2];
  reentrant lock R;
  rw lock T;
  resource r, cell[2];
)";

/// The words that apply to a system with this text: "error", "deadlock", "race", and "complete" if
/// it has a complete run.
std::string judge(const std::string &text, const std::string &before = "") {
  Model model(before + declarations + "system S {" + text + "}");
  NaiveSystem naive(model.object("S"), model.query(), {.within = 3});
  EXPECT_TRUE(naive.exact) << text;
  std::string words = naive.hasRuntimeError() ? " error" : "";
  words += naive.hasDeadlock() ? " deadlock" : "";
  words += naive.hasRace() ? " race" : "";
  words += shortestAccepted(naive.runs(/*complete=*/true)) ? " complete" : "";
  return words.empty() ? "" : words.substr(1);
}

std::string judgePair(const std::string &first, const std::string &second) {
  return judge("process A {" + first + "} process B {" + second + "}");
}

std::string judgeAlone(const std::string &code) { return judgePair(code, ""); }

constexpr const char *server = "loop { receive a from A; send b to A; }";

TEST(Messages, AreTakenInOrder) {
  std::string sender = "send a to B; send b to B;";
  EXPECT_EQ(judgePair(sender, "receive a from A; receive b from A;"), "complete");
  std::string crossed =
      "process A {" + sender + "} process B { receive b from A; receive a from A; }";
  EXPECT_EQ(judge(crossed), "deadlock");
  EXPECT_EQ(judge(crossed, "channels per_message;"), "complete");
}

TEST(Messages, MatchPatterns) {
  EXPECT_EQ(judgePair("send m(2) to B;", "receive m(let v) from A; assert v == 2;"), "complete");
  EXPECT_EQ(judgePair("send m(2) to B;", "receive m(_) from _;"), "complete");
  EXPECT_EQ(judgePair("send m(2) to B;", "receive m(1) from A;"), "deadlock");
  EXPECT_EQ(judge("process W[0] { receive a from W[let i]; assert i == 1; }"
                  "process W[i] { send a to W[0]; }"),
            "complete");
}

TEST(Messages, CarryTags) {
  EXPECT_EQ(judgePair("send a to B with -7;", "receive a from A;"), "complete");
  EXPECT_EQ(judgePair("send a to B;", "receive a from A with let t; assert t == 0;"), "complete");
  EXPECT_EQ(judgePair("send a to B;", "receive a from A with 1;"), "deadlock");
}

TEST(Choosing, CommitsWhereNoBranchOpensWithAReceive) {
  EXPECT_EQ(judgePair("opt { send a to B; } receive b from B;", server), "deadlock complete");
  EXPECT_EQ(judgePair("choice { send a to B; } or { } receive b from B;", server),
            "deadlock complete");
  EXPECT_EQ(judgePair("loop { opt { send a to B; } receive b from B; }", server),
            "deadlock complete");
}

TEST(Choosing, LeavesItToTheMessageWhereOneDoes) {
  EXPECT_EQ(judgePair("send b to B;", "choice { receive a from A; } or { receive b from A; }"),
            "complete");
  EXPECT_EQ(
      judgePair("opt { send a to B; } send b to B;", "opt { receive a from A; } receive b from A;"),
      "complete");
  EXPECT_EQ(judgePair("send b to B;", "var n: 0..2 = 0;"
                                      "choice { n = 1; receive a from A; } or { n = 2; }"
                                      "if n == 2 { receive b from A; }"),
            "complete");
  EXPECT_EQ(judge("proc take() { receive a from A; } process A { send b to B; }"
                  "process B { opt { take(); } receive b from A; }"),
            "complete");
}

TEST(Choosing, LooksThroughChoicesWithoutSteps) {
  EXPECT_EQ(judgeAlone("var n: 0..1 = 0; loop { opt { n = 1; } receive m(n) from B; }"),
            "complete");
}

TEST(Choosing, IsNotBlockedWhileThereIsAnotherAlternative) {
  EXPECT_EQ(judgeAlone("choice { receive a from B; } or { do x; }"), "complete");
  EXPECT_EQ(judgeAlone("choice { receive a from B; } or { locked L { } }"), "complete");
}

TEST(Choosing, CommitsToALockBeforeItWaits) {
  EXPECT_EQ(judgePair("acquire L; choice { receive a from B; } or { acquire L; }", "send a to A;"),
            "deadlock complete");
  EXPECT_EQ(judgeAlone("choice { await false; } or { do x; }"), "deadlock complete");
}

TEST(Choosing, OffersOnlyBranchesWhoseGuardIsTrue) {
  EXPECT_EQ(judgeAlone("choice { when false; assert false; } or { }"), "complete");
  EXPECT_EQ(judgeAlone("var n: 0..1 = 0; choice { when n == 1; }"), "deadlock");
  EXPECT_EQ(judgeAlone("var n: 0..2 = 0; loop { choice { when n < 2; n = n + 1; } }"), "complete");
}

TEST(EndPoints, LetAServerRest) {
  EXPECT_EQ(judgePair("send a to B; receive b from B;", server), "complete");
  EXPECT_EQ(judgePair("", "while true { receive a from A; }"), "deadlock");
}

TEST(EndPoints, LetAThreadStartNothing) {
  EXPECT_EQ(
      judgePair("receive b from B;", "opt { choice { send b to A; } or { receive a from A; } }"),
      "deadlock complete");
}

TEST(CompleteRuns, LeaveNoMessage) { EXPECT_EQ(judgeAlone("send a to B;"), ""); }

TEST(CompleteRuns, SatisfyFinal) {
  std::string counter = "process A { var n: 0..2 = 0; do x; n = n + 1; }";
  EXPECT_EQ(judge(counter + "final A.n == 1;"), "complete");
  EXPECT_EQ(judge(counter + "final A.n == 0;"), "");
  std::string labelled = "process A { if true { do x; good: } else { bad: } }";
  EXPECT_EQ(judge(labelled + "final A at good;"), "complete");
  EXPECT_EQ(judge(labelled + "final not A at good;"), "");
  EXPECT_EQ(judge(labelled + "final A at bad;"), "");
  EXPECT_EQ(judge("process A { loop { idle: receive a from B; } } process B { } final A at idle;"),
            "complete");
}

TEST(Deadlocks, NeedNotStopEveryThread) {
  EXPECT_EQ(judge("process A { receive a from B; } process B { receive a from A; }"
                  "process C { while true { do x; } }"),
            "deadlock");
  EXPECT_EQ(judgePair("receive a from B;", "while true { do x; }"), "");
  EXPECT_EQ(judgePair("receive a from B;", "send b to A; while true { do x; }"), "deadlock");
}

TEST(Deadlocks, NeedEverySenderToBeStuck) {
  EXPECT_EQ(
      judge("process A { receive a from _; } process B { } process C { while true { do x; } }"),
      "");
}

TEST(Deadlocks, DoNotIncludeSilentLoops) {
  EXPECT_EQ(judgePair("receive a from B;", "while true { }"), "");
}

TEST(Locks, BlockTheirOwnHolderUnlessReentrant) {
  EXPECT_EQ(judgeAlone("locked L { locked L { } }"), "deadlock");
  EXPECT_EQ(judgeAlone("locked R { locked R { } }"), "complete");
  EXPECT_EQ(judgePair("acquire R; acquire R; release R;", "locked R { }"), "deadlock complete");
}

TEST(Locks, AreReleasedOnEveryWayOut) {
  for (std::string code : {"loop { locked L { break; } }", "locked L { goto out; } out:",
                           "locked L { end; }", "leave();", "locked L { stop(); }",
                           "var i: 0..1 = 0; locked K[i] { i = 1; }", "try L { end; }"})
    EXPECT_EQ(judge("proc leave() { locked L { return; } } proc stop() { end; }"
                    "process A {" +
                    code + "} process B { locked L { } locked K[0] { } }"),
              "complete")
        << code;
}

TEST(Locks, CanBeTried) {
  EXPECT_EQ(judgeAlone("locked L { try L { assert false; } else { do x; } }"), "complete");
  EXPECT_EQ(judgeAlone("try L { } else { assert false; }"), "complete");
}

TEST(Locks, LetAWaitingWriterHoldBackReaders) {
  std::string twice = "locked shared T { locked shared T { } }";
  EXPECT_EQ(judgePair(twice, twice), "complete");
  EXPECT_EQ(judgePair(twice, "locked T { }"), "deadlock complete");
  EXPECT_EQ(
      judgePair("locked shared T { try shared T { } else { assert false; } }", "locked T { }"),
      "error complete");
}

TEST(Locks, GuardResources) {
  EXPECT_EQ(judgePair("locked L { write r; }", "locked L { read r; }"), "complete");
  EXPECT_EQ(judgePair("locked shared T { write r; }", "locked shared T { read r; }"),
            "race complete");
  EXPECT_EQ(judgePair("read r; write cell[0];", "read r; write cell[1];"), "complete");
}

TEST(SharedVariables, ChangeOneStatementAtATime) {
  std::string start = "shared n: 0..2 = 0; final n == 1;";
  EXPECT_EQ(judge(start + "process W[i] { n = n + 1; }"), "");
  EXPECT_EQ(judge(start + "process W[i] { var k: 0..2 = n; n = k + 1; }"), "complete");
  EXPECT_EQ(judge(start + "process W[i] { atomic { var k: 0..2 = n; n = k + 1; } }"), "");
}

TEST(SharedVariables, AreReadAtOnceForACall) {
  EXPECT_EQ(judge("shared n: 0..1 = 0; proc same(p: 0..1, q: 0..1) { assert p == q; }"
                  "process A { same(n, n); } process B { n = 1; }"),
            "complete");
}

TEST(SharedVariables, AreAwaitedWhileSomeThreadCanHelp) {
  std::string waiter = "shared go: bool = false; process A { await go; }";
  EXPECT_EQ(judge(waiter + "process B { go = true; }"), "complete");
  EXPECT_EQ(judge(waiter + "process B { while true { do x; } }"), "deadlock");
  EXPECT_EQ(judge(waiter + "process B { while true { go = false; } }"), "deadlock");
}

TEST(Variables, AreSetAnewEachTime) {
  EXPECT_EQ(
      judgeAlone("loop { var seen: bool[2] = false; assert not seen[1]; seen[1] = true; do x; }"),
      "complete");
}

TEST(Procedures, ReturnValuesAndRecurse) {
  EXPECT_EQ(judge("proc sum(n: 0..3): 0..6 { if n == 0 { return 0; } var rest: 0..6 = sum(n - 1);"
                  "return rest + n; } process A { var total: 0..6 = sum(3); assert total == 6; }"),
            "complete");
}

TEST(Threads, AreJoined) {
  std::string work = "proc work() { write r; } proc idle() { }";
  EXPECT_EQ(judge(work + "process A { spawn work(); join; read r; }"), "complete");
  EXPECT_EQ(judge(work + "process A { spawn work() as h; spawn idle(); join h; read r; }"),
            "complete");
  EXPECT_EQ(judge(work + "process A { spawn idle() as h; spawn work(); join h; read r; }"),
            "race complete");
}

TEST(Threads, StartWithoutLocks) {
  EXPECT_EQ(judge("proc work() { locked R { } } process A { locked R { spawn work(); join; } }"),
            "deadlock");
}

TEST(RuntimeErrors, EndTheRun) {
  for (std::string code :
       {"assert false;", "var n: 0..1 = 2;", "var n: 0..1 = 0; n = 1 / n;", "send m(3) to B;",
        "var s: bool[2] = true; s[2] = false;", "acquire K[2];", "send a to A;", "release L;",
        "acquire shared T; release T;"}) {
    EXPECT_EQ(judgeAlone(code), "error") << code;
    EXPECT_EQ(judgeAlone("var never: bool = false; if never {" + code + "}"), "complete") << code;
  }
}

TEST(Replay, ThatFailsIsAnInternalError) { EXPECT_THROW(confirmReplay(false), InternalError); }

TEST(Replay, RefusesWhatCannotHappen) {
  Model model(std::string(declarations) + "system S { process A { opt { send a to B; } }"
                                          "process B { receive a from A; } }");
  plain::SystemRun run(model.object("S"), model.query());
  const plain::Interpreter &interpreter = run.interpreter;
  Stack receiver = run.configuration.threads[1].stack;
  EXPECT_FALSE(run.take({plain::ThreadMove::Kind::Step, 1, receiver, ProcessId(0)}));
  EXPECT_FALSE(run.deadlock());

  Vocabulary &vocabulary = interpreter.vocabulary;
  LabelId label = vocabulary.label(vocabulary.findSignal(Signal::Kind::Message, "a"));
  EventId send = vocabulary.send(ProcessId(0), label, ProcessId(1));
  EventId receive = vocabulary.receive(ProcessId(1), label, ProcessId(0));
  EXPECT_TRUE(findRun(interpreter, {send, receive}, /*complete=*/true));
  EXPECT_TRUE(findRun(interpreter, {send}, /*complete=*/false));
  EXPECT_FALSE(findRun(interpreter, {send}, /*complete=*/true));
  EXPECT_FALSE(findRun(interpreter, {receive, send}, /*complete=*/false));
}

} // namespace
} // namespace parley::test
