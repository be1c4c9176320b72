#include "frontend/elaborate/pattern/Filters.h"

#include "frontend/elaborate/pattern/Names.h"
#include "frontend/elaborate/pattern/Patterns.h"
#include "ir/support/Text.h"

namespace parley::elaborate {
namespace {

using syntax::Expr;

bool isWildcard(const Expr &expr) { return expr.kind == Expr::Kind::Wildcard; }

/// `_`, one member, or a family: `Worker[_]`, or `Worker` with the index left out. After an error
/// the result is of no use.
Members membersOf(Context &context, const Expr &expr, Family::Sort sort, const Scope &scope) {
  if (isWildcard(expr))
    return {};
  bool isProcess = sort == Family::Sort::Process;
  std::string what = isProcess ? "process" : "lock";
  auto mismatch = [&](const llvm::Twine &found) {
    context.diagnostics.report(Code::TypeMismatch, expr.loc,
                               "expected a " + what + ", but this is " + found);
    return Members();
  };

  bool anyIndex = expr.kind == Expr::Kind::Index && isWildcard(expr.operands.front());
  if (anyIndex || (expr.kind == Expr::Kind::Name && !findIn(scope, expr.name.text))) {
    const Entity *entity = context.lookup(expr.name, Entity::Kind::Family, what);
    if (!entity)
      return {};
    const Family &family = context.vocabulary.families[entity->family];
    if (family.sort != sort)
      return mismatch(entity->describe(context.vocabulary));
    if (anyIndex && !family.indexed)
      context.diagnostics.report(Code::TypeMismatch, expr.loc,
                                 quote(family.name) + " is one " + what + ", so it has no index");
    return {family.first, family.size};
  }
  std::optional<Value> value = context.evaluate(expr, scope);
  if (!value)
    return {};
  if (value->kind != (isProcess ? Value::Kind::Process : Value::Kind::Lock))
    return mismatch(context.describe(*value));
  return {uint32_t(value->number), 1};
}

void addSignal(Context &context, const syntax::SignalUse &use, const Scope &scope,
               EventFilter &filter) {
  bool isAction = filter.kind == Event::Kind::Action;
  std::optional<SignalId> signal =
      context.signal(isAction ? Signal::Kind::Action : Signal::Kind::Message, use.name);
  if (!signal)
    return;
  filter.signal = *signal;
  llvm::ArrayRef<Field> fields = context.vocabulary.signals[*signal].fields;
  if (use.arguments.empty() ||
      !context.checkArgumentCount(use.name, use.loc, use.arguments.size(), fields.size()))
    return;
  for (auto [field, argument] : llvm::zip_equal(fields, use.arguments)) {
    std::optional<int32_t> value =
        isWildcard(argument) ? std::nullopt : context.evaluateAs(field.type, argument, scope);
    filter.values.push_back(value ? ValueRange{*value, *value} : ValueRange());
  }
}

std::optional<Event::Kind> kindOf(const syntax::EventItem &item) {
  switch (item.kind) {
  case syntax::EventItem::Kind::Send:
    return Event::Kind::Send;
  case syntax::EventItem::Kind::Receive:
    return Event::Kind::Receive;
  case syntax::EventItem::Kind::Action:
    return Event::Kind::Action;
  default:
    return std::nullopt;
  }
}

} // namespace

std::optional<EventFilter> elaborateFilter(Context &context, const syntax::EventItem &item,
                                           const Scope &scope) {
  size_t errorsBefore = context.diagnostics.errorCount();
  EventFilter filter = {kindOf(item),
                        membersOf(context, item.process, Family::Sort::Process, scope)};
  if (item.signal && !item.signal->isWildcard)
    addSignal(context, *item.signal, scope, filter);
  if (item.peer)
    filter.peer = membersOf(context, *item.peer, Family::Sort::Process, scope);
  if (context.diagnostics.errorCount() > errorsBefore)
    return std::nullopt;
  return filter;
}

std::optional<ThreadFilter> elaborateFilter(Context &context, const syntax::ThreadItem &item,
                                            Loc loc, const Scope &scope) {
  size_t errorsBefore = context.diagnostics.errorCount();
  ThreadFilter filter = {.loc = loc,
                         .holdsOnly = item.holding == syntax::ThreadItem::Holding::Only,
                         .finished = item.finished};
  if (item.process)
    filter.process = membersOf(context, *item.process, Family::Sort::Process, scope);
  if (item.label) {
    context.noteUse(*item.label, Use::Kind::AnyLabel);
    filter.label = item.label->text;
  }
  for (const Expr &lock : item.locks)
    filter.locks.push_back(membersOf(context, lock, Family::Sort::Lock, scope));
  if (item.procedure && checkProcedure(context, *item.procedure))
    filter.procedure = item.procedure->text;
  if (item.stack)
    filter.stack = std::make_shared<const Pattern>(
        elaborateUnion(context, *item.stack, scope, LetterKind::Procedure));
  if (context.diagnostics.errorCount() > errorsBefore)
    return std::nullopt;
  return filter;
}

} // namespace parley::elaborate
