// The data from which a report's script shows witnesses beside their sources.

#pragma once

#include "frontend/driver/report/Json.h"
#include "frontend/elaborate/Compilation.h"

namespace parley {

/// The rows of one witness in a report. The middle of a longer one is left out.
constexpr size_t reportRowLimit = 20'000;
/// The witnesses that one report draws, and the rows after which it begins no further one.
constexpr size_t reportWitnessLimit = 5'000;
constexpr size_t reportRowLimitInAll = 200'000;

class Viewers {
public:
  /// Another file of the command line begins.
  void forgetFiles() { sourceNumbers.clear(); }
  bool isFull() const {
    return witnessCount >= reportWitnessLimit || rowCount >= reportRowLimitInAll;
  }
  /// Writes the element that holds a witness, after one for each source that it is the first to
  /// need. The script puts the viewer next to it.
  void write(const Witness &witness, Code code, const Compilation &compilation,
             llvm::raw_ostream &out);

private:
  void writeSources(const Witness &witness, const Sources &sources, llvm::raw_ostream &out);
  void writePlace(Loc loc, const Sources &sources, Json &json) const;

  /// By name, so that the models of a Markdown file share one copy of it.
  llvm::StringMap<size_t> sourceNumbers;
  size_t sourceCount = 0;
  size_t witnessCount = 0;
  size_t rowCount = 0;
};

} // namespace parley
