// Blocks, choices, loops and conditions.

#include "frontend/elaborate/system/BodyElaborator.h"

#include "frontend/elaborate/Limits.h"
#include "ir/support/Text.h"

#include "llvm/Support/SaveAndRestore.h"

namespace parley::elaborate {
namespace {

using syntax::Simple;

const Simple *asSimple(const syntax::Stmt &stmt, Simple::Kind kind) {
  const auto *simple = std::get_if<Simple>(&stmt.form);
  return simple && simple->kind == kind ? simple : nullptr;
}

template <typename... Forms>
bool isOneOf(const syntax::Stmt &stmt) {
  return (std::holds_alternative<Forms>(stmt.form) || ...);
}

bool isVariableStatement(const syntax::Stmt &stmt) {
  return isOneOf<syntax::Var, syntax::Assign, syntax::If, syntax::While, syntax::For, syntax::Label,
                 syntax::Goto>(stmt) ||
         asSimple(stmt, Simple::Kind::Skip) || asSimple(stmt, Simple::Kind::Break) ||
         asSimple(stmt, Simple::Kind::Assert);
}

} // namespace

void forEachStatement(llvm::ArrayRef<syntax::Stmt> block,
                      llvm::function_ref<void(const syntax::Stmt &)> visit) {
  auto visitBlocks = [&](const auto &form) {
    if constexpr (requires { form.branches; })
      for (const syntax::Block &branch : form.branches)
        forEachStatement(branch, visit);
    if constexpr (requires { form.arms; })
      for (const syntax::If::Arm &arm : form.arms)
        forEachStatement(arm.body, visit);
    if constexpr (requires { form.body; })
      forEachStatement(form.body, visit);
    if constexpr (requires { form.otherwise; })
      forEachStatement(form.otherwise, visit);
  };
  for (const syntax::Stmt &stmt : block) {
    visit(stmt);
    std::visit(visitBlocks, stmt.form);
  }
}

Exports BodyElaborator::run(const syntax::Block &block, Loc loc) {
  forEachStatement(block, [&](const Stmt &stmt) {
    if (const auto *label = std::get_if<syntax::Label>(&stmt.form)) {
      writtenLabels.try_emplace(label->name.text, label->name.loc);
      context.noteUse(label->name, writtenLabels.lookup(label->name.text));
    }
    if (const auto *jump = std::get_if<syntax::Goto>(&stmt.form))
      gotoLabels.insert(jump->label.text);
  });
  Locals::Block outermost(locals);
  size_t firstLocal = locals.all().size();
  statements(block);
  writer.place({.kind = system.bodies[body].process ? Kind::End : Kind::Return,
                .implicit = true,
                .loc = {loc.end - 1, loc.end}});
  for (const Goto &jump : gotos)
    resolve(jump);
  system.bodies[body].code = std::move(writer.code);

  Exports exports = {.labels = std::move(writtenLabels)};
  for (const Locals::Entry &entry : locals.all().drop_front(firstLocal))
    exports.variables[entry.name] = entry.variable;
  return exports;
}

void BodyElaborator::error(Code code, Loc loc, const llvm::Twine &message) {
  context.diagnostics.report(code, loc, message);
}

void BodyElaborator::statements(Statements block) {
  for (const Stmt &stmt : block) {
    context.spend(stmt.head, limits::costOfInstruction + limits::costOfText(stmt.head));
    Context::Nested nested(context, stmt.head);
    if (!isAtomic() || isVariableStatement(stmt))
      std::visit([&](const auto &form) { lower(stmt, form); }, stmt.form);
    else if (asSimple(stmt, Simple::Kind::Await))
      error(Code::Misplaced, stmt.head, "'await' can only be the first statement of 'atomic'");
    else
      error(Code::Misplaced, stmt.head, "'atomic' holds only statements about variables");
  }
}

void BodyElaborator::scoped(Statements block) {
  Locals::Block scope(locals);
  statements(block);
  // A label that ends a block is not also on what follows the block.
  if (!writer.marks.empty() && !block.empty())
    writer.add({.loc = block.back().head});
}

void BodyElaborator::checkUnreachable(const syntax::Block &block, const syntax::Expr *condition) {
  if (!owner.isNew(block))
    return;
  llvm::SaveAndRestore flag(terms.unreachable, true);
  CodeWriter real = std::exchange(writer, {});
  if (condition)
    valueOrCall(*condition, boolType, condition->loc);
  scoped(block);
  writer = std::move(real);
}

void BodyElaborator::unroll(const syntax::Binder &binder, llvm::function_ref<void()> round) {
  std::optional<Type> range = terms.domain(binder.domain);
  Type values = context.roundsOver(range.value_or(Type::range(0, 0)));
  context.spend(binder.domain.loc, values.size());
  for (int64_t value = values.low; value <= values.high; ++value) {
    size_t errorsBefore = context.diagnostics.errorCount();
    Locals::Block scope(locals);
    if (range)
      locals.declareConstant(binder.name, Value::data(*range, value));
    else
      locals.declare({binder.name.text, binder.name.loc});
    labelScopes.push_back({labelScope});
    llvm::SaveAndRestore inner(labelScope, labelScopes.size() - 1);
    round();
    if (context.diagnostics.errorCount() > errorsBefore)
      return;
  }
}

void BodyElaborator::branch(PointId choice, Statements block, CodeWriter::Exits &exits) {
  context.spend(writer.code[choice].loc, limits::costOfInstruction);
  std::vector<TermId> guards;
  Loc loc;
  for (; !block.empty() && asSimple(block[0], Simple::Kind::When); block = block.drop_front()) {
    loc = block[0].loc;
    guards.push_back(terms.build(*std::get<Simple>(block[0].form).operand, boolType));
    if (const Term *shared = terms.findShared(guards.back()))
      error(Code::Misplaced, shared->loc,
            "'when' may only look at local variables; use 'await' or 'if' for " +
                quote(system.variables[shared->variable].name));
  }
  TermId guard = guards.empty() ? TermId() : terms.connect(Operator::And, guards, loc);
  writer.beginBlock(choice, Field::Entry, guard);
  scoped(block);
  writer.endBlock(choice);
  llvm::append_range(exits, writer.takeOpen());
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::Choice &choice) {
  PointId point = writer.place({.kind = Kind::Choose, .loc = stmt.head});
  CodeWriter::Exits exits;
  if (choice.binder)
    unroll(*choice.binder, [&] { branch(point, choice.branches[0], exits); });
  else
    for (const syntax::Block &block : choice.branches)
      branch(point, block, exits);
  writer.reopen(exits);
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::Opt &opt) {
  PointId point = writer.place({.kind = Kind::Choose, .loc = stmt.head});
  CodeWriter::Exits exits = {{point}};
  branch(point, opt.body, exits);
  writer.reopen(exits);
}

/// Leads the exits that `round` leaves open back to `head`.
void BodyElaborator::repeat(PointId head, llvm::function_ref<void()> round) {
  loops.push_back({region});
  round();
  writer.jumpTo(head);
  writer.open = std::move(loops.back().breaks);
  writer.open.push_back({head});
  loops.pop_back();
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::Loop &loop) {
  PointId head = writer.place({.kind = Kind::Choose, .loops = true, .loc = stmt.head});
  repeat(head, [&] {
    CodeWriter::Exits exits;
    branch(head, loop.body, exits);
    writer.reopen(exits);
  });
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::While &loop) {
  TermId condition = terms.build(loop.condition, boolType);
  PointId head =
      writer.place({.kind = Kind::Branch, .loops = true, .loc = stmt.head, .value = condition});
  repeat(head, [&] {
    writer.beginBlock(head, Field::Entry);
    scoped(loop.body);
    writer.endBlock(head);
  });
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::For &loop) {
  loops.push_back({region});
  unroll(*loop.binder, [&] { scoped(loop.body); });
  writer.reopen(loops.back().breaks);
  // No jump may leave an `atomic` block, even to its very end.
  if (isAtomic() && !loops.back().breaks.empty())
    writer.add({.loc = stmt.head});
  loops.pop_back();
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::If &chain) {
  // Each later arm is in the second block of the one before it.
  std::vector<PointId> branches;
  CodeWriter::Exits exits;
  bool foldable = !holdsGotoTarget(stmt);
  bool decided = false;
  for (const syntax::If::Arm &arm : chain.arms) {
    if (decided) {
      checkUnreachable(arm.body, &arm.condition);
      continue;
    }
    Loc loc = &arm == chain.arms.data() ? stmt.head : arm.condition.loc;
    TermId condition = valueOrCall(arm.condition, boolType, loc);
    if (std::optional<int32_t> known = terms.constantValue(condition); known && foldable) {
      decided = *known;
      decided ? scoped(arm.body) : checkUnreachable(arm.body);
      continue;
    }
    PointId point = writer.place({.kind = Kind::Branch, .loc = loc, .value = condition});
    writer.beginBlock(point, Field::Entry);
    scoped(arm.body);
    writer.endBlock(point);
    llvm::append_range(exits, writer.takeOpen());
    writer.beginBlock(point, Field::Next);
    branches.push_back(point);
  }
  decided ? checkUnreachable(chain.otherwise) : scoped(chain.otherwise);
  for (PointId point : branches)
    writer.endBlock(point);
  writer.reopen(exits);
}

void BodyElaborator::lower(const Stmt &stmt, const Simple &simple) {
  switch (simple.kind) {
  case Simple::Kind::Skip:
    writer.add({.loc = stmt.loc});
    return;
  case Simple::Kind::Break:
    return lowerBreak(stmt);
  case Simple::Kind::End:
  case Simple::Kind::Return:
    return lowerExit(stmt, simple);
  case Simple::Kind::When:
    return error(Code::Misplaced, stmt.loc,
                 "'when' can only open a branch of 'choice', 'opt' or 'loop'; to wait for a "
                 "condition, use 'await'");
  case Simple::Kind::Await:
    return lowerAtomic(stmt.loc, &*simple.operand, {});
  case Simple::Kind::Assert: {
    TermId condition = valueOrCall(*simple.operand, boolType, stmt.loc);
    writer.add({.kind = Kind::Assert, .loc = stmt.loc, .value = condition});
    return;
  }
  case Simple::Kind::Read:
  case Simple::Kind::Write:
    writer.add({.kind = simple.kind == Simple::Kind::Read ? Kind::Read : Kind::Write,
                .loc = stmt.loc,
                .subject = terms.build(*simple.operand, resourceType)});
    return;
  case Simple::Kind::Join:
    return lowerJoin(stmt, simple);
  }
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::ChartEvent &event) {
  using EventKind = syntax::ChartEvent::Kind;
  std::string signal = context.sources.text(event.signal.loc).str();
  std::string peer = event.peer ? context.sources.text(event.peer->loc).str() : "";
  std::string code = "send " + signal + " to " + peer;
  if (event.kind == EventKind::Receive)
    code = "receive " + signal + " from " + peer;
  else if (event.kind == EventKind::Action)
    code = "do " + signal;
  error(Code::Misplaced, stmt.loc,
        "this is a statement of charts; in the code of " +
            quote(toName(context.sources.text(event.process.loc))) + ", write " +
            quote(toName(code) + ";"));
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::Par &) {
  error(Code::Misplaced, stmt.head,
        "'par' is a statement of charts; in code, use 'spawn' or a further process");
}

} // namespace parley::elaborate
