// Labels, and the statements that leave blocks early.

#include "frontend/elaborate/system/BodyElaborator.h"

#include "ir/support/Text.h"

namespace parley::elaborate {

void BodyElaborator::lower(const Stmt &, const syntax::Label &label) {
  writer.marks.push_back(owner.mark(label.name.text));
  bool inFor = labelScope != 0;
  Loc loc = label.name.loc;
  auto [firstLoc, firstInFor] = firstLabels.try_emplace(label.name.text, loc, inFor).first->second;
  if (firstLoc != loc && !(inFor && firstInFor))
    return context.reportRedefinition(label.name, firstLoc);
  if (terms.unreachable)
    return;
  auto [target, isNew] =
      targets.try_emplace({labelScope, label.name.text}, Target{writer.here(), region, loc});
  if (!isNew)
    context.reportRedefinition(label.name, target->second.loc);
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::Goto &jump) {
  PointId point = writer.place({.loc = stmt.loc});
  context.noteUse(jump.label, writtenLabels.lookup(jump.label.text));
  if (!writtenLabels.contains(jump.label.text)) {
    Diagnostic &unknown = context.diagnostics.report(Code::UnknownName, jump.label.loc,
                                                     "unknown label " + quote(jump.label.text));
    if (context.wantsSuggestions())
      unknown.suggestName(jump.label.text, llvm::to_vector(writtenLabels.keys()));
  } else if (!terms.unreachable) {
    gotos.push_back({point, jump.label, region, labelScope});
  }
}

bool BodyElaborator::holdsGotoTarget(Statements block) const {
  bool found = false;
  if (!gotoLabels.empty())
    forEachStatement(block, [&](const Stmt &stmt) {
      const auto *label = std::get_if<syntax::Label>(&stmt.form);
      found |= label && gotoLabels.contains(label->name.text);
    });
  return found;
}

/// What a jump from one region to another has to release, innermost first.
std::optional<std::vector<Instruction>> BodyElaborator::releasesUpTo(size_t from, size_t to,
                                                                     Loc loc) {
  std::vector<Instruction> releases;
  for (; from != to; from = regions[from].parent) {
    if (from == 0) {
      context.diagnostics
          .report(Code::Misplaced, loc, "this jumps into a 'locked', 'try' or 'atomic' block")
          .note(regions[to].loc, "the block begins here");
      return std::nullopt;
    }
    if (!regions[from].release) {
      error(Code::Misplaced, loc, "this jumps out of an 'atomic' block");
      return std::nullopt;
    }
    releases.push_back(*regions[from].release);
  }
  context.spend(loc, releases.size());
  return releases;
}

/// The releases on the way go after the end of the body.
void BodyElaborator::resolve(const Goto &jump) {
  size_t scope = jump.scope;
  while (scope != 0 && !targets.contains({scope, jump.label.text}))
    scope = labelScopes[scope].parent;
  auto found = targets.find({scope, jump.label.text});
  if (found == targets.end())
    return error(Code::Misplaced, jump.label.loc,
                 quote(jump.label.text) + " is inside a 'for', which cannot be jumped into");
  auto releases = releasesUpTo(jump.region, found->second.region, writer.code[jump.point].loc);
  writer.open = {{jump.point}};
  for (Instruction &release : releases.value_or(std::vector<Instruction>()))
    writer.add(std::move(release));
  writer.jumpTo(found->second.point);
}

void BodyElaborator::lowerBreak(const Stmt &stmt) {
  if (loops.empty())
    return error(Code::Misplaced, stmt.loc, "'break' is not inside a 'loop', 'while' or 'for'");
  auto releases = releasesUpTo(region, loops.back().region, stmt.loc);
  if (!releases || terms.unreachable)
    return;
  for (Instruction &release : *releases)
    writer.add(std::move(release));
  writer.add({.loc = stmt.loc});
  llvm::append_range(loops.back().breaks, writer.takeOpen());
}

void BodyElaborator::lowerExit(const Stmt &stmt, const syntax::Simple &exit) {
  bool returns = exit.kind == syntax::Simple::Kind::Return;
  bool isProcess = bool(system.bodies[body].process);
  std::optional<ValueType> result = system.bodies[body].result;
  std::string name = isProcess ? "a process" : quote(system.bodies[body].name);
  TermId value;
  if (exit.operand && !result) {
    error(Code::TypeMismatch, exit.operand->loc, name + " has no result");
  } else if (exit.operand) {
    value = valueOrCall(*exit.operand, *result, stmt.loc);
    if (terms.findShared(value))
      value = copy(value, "result", *result, stmt.loc);
  } else if (returns && result) {
    error(Code::TypeMismatch, stmt.loc, name + " must return a value");
  }
  for (Instruction &release :
       releasesUpTo(region, 0, stmt.loc).value_or(std::vector<Instruction>()))
    writer.add(std::move(release));
  writer.place(
      {.kind = returns && !isProcess ? Kind::Return : Kind::End, .loc = stmt.loc, .value = value});
}

} // namespace parley::elaborate
