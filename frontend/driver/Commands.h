// The commands that work on a file. Each gets a session, in which the file has been loaded.

#pragma once

#include "frontend/driver/run/Session.h"

namespace parley {

void runCheck(Session &session);
/// Also runs `show`, which prints the IR of one object.
void runCompile(Session &session);
void runDraw(Session &session);
void runSimulate(Session &session);
/// Reads the file itself, as imports and names do not matter to it.
void runFmt(Session &session, llvm::StringRef path);

} // namespace parley
