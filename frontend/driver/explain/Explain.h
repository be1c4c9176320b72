// `parley explain`: a page on each diagnostic, check and derived object.

#pragma once

#include "frontend/driver/report/Report.h"

namespace parley {

/// The checks, derived objects and diagnostics, each once.
std::vector<llvm::StringRef> explainedTopics();

/// Without a topic, lists them all.
void runExplain(const std::optional<std::string> &topic, Report &report);

} // namespace parley
