#include "passes/system/Tails.h"

#include "ir/support/Interner.h"
#include "passes/system/Shape.h"

#include "llvm/ADT/DenseSet.h"

namespace parley {
namespace {

bool hasCopiedSend(const Body &body) {
  llvm::DenseSet<uint32_t> places;
  return llvm::any_of(body.code, [&](const Instruction &instruction) {
    return instruction.kind == Instruction::Kind::Send &&
           !places.insert(instruction.loc.begin).second;
  });
}

} // namespace

SharedTails::SharedTails(const System &original, const Budget &budget) : original(original) {
  for (BodyId id : original.bodies.ids()) {
    const Body &body = original.bodies[id];
    if (!hasCopiedSend(body))
      continue;
    findTwins(id, budget);
    for (PointId point : body.code.ids()) {
      const Instruction &send = body.code[point];
      if (send.kind != Instruction::Kind::Send || twinOf(id, send.next) == send.next)
        continue;
      if (!changed)
        changed = original;
      changed->bodies[id].code[point].next = twinOf(id, send.next);
    }
  }
}

/// Goes backwards, so all that follows a point is known, unless a loop leads back. Copies that have
/// loops of their own therefore stay apart.
void SharedTails::findTwins(BodyId id, const Budget &budget) {
  const Body &body = original.bodies[id];
  Interner shapes;
  std::vector<PointId> lastWithShape;
  for (uint32_t index = body.code.size(); index-- > 0;) {
    budget.check();
    PointId point(index);
    Shape shape(original);
    shape.add(body, point, [&](PointId target) { return twinOf(id, target).index; });
    for (TermId constant : shape.constants)
      shape.numbers.push_back(original.terms[constant].value);
    shape.numbers.insert(shape.numbers.end(),
                         {body.code[point].loc.begin, body.code[point].loc.end});
    auto [number, isNew] = shapes.intern(shape.numbers);
    if (isNew)
      lastWithShape.push_back(point);
    else
      twins[{id, point}] = lastWithShape[number];
  }
}

PointId SharedTails::twinOf(BodyId body, PointId point) const {
  return twins.lookup_or({body, point}, point);
}

bool SharedTails::areAlike(const Stack &left, const Stack &right) const {
  return llvm::equal(left, right, [&](const Frame &one, const Frame &other) {
    return one.body == other.body && one.values == other.values &&
           twinOf(one.body, one.point) == twinOf(other.body, other.point);
  });
}

} // namespace parley
