// The libraries that ship inside the binary: the .parley files of this folder.

#include "frontend/elaborate/Subjects.h"
#include "ir/support/Embedded.h"

namespace parley::elaborate {

std::optional<llvm::StringRef> findLibrary(llvm::StringRef name) {
  static constexpr EmbeddedFile libraries[] = {
#include "embedded/Libraries.inc"
  };
  name.consume_back(".parley");
  return findEmbedded(libraries, (name + ".parley").str());
}

} // namespace parley::elaborate
