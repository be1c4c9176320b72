#include "frontend/lsp/index/Symbols.h"

#include "llvm/Support/SaveAndRestore.h"

namespace parley::lsp {
namespace {

using syntax::Decl;
using syntax::Expr;
using syntax::Name;

Sort sortOf(const Decl &decl) {
  if (const auto *family = decl.as<syntax::Family>()) {
    if (family->kind == syntax::Family::Kind::Process)
      return Sort::Process;
    return family->kind == syntax::Family::Kind::Resource ? Sort::Resource : Sort::Lock;
  }
  if (const auto *signal = decl.as<syntax::Signal>())
    return signal->isAction ? Sort::Action : Sort::Message;
  return std::visit(llvm::makeVisitor([](const syntax::Import &) { return Sort::Import; },
                                      [](const syntax::Const &) { return Sort::Constant; },
                                      [](const syntax::Enum &) { return Sort::Enum; },
                                      [](const syntax::Symbol &) { return Sort::Symbol; },
                                      [](const syntax::Chart &) { return Sort::Chart; },
                                      [](const syntax::Graph &) { return Sort::Graph; },
                                      [](const syntax::Procedure &) { return Sort::Procedure; },
                                      [](const syntax::System &) { return Sort::System; },
                                      [](const syntax::NamedPattern &) { return Sort::Pattern; },
                                      [](const syntax::Automaton &) { return Sort::Pattern; },
                                      [](const syntax::Formula &) { return Sort::Formula; },
                                      [](const syntax::Network &) { return Sort::Network; },
                                      [](const syntax::Let &) { return Sort::Derived; },
                                      [](const auto &) { return Sort::Broken; }),
                    decl.form);
}

class SymbolReader {
public:
  explicit SymbolReader(Symbols &symbols) : symbols(symbols) {}

  void read(llvm::ArrayRef<Decl> declarations, Loc scope) {
    while (!declarations.empty()) {
      Loc loc = declarations.front().loc;
      auto list = declarations.take_while([&](const Decl &decl) { return decl.loc == loc; });
      declarations = declarations.drop_front(list.size());
      symbols.items.push_back(loc);
      for (const Decl &decl : list) {
        Declared symbol = {sortOf(decl), decl.name, loc, {}, scope};
        if (list.size() > 1) {
          symbol.lead = {loc.begin, list.front().name.loc.begin};
          symbol.whole = {decl.name.loc.begin,
                          &decl == &list.back() ? loc.end : (&decl)[1].name.loc.begin};
        }
        readParts(symbol, [&] { read(decl); });
      }
    }
  }

private:
  void add(Declared symbol) {
    symbol.parent = parent;
    if (!symbol.name.text.empty())
      symbols.all.push_back(symbol);
  }
  void add(Sort sort, Name name, Loc scope, const syntax::TypeExpr *type = nullptr) {
    add({sort, name, type ? name.loc.through(type->loc) : name.loc, {}, scope, {}, type});
  }
  void addVariable(Name name, const syntax::TypeExpr *type = nullptr) {
    add(Sort::Variable, name, {name.loc.end, body.end}, type);
  }

  void readParts(const Declared &symbol, llvm::function_ref<void()> parts) {
    size_t index = symbols.all.size();
    add(symbol);
    llvm::SaveAndRestore inside(parent, index < symbols.all.size() ? index : parent);
    llvm::SaveAndRestore extent(body, symbol.whole);
    parts();
  }

  void read(const Decl &decl) {
    Sort sort = decl.as<syntax::Signal>() ? Sort::Field : Sort::Parameter;
    for (const syntax::Parameter &parameter : decl.parameters)
      add(sort, parameter.name, body, parameter.type ? &*parameter.type : nullptr);
    std::visit([&](const auto &form) { readForm(form); }, decl.form);
  }

  void readForm(const syntax::Enum &form) {
    for (Name member : form.members)
      add(Sort::Member, member, {});
  }

  void readForm(const syntax::Graph &form) {
    for (const syntax::Graph::Node &node : form.nodes) {
      add(Sort::Node, node.name, body);
      read(node.body);
    }
  }

