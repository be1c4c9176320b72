#include "frontend/elaborate/system/SystemElaborator.h"

#include "frontend/elaborate/Limits.h"
#include "frontend/elaborate/Subjects.h"
#include "frontend/elaborate/system/BodyElaborator.h"
#include "ir/support/Text.h"

namespace parley::elaborate {

using syntax::Expr;

SystemElaborator::SystemElaborator(Context &context, const syntax::System &written,
                                   const Scope &parameters)
    : context(context), written(written) {
  for (const Binding &parameter : parameters)
    inner.declareConstant({parameter.name, parameter.loc}, parameter.value);
}

void SystemElaborator::run() {
  for (const syntax::Var &shared : written.shared)
    declareShared(shared);
  for (const syntax::Decl &decl : written.procedures) {
    context.checkDistinct(decl.parameters);
    auto [entry, isNew] = ownProcedures.try_emplace(decl.name.text, &decl);
    if (!isNew)
      context.reportRedefinition(decl.name, entry->second->name.loc);
  }
  for (const syntax::System::Process &process : written.processes)
    declareProcess(process);

  for (auto [process, member] : members)
    elaborateProcess(process, member);
  for (const syntax::Decl &decl : written.procedures)
    declareProcedure(decl, /*inside=*/true);
  // Each may add others.
  for (size_t done = 0; done < procedures.size();)
    elaborateProcedure(procedures[done++]);
  elaborateFinal();
  addUnwinding();
}

void SystemElaborator::declareShared(const syntax::Var &shared) {
  if (const Locals::Entry *previous = inner.find(shared.name.text))
    context.reportRedefinition(shared.name, previous->loc);
  std::optional<Variable> variable =
      TermBuilder(context, system, inner).variable(shared.name, *shared.type);
  if (variable && variable->type.sort != ValueType::Sort::Data) {
    context.diagnostics.report(Code::TypeMismatch, shared.type->loc,
                               "a shared variable holds a 'bool', an enum or a range");
    variable.reset();
  }
  if (variable) {
    Type type = variable->type.data;
    variable->initial = type.low;
    if (shared.initial && TermBuilder(context, system, inner).checkStatic(*shared.initial))
      variable->initial = context.evaluateAs(type, *shared.initial, inner.constants()).value_or(0);
  }
  VariableId id = variable ? system.variables.add(std::move(*variable)) : VariableId();
  inner.declare({.name = shared.name.text, .loc = shared.name.loc, .variable = id});
}

BodyId SystemElaborator::procedure(syntax::Name name, bool inside) {
  if (const syntax::Decl *own = inside ? ownProcedures.lookup(name.text) : nullptr) {
    context.noteUse(name, own->name.loc);
    return declareProcedure(*own, /*inside=*/true);
  }
  if (!context.find(name)) {
    context.lookup(name, "procedure", llvm::to_vector(ownProcedures.keys()));
    return {};
  }
  const Entity *entity = context.lookup(name, Entity::Kind::Procedure, "procedure");
  return entity ? declareProcedure(*entity->decl, /*inside=*/false) : BodyId();
}

BodyId SystemElaborator::declareProcedure(const syntax::Decl &decl, bool inside) {
  auto [known, isNew] = procedureBodies.try_emplace(&decl);
  if (!isNew)
    return known->second;
  BodyId id = system.bodies.add({decl.name.text.str(), decl.name.loc});
  procedures.push_back({&decl, inside, id});

  TermBuilder terms(context, system, inside ? inner : outer);
  Body &body = system.bodies[id];
  bool isSound = true;
  auto scalar = [&](syntax::Name name, const std::optional<syntax::TypeExpr> &type) {
    std::optional<Variable> variable;
    if (!type || type->length)
      context.diagnostics.report(Code::Misplaced, type ? type->loc : name.loc,
                                 "a parameter or result needs a type that is not an array");
    else
      variable = terms.variable(name, *type);
    isSound &= variable.has_value();
    return variable;
  };
  for (const syntax::Parameter &parameter : decl.parameters) {
    std::optional<Variable> variable = scalar(parameter.name, parameter.type);
    if (variable)
      variable->body = id;
    body.parameters.push_back(variable ? system.variables.add(*variable) : VariableId());
  }
  if (const auto &result = decl.as<syntax::Procedure>()->result)
    body.result = scalar(decl.name, result).value_or(Variable()).type;
  return procedureBodies[&decl] = isSound ? id : BodyId();
}

void SystemElaborator::declareProcess(const syntax::System::Process &process) {
  Expr use = {.kind = Expr::Kind::Name, .loc = process.name.loc, .name = process.name};
  if (const std::optional<Expr> &index = process.index) {
    const Entity *entity = index->kind == Expr::Kind::Name ? context.find(index->name) : nullptr;
    bool isConstant = findIn(inner.constants(), index->name.text) ||
                      (entity && entity->kind == Entity::Kind::Constant &&
                       entity->value.type.kind == Type::Kind::Int);
    bool isBinder =
        index->kind == Expr::Kind::Wildcard || (index->kind == Expr::Kind::Name && !isConstant);
    FamilyId id = TermBuilder(context, system, inner).processFamily(use);
    if (isBinder && id) {
      Family family = context.vocabulary.families[id];
      context.spend(process.loc, limits::costOfBody * family.size);
      for (uint32_t member = 0; member < family.size; ++member)
        addMember(ProcessId(family.first + member), {&process, member});
      return;
    }
    use.kind = Expr::Kind::Index;
    use.operands = {isBinder ? Expr{.loc = index->loc} : *index};
  } else if (TermBuilder(context, system, inner).processFamily(use)) {
    context.diagnostics.report(Code::TypeMismatch, use.loc,
                               quote(use.name.text) +
                                   " is a family; give all its members code with " +
                                   quote("process " + spellName(use.name.text) + "[i]"));
    return;
  }
  if (std::optional<ProcessId> id = context.process(use, inner.constants()))
    addMember(*id, {&process});
}

/// The code of one member takes the place of that of its whole family.
void SystemElaborator::addMember(ProcessId process, Member member) {
  auto [entry, isNew] = members.try_emplace(process, member);
  if (isNew)
    return;
  if (entry->second.index.has_value() == member.index.has_value()) {
    std::string name =
        member.index ? member.written->name.text.str() : context.vocabulary.spell(process);
    context.diagnostics
        .report(Code::Redefinition, member.written->name.loc,
                quote(name) + " already has code in this system")
        .note(entry->second.written->name.loc, "the other code is here");
  } else if (!member.index) {
    entry->second = member;
  }
}

void SystemElaborator::elaborateProcess(ProcessId process, Member member) {
  BodyId id = system.bodies.add({.loc = member.written->name.loc, .process = process});
  system.processes.push_back(id);
  Locals locals = inner;
  if (member.index)
    locals.declareConstant(member.written->index->name, Value::integer(*member.index));
  Exports names = BodyElaborator(*this, id, locals, /*inside=*/true)
                      .run(member.written->body, member.written->loc);
  if (!written.finals.empty())
    exports[id] = std::move(names);
}

void SystemElaborator::elaborateProcedure(Procedure procedure) {
  Locals locals = procedure.inside ? inner : outer;
  for (auto [parameter, id] :
       llvm::zip(procedure.decl->parameters, system.bodies[procedure.body].parameters))
    locals.declare({.name = parameter.name.text, .loc = parameter.name.loc, .variable = id});
  BodyElaborator(*this, procedure.body, locals, procedure.inside)
      .run(procedure.decl->as<syntax::Procedure>()->body, procedure.decl->loc);
}

void SystemElaborator::elaborateFinal() {
  if (written.finals.empty())
    return;
  TermBuilder terms(context, system, inner);
  terms.exports = &exports;
  std::vector<TermId> conditions;
  conditions.reserve(written.finals.size());
  for (const Expr &condition : written.finals)
    conditions.push_back(terms.build(condition, boolType));
  system.final = terms.connect(Operator::And, conditions, written.finals[0].loc);
}

MarkId SystemElaborator::mark(llvm::StringRef name) {
  auto [entry, isNew] = markIds.try_emplace(name);
  if (isNew)
    entry->second = system.marks.add(name.str());
  return entry->second;
}

/// `locked` releases on every way out, and one of those is an `end` in a procedure that it calls.
void SystemElaborator::addUnwinding() {
  auto ends = [](const Body &body) {
    return !body.process && llvm::any_of(body.code, [](const Instruction &instruction) {
      return instruction.kind == Instruction::Kind::End;
    });
  };
  if (llvm::none_of(system.bodies, ends))
    return;
  for (Call &call : calls) {
    Store<PointId, Instruction> &code = system.bodies[call.body].code;
    code[call.point].otherwise = PointId(code.size());
    for (Instruction &release : call.releases) {
      release.next = PointId(code.size() + 1);
      code.add(std::move(release));
    }
    code.add({.kind = Instruction::Kind::End, .implicit = true, .loc = code[call.point].loc});
  }
}

Object::Body elaborateSystem(Context &context, const syntax::Decl &decl, const Scope &scope) {
  size_t errorsBefore = context.diagnostics.errorCount();
  SystemElaborator elaborator(context, *decl.as<syntax::System>(), scope);
  elaborator.run();
  if (context.diagnostics.errorCount() > errorsBefore)
    return {};
  analyze(elaborator.system, *context.budget);
  checkReachableCode(context, elaborator.system);
  return makeBody(std::move(elaborator.system));
}

} // namespace parley::elaborate
