// The shrinker, and how a twin's failure gets to it.

#include "test/support/Shrink.h"
#include "test/support/Examine.h"
#include "test/support/Model.h"

#include <gtest/gtest-spi.h>

namespace parley::test {
namespace {

TEST(Shrink, RemovesDeclarationsBranchesAndBlocks) {
  auto stillFails = [](llvm::StringRef text) {
    return text.contains("choice") && text.contains("do x;") && text.contains("do y;");
  };
  EXPECT_EQ(shrink("action z; loop { here: choice { do z; } or { opt { do x; } } or { do y; } }",
                   stillFails),
            "choice {\n  do x;\n} or {\n  do y;\n}\n");
}

TEST(Shrink, KeepsTheFailureAndNotJustAnyFailure) {
  auto claimSafety = [](const std::string &text) {
    EXPECT_EQ(Model(text).check("safe(G)").verdict, Verdict::Holds);
  };
  EXPECT_NONFATAL_FAILURE(
      examine(7, "process P, Q; message a;\n",
              "message b; chart G { P -> Q : b; loop { opt { P sends a to Q; } } }", claimSafety),
      "seed 7 shrinks to\nprocess P, Q; message a;\nchart G {\n  P sends a to Q;\n}\n");
}

} // namespace
} // namespace parley::test
