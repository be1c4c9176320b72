#include "backend/checks/Decide.h"

#include "backend/checks/Deciders.h"
#include "backend/checks/OrUnknown.h"
#include "backend/logic/Link.h"
#include "backend/networks/patterns/Link.h"
#include "backend/products/Checks.h"
#include "backend/products/Weave.h"
#include "ir/checks/Operation.h"
#include "ir/model/Verify.h"
#include "ir/support/Limits.h"

#include "llvm/Support/SaveAndRestore.h"

namespace parley {
namespace {

struct Implementation {
  Outcome (*decider)(const Query &);
  Object::Body (*builder)(const Query &);
};

const Implementation &implementationOf(const Application &application) {
  static constexpr Implementation table[] = {
#define CHECK(name, signature, code, decider, summary) {decider, nullptr},
#define DERIVED(name, signature, kind, builder, summary) {nullptr, builder},
#include "ir/checks/Operations.def"
  };
  return table[application.operation - allOperations().data()];
}

/// A product's graph may be large or not exist, and much can be done from its views instead.
enum class Products : bool { Leave, Build };

Query prepare(const Application &application, Products policy, const Query &setting) {
  for (const Argument &argument : application.arguments) {
    const auto *object = std::get_if<ObjectId>(&argument);
    if (object && (policy == Products::Build || !products::isProduct(setting.module()[*object])))
      build(*object, setting);
  }
  return setting.with(application.arguments);
}

} // namespace

Outcome decide(const Application &check, const Query &setting) {
  return orUnknown([&] {
    if (auto outcome = products::decideFromViews(check, prepare(check, Products::Leave, setting)))
      return std::move(*outcome);
    return implementationOf(check).decider(prepare(check, Products::Build, setting));
  });
}

void build(ObjectId id, const Query &setting) {
  // The front end does not follow a chain of derived objects through patterns and formulas.
  static thread_local size_t depth = 0;
  llvm::SaveAndRestore nested(depth, depth + 1);
  if (depth > limits::inliningDepth)
    throw Undecided("derived objects are nested past the limit of " +
                    std::to_string(limits::inliningDepth) + " levels");
  setting.budget.check();
  Object &object = setting.module()[id];
  if (!std::holds_alternative<std::monostate>(object.body)) {
    linkPatterns(id, setting);
    return linkFormulas(id, setting);
  }
  Query query = prepare(*object.derivation,
                        products::isProduct(object) ? Products::Leave : Products::Build, setting);
  query.within.reset();
  object.body = implementationOf(*object.derivation).builder(query);
  verify(object, setting.vocabulary());
}

} // namespace parley
