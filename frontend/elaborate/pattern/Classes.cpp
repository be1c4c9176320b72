#include "frontend/elaborate/pattern/Classes.h"

#include "frontend/elaborate/pattern/Filters.h"
#include "frontend/elaborate/pattern/Names.h"
#include "ir/pattern/Pattern.h"
#include "ir/support/Text.h"

namespace parley::elaborate {
namespace {

/// Each item gives a class of its own, and the list is their union.
class ClassElaborator {
public:
  ClassElaborator(Context &context, const Scope &scope, LetterKind wanted,
                  llvm::ArrayRef<ClassBinding> parameters)
      : context(context), scope(scope), parameters(parameters), kinds(context, wanted) {}

  std::optional<LetterClass> elaborate(const syntax::Class &syntax) {
    std::vector<LetterClass> parts;
    for (const syntax::ClassItem &item : syntax.items) {
      std::optional<LetterClass> part = elaborateItem(item);
      if (!part || !kinds.admit(part->kind(), item.loc))
        continue;
      context.spend(item.loc, weightOf(*part));
      part->loc = item.loc;
      parts.push_back(std::move(*part));
    }
    if (parts.size() != syntax.items.size())
      return std::nullopt;
    std::optional<LetterClass> whole = parts.size() == 1 ? std::move(parts.front()) : unite(parts);
    if (whole) {
      whole->loc = syntax.loc;
      whole->negated ^= syntax.negated;
    }
    return whole;
  }

private:
  template <typename Filter>
  static std::optional<LetterClass> classOf(std::optional<Filter> filter) {
    return filter ? std::optional(LetterClass{.items = {std::move(*filter)}}) : std::nullopt;
  }

  std::optional<LetterClass> elaborateItem(const syntax::ClassItem &item) {
    if (item.event)
      return classOf(elaborateFilter(context, *item.event, scope));
    if (item.thread)
      return classOf(elaborateFilter(context, *item.thread, item.loc, scope));
    return item.name ? elaborateName(*item.name) : LetterClass::any();
  }

  std::optional<LetterClass> elaborateName(syntax::Name name) {
    for (const ClassBinding &parameter : llvm::reverse(parameters))
      if (parameter.name == name.text)
        return parameter.letters;
    const Entity *entity = context.find(name);
    if (name.text == "finished" && (!entity || kinds.kind() == LetterKind::Thread)) {
      context.noteUse(name, Use::Kind::BuiltIn);
      return LetterClass{.items = {ThreadFilter{.loc = name.loc, .finished = true}}};
    }
    if (entity && entity->kind == Entity::Kind::Family) {
      syntax::ThreadItem item = {
          .process = syntax::Expr{.kind = syntax::Expr::Kind::Name, .loc = name.loc, .name = name}};
      return classOf(elaborateFilter(context, item, name.loc, scope));
    }
    std::optional<NamedPart> part = lookupPart(context, name, kinds.kind());
    if (!part)
      return std::nullopt;
    if (auto *letters = std::get_if<LetterClass>(&*part))
      return std::move(*letters);
    const LetterClass *letters = classNamedBy(context.module[std::get<ObjectId>(*part)]);
    if (letters && !letters->becomes)
      return *letters;
    context.diagnostics.report(Code::TypeMismatch, name.loc,
                               "the pattern " + quote(name.text) +
                                   " is more than one class, so it cannot stand in brackets");
    return std::nullopt;
  }

  std::optional<LetterClass> unite(std::vector<LetterClass> &parts) {
    if (llvm::any_of(parts, [](const LetterClass &part) { return part.isAny(); }))
      return LetterClass::any();
    LetterClass whole;
    for (LetterClass &part : parts) {
      if (!part.negated) {
        llvm::append_range(whole.items, part.items);
      } else if (part.kind() == LetterKind::Event) {
        whole.items.emplace_back(std::make_shared<const LetterClass>(std::move(part)));
      } else if (part.kind() == LetterKind::Symbol) {
        context.spend(part.loc, context.vocabulary.symbols.size());
        for (SymbolId symbol : context.vocabulary.symbols.ids())
          if (part.matches(symbol))
            whole.items.emplace_back(symbol);
      } else {
        context.diagnostics.report(Code::Misplaced, part.loc,
                                   "a negated class of " + spell(part.kind()) +
                                       " cannot be listed with others; join them with '|'");
        return std::nullopt;
      }
    }
    return whole;
  }

  Context &context;
  const Scope &scope;
  llvm::ArrayRef<ClassBinding> parameters;
  KindTracker kinds;
};

} // namespace

std::optional<LetterClass> elaborateClass(Context &context, const syntax::Class &syntax,
                                          const Scope &scope, LetterKind wanted,
                                          llvm::ArrayRef<ClassBinding> parameters) {
  return ClassElaborator(context, scope, wanted, parameters).elaborate(syntax);
}

} // namespace parley::elaborate
