#include "backend/checks/Decide.h"

#include "backend/checks/Deciders.h"
#include "backend/logic/Link.h"
#include "backend/networks/patterns/Link.h"
#include "ir/checks/Operation.h"
#include "ir/model/Verify.h"

#include <new>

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

Query prepare(const Application &application, const Query &setting) {
  for (const Argument &argument : application.arguments)
    if (const auto *object = std::get_if<ObjectId>(&argument))
      build(*object, setting);
  return setting.with(application.arguments);
}

} // namespace

Outcome decide(const Application &check, const Query &setting) {
  try {
    return implementationOf(check).decider(prepare(check, setting));
  } catch (const Undecided &undecided) {
    return Outcome::unknown(undecided.what());
  } catch (const std::bad_alloc &) {
    return Outcome::unknown("the machine ran out of memory");
  }
}

void build(ObjectId id, const Query &setting) {
  Object &object = setting.module()[id];
  if (!std::holds_alternative<std::monostate>(object.body)) {
    linkPatterns(id, setting);
    return linkFormulas(id, setting);
  }
  Query query = prepare(*object.derivation, setting);
  query.within.reset();
  object.body = implementationOf(*object.derivation).builder(query);
  verify(object, setting.vocabulary());
}

} // namespace parley
