// Variables, calls and threads.

#include "frontend/elaborate/system/BodyElaborator.h"

#include "ir/support/Text.h"

namespace parley::elaborate {

using syntax::Expr;

VariableId BodyElaborator::addVariable(Variable variable) {
  variable.body = body;
  return system.variables.add(std::move(variable));
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::Var &var) {
  if (const Locals::Entry *previous = locals.findInBlock(var.name.text))
    context.reportRedefinition(var.name, previous->loc);
  std::optional<Variable> variable = terms.variable(var.name, *var.type);
  VariableId id = variable ? addVariable(*variable) : VariableId();
  if (id && var.initial) {
    assign(terms.use(id, var.name.loc), *var.initial, stmt.loc, /*declares=*/true);
  } else if (id && variable->type.sort != ValueType::Sort::Data) {
    error(Code::TypeMismatch, stmt.loc, quote(var.name.text) + " needs a value to start with");
  } else if (id) {
    writer.add({.kind = Kind::Assign,
                .declares = true,
                .loc = stmt.loc,
                .subject = terms.use(id, var.name.loc),
                .value = terms.constant(variable->type, variable->type.data.low, stmt.loc)});
  } else if (var.initial && context.survey) {
    valueOrCall(*var.initial, integerType, stmt.loc);
  }
  locals.declare({.name = var.name.text, .loc = var.name.loc, .variable = id});
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::Assign &assignment) {
  if (TermId target = terms.place(assignment.target))
    assign(target, assignment.value, stmt.loc, /*declares=*/false);
  else if (context.survey)
    valueOrCall(assignment.value, integerType, stmt.loc);
}

void BodyElaborator::assign(TermId target, const Expr &value, Loc loc, bool declares) {
  ValueType type = system.terms[target].type;
  if (value.kind != Expr::Kind::Call || terms.findShared(target)) {
    TermId term = valueOrCall(value, type, loc);
    writer.add(
        {.kind = Kind::Assign, .declares = declares, .loc = loc, .subject = target, .value = term});
    return;
  }
  std::optional<Instruction> call = prepareCall(Kind::Call, value, loc);
  std::optional<ValueType> result = call ? resultOf(*call, value) : std::nullopt;
  if (!result || !terms.expect(terms.constant(*result, 0, value.loc), type))
    return;
  call->declares = declares;
  call->subject = target;
  addCall(std::move(*call));
}

/// Reads the term into a variable of its own.
TermId BodyElaborator::copy(TermId term, llvm::StringRef name, ValueType type, Loc loc) {
  VariableId variable = addVariable({name.str(), loc, type});
  writer.add({.kind = Kind::Assign,
              .declares = true,
              .loc = loc,
              .subject = terms.use(variable, loc),
              .value = term});
  return terms.use(variable, system.terms[term].loc);
}

/// A call may be the whole expression, or all but its `not`.
TermId BodyElaborator::valueOrCall(const Expr &expr, ValueType type, Loc loc) {
  if (expr.kind == Expr::Kind::Call)
    return terms.expect(callForValue(expr, loc), type);
  if (expr.kind != Expr::Kind::Not || expr.operands[0].kind != Expr::Kind::Call)
    return terms.build(expr, type);
  return terms.expect(terms.negation(valueOrCall(expr.operands[0], boolType, loc), expr.loc), type);
}

TermId BodyElaborator::callForValue(const Expr &expr, Loc loc) {
  std::optional<Instruction> call = prepareCall(Kind::Call, expr, loc);
  std::optional<ValueType> result = call ? resultOf(*call, expr) : std::nullopt;
  if (!result)
    return {};
  TermId variable = terms.use(addVariable({"result", expr.loc, *result}), expr.loc);
  call->declares = true;
  call->subject = variable;
  addCall(std::move(*call));
  return variable;
}

std::optional<ValueType> BodyElaborator::resultOf(const Instruction &call, const Expr &expr) {
  const Body &callee = system.bodies[call.callee];
  if (!callee.result)
    context.diagnostics.report(Code::TypeMismatch, expr.loc, quote(callee.name) + " has no result")
        .note(callee.loc, "it is declared here");
  return callee.result;
}

std::optional<Instruction> BodyElaborator::prepareCall(Kind kind, const Expr &call, Loc loc) {
  if (isAtomic()) {
    error(Code::Misplaced, call.loc, "'atomic' cannot hold a call");
    return std::nullopt;
  }
  BodyId callee = owner.procedure(call.name, inside);
  if (!callee || !context.checkArgumentCount(call.name, call.loc, call.operands.size(),
                                             system.bodies[callee].parameters.size()))
    return std::nullopt;
  Instruction instruction = {.kind = kind, .loc = loc, .callee = callee};
  for (auto [parameter, argument] : llvm::zip(system.bodies[callee].parameters, call.operands))
    instruction.arguments.push_back(terms.build(argument, system.variables[parameter].type));
  return instruction;
}

/// Reads them all in one step, so that the call itself is silent.
void BodyElaborator::copySharedArguments(Instruction &call) {
  std::vector<std::pair<TermId *, Variable>> shared;
  for (auto [parameter, argument] :
       llvm::zip(system.bodies[call.callee].parameters, call.arguments))
    if (terms.findShared(argument))
      shared.emplace_back(&argument, system.variables[parameter]);
  if (shared.size() <= 1) {
    for (auto &[argument, parameter] : shared)
      *argument = copy(*argument, parameter.name, parameter.type, call.loc);
    return;
  }
  std::vector<Instruction> reads;
  for (auto &[argument, parameter] : shared) {
    TermId start = terms.constant(parameter.type, parameter.type.data.low, call.loc);
    TermId variable = copy(start, parameter.name, parameter.type, call.loc);
    reads.push_back({.kind = Kind::Assign,
                     .loc = call.loc,
                     .subject = variable,
                     .value = std::exchange(*argument, variable)});
  }
  PointId atomic = writer.place({.kind = Kind::Atomic, .loc = call.loc});
  writer.beginBlock(atomic, Field::Entry);
  for (Instruction &read : reads)
    writer.add(std::move(read));
  writer.endBlock(atomic);
  writer.open.push_back({atomic});
}

void BodyElaborator::addCall(Instruction call) {
  copySharedArguments(call);
  Loc loc = call.loc;
  PointId point = writer.add(std::move(call));
  if (!terms.unreachable)
    owner.noteCall(body, point, *releasesUpTo(region, 0, loc));
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::Invoke &invoke) {
  if (std::optional<Instruction> call = prepareCall(Kind::Call, invoke.callee, stmt.loc))
    addCall(std::move(*call));
}

void BodyElaborator::lower(const Stmt &stmt, const syntax::Spawn &spawn) {
  std::optional<Instruction> instruction = prepareCall(Kind::Spawn, spawn.call, stmt.loc);
  VariableId handle;
  if (const std::optional<syntax::Name> &name = spawn.handle) {
    handle = addVariable({name->text.str(), name->loc, {ValueType::Sort::Thread}, {}, false, 0});
    locals.declare({.name = name->text, .loc = name->loc, .variable = handle});
  }
  if (!instruction)
    return;
  instruction->handle = handle;
  writer.add(std::move(*instruction));
}

void BodyElaborator::lowerJoin(const Stmt &stmt, const syntax::Simple &join) {
  TermId handle = join.operand ? terms.build(*join.operand, {ValueType::Sort::Thread}) : TermId();
  writer.add({.kind = Kind::Join,
              .loc = stmt.loc,
              .handle = handle ? system.terms[handle].variable : VariableId()});
}

} // namespace parley::elaborate
