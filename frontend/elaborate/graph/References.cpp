#include "frontend/elaborate/graph/References.h"

#include "ir/support/Text.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace parley::elaborate {

using namespace syntax;

/// Reads one declaration.
class References::Reader {
public:
  Reader(References &references, const Decl &decl)
      : references(references), context(references.context), decl(decl) {
    for (const Parameter &parameter : decl.parameters) {
      if (parameter.type)
        read(*parameter.type);
      locals.push_back(parameter.name);
    }
  }

  void read(const Block &block) {
    for (const Stmt &stmt : block)
      std::visit([&](const auto &form) { read(stmt, form); }, stmt.form);
  }

  void read(const syntax::Graph &graph) {
    llvm::StringMap<Loc> nodes;
    for (const syntax::Graph::Node &node : graph.nodes) {
      nodes.try_emplace(node.name.text, node.name.loc);
      read(node.body);
    }
    for (const syntax::Graph::Chain &chain : graph.chains) {
      for (const Expr &stop : llvm::concat<const Expr>(chain.stops, chain.targets)) {
        if (isTerminal(stop.name.text))
          context.noteUse(stop.name, Use::Kind::BuiltIn);
        context.noteUse(stop.name, nodes.lookup(stop.name.text));
        if (isTerminal(stop.name.text) || nodes.contains(stop.name.text))
          context.checkArgumentCount(stop.name, stop.loc, stop.operands.size(), 0);
        else if (context.find(stop.name))
          readReference(stop);
        else
          reportUnknownNode(stop.name, graph);
      }
    }
  }

private:
  void reportUnknownNode(Name name, const syntax::Graph &graph) {
    std::vector<llvm::StringRef> names = {"start", "end"};
    if (context.wantsSuggestions())
      for (const syntax::Graph::Node &node : graph.nodes)
        names.push_back(node.name.text);
    context.lookup(name, "node", names);
  }

  void readName(Name name, llvm::StringRef what) {
    for (Name local : llvm::reverse(locals))
      if (local.text == name.text)
        return context.noteUse(name, local.loc);
    context.lookup(name, what, llvm::map_to_vector(locals, [](Name local) { return local.text; }));
  }

  void read(const Expr &expr, llvm::StringRef what = "name") {
    if (expr.kind == Expr::Kind::Name || expr.kind == Expr::Kind::Index)
      readName(expr.name, what);
    for (const Expr &operand : expr.operands)
      read(operand);
  }

  void read(const TypeExpr &type) {
    if (type.kind == TypeExpr::Kind::Named)
      context.lookup(type.name, "type");
    for (const Expr &bound : type.bounds)
      read(bound);
  }

  void readReference(const Expr &use) {
    for (const Expr &argument : use.operands)
      read(argument);
    const Entity *entity = context.lookup(use.name, Entity::Kind::Object, "chart");
    if (!entity)
      return;
    const Decl &target = *entity->decl;
    context.checkArgumentCount(use.name, use.loc, use.operands.size(), target.parameters.size());
    references.targets.insert(&target);
    references.arcs.emplace_back(references.vertexOf(decl), references.vertexOf(target));
    references.arcLocs.push_back(use.loc);
  }

  void readUnder(const Binder *binder, llvm::ArrayRef<Block> blocks) {
    if (binder) {
      read(binder->domain);
      locals.push_back(binder->name);
    }
    for (const Block &block : blocks)
      read(block);
    if (binder)
      locals.pop_back();
  }

  void read(const Stmt &, const Choice &form) { readUnder(form.binder.get(), form.branches); }
  void read(const Stmt &, const Par &form) { readUnder(form.binder.get(), form.branches); }
  void read(const Stmt &, const For &form) { readUnder(form.binder.get(), form.body); }
  void read(const Stmt &, const Opt &form) { read(form.body); }
  void read(const Stmt &, const Loop &form) { read(form.body); }
  void read(const Stmt &, const Invoke &form) { readReference(form.callee); }

  void read(const Stmt &, const If &form) {
    for (const If::Arm &arm : form.arms) {
      read(arm.condition);
      read(arm.body);
    }
    read(form.otherwise);
  }

  void read(const Stmt &, const ChartEvent &form) {
    read(form.process, "process");
    if (form.peer)
      read(*form.peer, "process");
    const SignalUse &use = form.signal;
    for (const Expr &argument : use.arguments)
      read(argument);
    if (use.isWildcard)
      return;
    auto kind = form.peer ? parley::Signal::Kind::Message : parley::Signal::Kind::Action;
    if (std::optional<SignalId> signal = context.signal(kind, use.name))
      context.checkArgumentCount(use.name, use.loc, use.arguments.size(),
                                 context.vocabulary.signals[*signal].fields.size());
  }

  void read(const Stmt &stmt, const CodeEvent &form) {
    static constexpr const char *forms[] = {"'P sends M to Q' or 'P -> Q : M'",
                                            "'Q receives M from P'", "'P does A'"};
    context.diagnostics.report(Code::Misplaced, stmt.head,
                               llvm::Twine("a chart says which process acts: write ") +
                                   forms[size_t(form.kind)]);
  }

  template <typename CodeOnly>
  void read(const Stmt &stmt, const CodeOnly &) {
    context.diagnostics.report(Code::Misplaced, stmt.head,
                               "this statement belongs in the code of a system, not in a chart");
  }

  References &references;
  Context &context;
  const Decl &decl;
  llvm::SmallVector<Name> locals;
};

uint32_t References::vertexOf(const Decl &decl) {
  auto [entry, isNew] = vertices.try_emplace(&decl, declarations.size());
  if (isNew)
    declarations.push_back(&decl);
  return entry->second;
}

void References::add(const File &file) {
  for (const Decl &decl : file.declarations) {
    if (const auto *chart = decl.as<Chart>())
      Reader(*this, decl).read(chart->body);
    else if (const auto *graph = decl.as<syntax::Graph>())
      Reader(*this, decl).read(*graph);
  }
}

void References::reportCycles() {
  Components components = findComponents(Digraph(declarations.size(), arcs));
  llvm::DenseMap<uint32_t, Diagnostic *> errors;
  for (auto [arc, loc] : llvm::zip(arcs, arcLocs)) {
    if (components.of[arc.first] != components.of[arc.second])
      continue;
    std::string source = quote(declarations[arc.first]->name.text);
    Name target = declarations[arc.second]->name;
    context.find(target)->kind = Entity::Kind::Broken;
    Diagnostic *&error = errors[components.of[arc.first]];
    if (error)
      error->note(loc, source + " refers to " + quote(target.text) + " here");
    else
      error = &context.diagnostics.report(Code::Recursion, loc,
                                          "this reference leads back to " + source +
                                              "; use 'loop' or a graph to repeat");
  }
}

} // namespace parley::elaborate