  void readForm(const syntax::System &form) {
    for (const syntax::Var &shared : form.shared)
      add(Sort::Shared, shared.name, body, shared.type.get());
    read(form.procedures, body);
    for (const syntax::System::Process &process : form.processes) {
      symbols.items.push_back(process.loc);
      readParts({Sort::Process, process.name, process.loc}, [&] {
        if (process.index && process.index->kind == Expr::Kind::Name)
          add(Sort::Parameter, process.index->name, body);
        read(process.body);
      });
    }
    for (const Expr &condition : form.finals)
      read(condition);
  }

  void readForm(const syntax::Automaton &form) {
    for (const syntax::Automaton::Chain &chain : form.chains)
      for (Name state : llvm::concat<const Name>(chain.stops, chain.targets))
        add(Sort::State, state, body);
  }

  void readForm(const syntax::Network &form) {
    for (const syntax::Network::Rule &rule : form.rules)
      add({Sort::Rule, rule.name, rule.loc, {}, body});
  }

  void readForm(const syntax::Assert &form) { read(form.check); }
  void readForm(const syntax::Label &form) { add(Sort::Label, form.name, body); }

  void readForm(const syntax::Var &form) {
    read(form.initial);
    addVariable(form.name, form.type.get());
  }

  void readForm(const syntax::Spawn &form) {
    read(form.call);
    if (form.handle)
      addVariable(*form.handle);
  }

  void readForm(const syntax::CodeEvent &form) {
    for (const Expr &argument : form.signal.arguments)
      read(argument);
    read(form.peer);
    if (form.tag)
      read(*form.tag);
  }

  void readForm(const syntax::If &form) {
    for (const syntax::If::Arm &arm : form.arms)
      readForm(arm);
    read(form.otherwise);
  }

  /// The other forms declare nothing themselves, but their blocks and expressions may.
  template <typename Form>
  void readForm(const Form &form) {
    if constexpr (requires { form.binder; })
      if (form.binder)
        add(Sort::Parameter, form.binder->name, statement, &form.binder->domain);
    if constexpr (requires { form.condition; })
      read(form.condition);
    if constexpr (requires { form.operand; })
      read(form.operand);
    if constexpr (requires { form.value; })
      read(form.value);
    if constexpr (requires { form.callee; })
      read(form.callee);
    if constexpr (requires { form.branches; })
      for (const syntax::Block &branch : form.branches)
        read(branch);
    if constexpr (requires { form.body; })
      read(form.body);
    if constexpr (requires { form.otherwise; })
      read(form.otherwise);
  }

  void read(const syntax::Block &block) {
    for (const syntax::Stmt &stmt : block) {
      symbols.items.push_back(statement = stmt.loc);
      std::visit([&](const auto &form) { readForm(form); }, stmt.form);
    }
  }

  void read(const std::optional<Expr> &expr) {
    if (expr)
      read(*expr);
  }

  void read(const Expr &expr) {
    if (expr.kind == Expr::Kind::Let)
      addVariable(expr.name);
    if (expr.kind == Expr::Kind::Forall || expr.kind == Expr::Kind::Exists)
      add(Sort::Parameter, expr.name, expr.loc, expr.domain.get());
    for (const Expr &operand : expr.operands)
      read(operand);
  }

  Symbols &symbols;
  std::optional<size_t> parent;
  /// The innermost declaration or process, and the last statement begun.
  Loc body;
  Loc statement;
};

} // namespace

const Look &lookOf(Sort sort) {
  static constexpr Look looks[] = {
#define SORT(enumerator, noun, outline, completion, token)                                         \
  {noun, llvm::lsp::SymbolKind::outline, llvm::lsp::CompletionItemKind::completion, token},
#include "frontend/lsp/index/Sorts.def"
  };
  return looks[size_t(sort)];
}

void Symbols::add(const syntax::File &file) { SymbolReader(*this).read(file.declarations, {}); }

} // namespace parley::lsp
