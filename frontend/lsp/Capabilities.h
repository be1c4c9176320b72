// What the editor and the server tell each other that they can do.

#pragma once

#include "frontend/lsp/features/Features.h"

namespace parley::lsp {

/// Both take the parameters of `initialize`.
Abilities abilitiesOf(const json::Value &params);
std::vector<std::string> workspaceFoldersOf(const json::Value &params);

/// The answer to `initialize`.
json::Value describeServer(const Abilities &abilities);
/// Asks to be told of changes on the disk.
json::Value fileWatchRegistration();

} // namespace parley::lsp
