#include "frontend/driver/run/Session.h"

#include <gtest/gtest.h>

namespace parley {
namespace {

class Recorder : public Report {
public:
  void print(const Diagnostic &diagnostic) override { codes.push_back(diagnostic.code); }

  std::vector<Code> codes;
};

TEST(Session, AFaultInParleyIsNoVerdictAndCannotBeExpected) {
  Options options;
  options.verify = true;
  Recorder recorder;
  Watchdog watchdog(UINT64_MAX);
  Session session(options, recorder, watchdog);
  const SourceFile &file = session.compilation.sources.add("a", "// expected-error 0+ {{replay}}");

  Attempt attempt = session.attempt("work", std::nullopt, [](const Query &) -> Outcome {
    throw InternalError("a witness did not replay");
  });
  EXPECT_EQ(attempt.outcome.verdict, Verdict::Unknown);
  session.report(doubtOf(attempt.outcome, "cannot decide", file.loc(0, 1)));
  session.finish();
  EXPECT_EQ(recorder.codes, std::vector{Code::Internal});
  EXPECT_EQ(recorder.exitStatus(), ExitStatus::BadInput);
}

} // namespace
} // namespace parley
