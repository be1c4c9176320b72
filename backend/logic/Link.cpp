#include "backend/logic/Link.h"

#include "backend/checks/Decide.h"
#include "ir/logic/Formula.h"

namespace parley {

void linkFormulas(ObjectId id, const Query &setting) {
  Object &object = setting.module()[id];
  auto isReference = [](const Subformula &part) {
    return part.kind == Subformula::Kind::Reference;
  };
  if (object.kind != ObjectKind::Formula || llvm::none_of(object.as<Formula>().parts, isReference))
    return;

  // The copies go first, as operands come before their subformula.
  Formula linked;
  std::vector<SubformulaId> copies;
  for (const Subformula &part : llvm::make_filter_range(object.as<Formula>().parts, isReference)) {
    setting.budget.check();
    build(part.derived, setting);
    copies.push_back(linked.append(setting.module()[part.derived].as<Formula>()));
  }
  linked.root = linked.append(object.as<Formula>());
  auto copy = copies.begin();
  for (Subformula &part : llvm::make_filter_range(linked.parts, isReference)) {
    part.kind = Subformula::Kind::And;
    part.operands = {*copy++};
  }
  object.body = makeBody(std::move(linked));
}

} // namespace parley
