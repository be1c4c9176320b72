#include "test/support/Model.h"

#include "backend/checks/Decide.h"
#include "backend/readable/Show.h"
#include "frontend/elaborate/Compilation.h"
#include "test/support/Examine.h"

#include "llvm/Support/raw_ostream.h"

#include <numeric>

namespace parley::test {

struct Model::State {
  Compilation compilation;
  Workspace workspace{compilation.module};
  Budget ownBudget;
  Budget &budget = examinationBudget() ? *examinationBudget() : ownBudget;

  void throwOnErrors() {
    std::string errors;
    for (const Diagnostic &diagnostic : compilation.diagnostics.take()) {
      if (!diagnostic.isError())
        continue;
      errors += diagnostic.message + "\n";
      if (diagnostic.loc)
        errors += "  in: " + compilation.sources.position(diagnostic.loc).lineText.str() + "\n";
    }
    if (!errors.empty())
      throw std::runtime_error(errors);
  }
};

Model::Model(llvm::StringRef text) : state(std::make_unique<State>()) {
  state->compilation.loadText("model.parley", text);
  state->throwOnErrors();
}

Model::~Model() = default;

Module &Model::module() { return state->compilation.module; }

ObjectId Model::object(llvm::StringRef expression) {
  std::optional<ObjectId> id = state->compilation.object(expression);
  state->throwOnErrors();
  build(id.value(), query());
  return *id;
}

Outcome Model::check(llvm::StringRef claim, SearchOptions options) {
  std::optional<Assertion> assertion = state->compilation.assertion(claim);
  state->throwOnErrors();
  Query setting = query(options);
  setting.within = assertion.value().within;
  return decide(assertion->check, setting);
}

std::string Model::show(llvm::StringRef expression) {
  std::string text;
  llvm::raw_string_ostream out(text);
  readable::show(object(expression), query(), out);
  return text;
}

Query Model::query(SearchOptions options) { return {state->workspace, state->budget, options}; }

std::vector<uint64_t> seeds(size_t usual) {
  noteUsualSeeds(usual);
  uint64_t first = 0;
  uint64_t count = usual;
  if (const char *range = std::getenv("PARLEY_SEEDS")) {
    auto [firstText, countText] = llvm::StringRef(range).split(':');
    if (firstText.getAsInteger(10, first) || countText.getAsInteger(10, count))
      throw std::runtime_error("PARLEY_SEEDS must be FIRST:COUNT");
  }
  std::vector<uint64_t> all(count);
  std::iota(all.begin(), all.end(), first);
  return all;
}

} // namespace parley::test
