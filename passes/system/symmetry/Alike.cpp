#include "passes/system/symmetry/Alike.h"

#include "passes/system/Shape.h"

namespace parley::symmetry {
std::optional<llvm::DenseSet<TermId>> findOwnIndexes(const System &system, const Family &family) {
  std::optional<Shape> first;
  std::vector<std::vector<TermId>> constantsOfMember;
  for (uint32_t member = 0; member < family.size; ++member) {
    BodyId body = system.bodyOf(ProcessId(family.first + member));
    if (!body)
      return std::nullopt;
    Shape shape(system);
    shape.numbers.push_back(system.bodies[body].frameSize);
    for (PointId point : system.bodies[body].code.ids())
      shape.add(system.bodies[body], point, [](PointId target) { return target.index; });
    constantsOfMember.push_back(shape.constants);
    if (!first)
      first.emplace(std::move(shape));
    else if (shape.numbers != first->numbers)
      return std::nullopt;
  }

  llvm::DenseSet<TermId> own;
  std::vector<TermId> common;
  for (size_t place = 0; place < constantsOfMember.front().size(); ++place) {
    auto valueIn = [&](size_t member) {
      return system.terms[constantsOfMember[member][place]].value;
    };
    bool isOwn = valueIn(0) != valueIn(1);
    for (size_t member = 0; member < family.size; ++member) {
      if (valueIn(member) != (isOwn ? int32_t(member) : valueIn(0)))
        return std::nullopt;
      if (isOwn)
        own.insert(constantsOfMember[member][place]);
      else
        common.push_back(constantsOfMember[member][place]);
    }
  }
  // One term may stand in several places.
  if (llvm::any_of(common, [&](TermId term) { return own.contains(term); }))
    return std::nullopt;
  return own;
}

} // namespace parley::symmetry
