// Export and then import keeps the scenarios of random graphs, unless the export warns.

#include "backend/export/Export.h"
#include "ir/source/Files.h"
#include "test/support/Charts.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"

#include <gtest/gtest.h>

namespace parley::test {
namespace {

struct Tally {
  size_t kept = 0;
  size_t lossy = 0;
};

void goRound(const std::string &source, llvm::StringRef extension, Tally &tally) {
  llvm::SmallString<128> path;
  ASSERT_FALSE(llvm::sys::fs::createTemporaryFile("round-trip", extension, path));
  llvm::FileRemover remover(path);

  Model original(source);
  // Only for these is equality always decided.
  if (original.check("cooperative(G)").verdict != Verdict::Holds)
    return;
  Diagnostics warnings;
  std::string text =
      exportGraph(original.object("G"), *findExportFormat(path), original.query(), warnings);
  ASSERT_FALSE(writeFile(path, text));
  SCOPED_TRACE(source + text);

  Model both(source + "import \"" + path.str().str() + "\" as Back;\n");
  if (!warnings.take().empty()) {
    ++tally.lossy;
    return;
  }
  ++tally.kept;
  EXPECT_EQ(both.check("equal(G, Back)").verdict, Verdict::Holds);
}

Tally goRoundRandomly(llvm::StringRef extension, const ChartOptions &options, bool hasGraphs) {
  Tally tally;
  for (uint64_t seed : seeds(100)) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    Random random(seed);
    Chart chart = hasGraphs && seed % 2 == 1 ? randomGraph(random, options, random.between(2, 4))
                                             : randomChart(random, options);
    goRound(options.declarations() + chart.text("G"), extension, tally);
  }
  return tally;
}

TEST(RoundTrip, Z120SaysEveryGraph) {
  Tally tally = goRoundRandomly("mpr", {.halves = 40}, /*hasGraphs=*/true);
  EXPECT_GT(tally.kept, 30U);
  EXPECT_EQ(tally.lossy, 0U);
}

TEST(RoundTrip, UmlSaysEveryChartOfWholeArrows) {
  for (llvm::StringRef extension : {"mmd", "puml"}) {
    Tally tally = goRoundRandomly(extension, {.halves = 0}, /*hasGraphs=*/false);
    EXPECT_GT(tally.kept, 30U);
    EXPECT_EQ(tally.lossy, 0U);
  }
}

TEST(RoundTrip, MscgenSaysEveryChartWithoutBlocks) {
  ChartOptions options = {.length = 8, .depth = 0, .halves = 70};
  Tally tally = goRoundRandomly("msc", options, /*hasGraphs=*/false);
  EXPECT_GT(tally.kept, 30U);
  EXPECT_EQ(tally.lossy, 0U);
}

TEST(RoundTrip, WhatIsLostIsWarnedOf) {
  for (llvm::StringRef extension : {"mmd", "puml", "msc"}) {
    Tally tally = goRoundRandomly(extension, {.halves = 40}, /*hasGraphs=*/true);
    EXPECT_GT(tally.kept, 0U);
    EXPECT_GT(tally.lossy, 0U);
  }
}

} // namespace
} // namespace parley::test
