// Unrolls a chart or graph, with the references in it, into one graph of the IR.

#include "frontend/elaborate/Subjects.h"

#include "frontend/elaborate/Limits.h"
#include "frontend/elaborate/graph/EdgeAllowances.h"
#include "frontend/elaborate/graph/References.h"
#include "ir/graph/GraphBuilder.h"
#include "ir/graph/LoopsInPar.h"
#include "ir/support/Text.h"

#include "llvm/Support/SaveAndRestore.h"

namespace parley::elaborate {
namespace {

using syntax::Block;
using syntax::Expr;
using syntax::Stmt;
using Span = GraphBuilder::Span;

/// A branch or node takes as much memory as several events, so it counts as several statements.
constexpr uint64_t costOfNode = 3;
/// An event that is met for the first time has to be entered in the vocabulary.
constexpr uint64_t costOfNewEvent = 2;

class Unroller {
public:
  Unroller(Context &context, Loc loc)
      : context(context), vocabulary(context.vocabulary), builder(loc) {}

  void inlineBody(const syntax::Decl &decl, const Scope &arguments) {
    llvm::SaveAndRestore callee(scope, arguments);
    if (const auto *chart = decl.as<syntax::Chart>())
      unroll(chart->body);
    else
      builder.subgraph(startOf(decl),
                       [&](Span terminals) { unroll(*decl.as<syntax::Graph>(), terminals); });
  }

  Graph finish() && { return std::move(builder).finish(); }

private:
  /// The blocks of a `choice`, `par` or `for`: as written, or one for each value of a binder.
  struct Blocks {
    llvm::ArrayRef<Block> written;
    const syntax::Binder *binder = nullptr;
    Type domain;
    size_t errorsBefore = 0;

    size_t size() const { return binder ? domain.size() : written.size(); }
  };

  std::optional<Blocks> blocksOf(const Stmt &stmt, const syntax::Binder *binder,
                                 llvm::ArrayRef<Block> written, uint64_t costOfEach) {
    Blocks blocks = {written, binder, {}, context.diagnostics.errorCount()};
    if (binder) {
      std::optional<Type> domain = context.domain(binder->domain, scope);
      if (!domain)
        return std::nullopt;
      blocks.domain = *domain;
    }
    context.spend(stmt.head, blocks.size() * costOfEach);
    return blocks;
  }

  void unroll(const Blocks &blocks, size_t index) {
    if (!blocks.binder) {
      unroll(blocks.written[index]);
      return;
    }
    // Later rounds would only repeat the errors of the first that has any.
    if (context.diagnostics.errorCount() > blocks.errorsBefore)
      return;
    scope.push_back(
        {blocks.binder->name.text, Value::data(blocks.domain, int64_t(blocks.domain.low) + index)});
    unroll(blocks.written.front());
    scope.pop_back();
  }

  void unroll(const Block &block) {
    for (const Stmt &stmt : block) {
      Context::Nested nested(context, stmt.head);
      context.spend(stmt.head, 1 + limits::costOfText(stmt.head));
      std::visit([&](const auto &form) { unroll(stmt, form); }, stmt.form);
    }
  }

  void unroll(const Stmt &stmt, const syntax::Choice &form) {
    std::optional<Blocks> blocks = blocksOf(stmt, form.binder.get(), form.branches, costOfNode);
    if (!blocks)
      return;
    if (blocks->size() == 0)
      context.diagnostics.report(Code::OutOfRange, form.binder->domain.loc,
                                 "there is nothing to choose from in the empty range " +
                                     vocabulary.spell(blocks->domain));
    builder.choice(stmt.head, blocks->size(), [&](size_t index) { unroll(*blocks, index); });
  }

  void unroll(const Stmt &stmt, const syntax::Par &form) {
    std::optional<Blocks> blocks = blocksOf(stmt, form.binder.get(), form.branches, 3 * costOfNode);
    if (blocks && blocks->size() > 0)
      builder.par(stmt.head, blocks->size(), [&](size_t index) { unroll(*blocks, index); });
  }

  void unroll(const Stmt &stmt, const syntax::For &form) {
    if (std::optional<Blocks> blocks = blocksOf(stmt, form.binder.get(), form.body, 1))
      for (size_t index = 0; index < blocks->size(); ++index)
        unroll(*blocks, index);
  }

  void unroll(const Stmt &stmt, const syntax::Opt &form) {
    context.spend(stmt.head, 2 * costOfNode);
    builder.opt(stmt.head, [&] { unroll(form.body); });
  }

  void unroll(const Stmt &stmt, const syntax::Loop &form) {
    context.spend(stmt.head, 2 * costOfNode);
    builder.loop(stmt.head, [&] { unroll(form.body); });
  }

  void unroll(const Stmt &, const syntax::If &form) {
    for (const syntax::If::Arm &arm : form.arms) {
      std::optional<int32_t> taken = context.evaluateAs(Type(), arm.condition, scope);
      if (taken == 1)
        unroll(arm.body);
      if (taken != 0)
        return;
    }
    unroll(form.otherwise);
  }

  void unroll(const Stmt &, const syntax::Invoke &form) { inlineReference(form.callee); }

  void unroll(const Stmt &stmt, const syntax::ChartEvent &form) {
    using Kind = syntax::ChartEvent::Kind;
    size_t knownEvents = vocabulary.events.size();
    std::optional<ProcessId> process = context.process(form.process, scope);
    std::optional<ProcessId> peer = form.peer ? context.process(*form.peer, scope) : ProcessId();
    std::optional<LabelId> label =
        context.label(form.peer ? Signal::Kind::Message : Signal::Kind::Action, form.signal, scope);
    if (!process || !peer || !label)
      return;
    if (process == peer)
      context.diagnostics.report(Code::SelfMessage, stmt.loc,
                                 quote(vocabulary.spell(*process)) +
                                     " cannot send to itself; use an action, with 'does'");
    else if (form.kind == Kind::Action)
      builder.event(vocabulary.action(*process, *label), stmt.loc);
    else if (form.kind == Kind::Send)
      builder.event(vocabulary.send(*process, *label, *peer), stmt.loc);
    else if (form.kind == Kind::Receive)
      builder.event(vocabulary.receive(*process, *label, *peer), stmt.loc);
    else
      addArrow(*process, *label, *peer, stmt.loc);
    context.spend(stmt.head, costOfNewEvent * (vocabulary.events.size() - knownEvents));
  }

  void addArrow(ProcessId sender, LabelId message, ProcessId receiver, Loc loc) {
    EventId send = vocabulary.send(sender, message, receiver);
    builder.arrow(send, vocabulary.receive(receiver, message, sender), loc);
  }

  /// `References` has said that the statement belongs in code.
  template <typename CodeOnly>
  void unroll(const Stmt &, const CodeOnly &) {
    context.diagnostics.noteFollowOnError();
  }

  void inlineReference(const Expr &use) {
    const Entity *entity = context.lookup(use.name, Entity::Kind::Object, "chart");
    if (!entity)
      return;
    const syntax::Decl &decl = *entity->decl;
    if (!decl.as<syntax::Chart>() && !decl.as<syntax::Graph>()) {
      embed(use, *entity);
      return;
    }
    if (std::optional<Scope> arguments = context.bind(decl, use, scope))
      builder.reference(use.loc, [&] { inlineBody(decl, *arguments); });
  }

  /// Inlines a graph that has no Parley text of its own, such as an imported one.
  void embed(const Expr &use, const Entity &entity) {
    std::optional<ObjectId> id = context.object(use, scope);
    if (!id)
      return;
    const Object &object = context.module[*id];
    if (object.kind != ObjectKind::Graph || object.derivation) {
      context.diagnostics.report(Code::TypeMismatch, use.name.loc,
                                 quote(use.name.text) + " is " + entity.describe(vocabulary) +
                                     ", and a chart can only refer to charts and graphs");
      return;
    }
    for (const Node &node : object.as<Graph>().nodes)
      context.spend(use.loc, costOfNode + node.occurrences.size());
    builder.reference(use.loc, [&] { builder.embed(object.as<Graph>()); });
  }

  /// The nodes of one graph by name, a chart's with its arguments.
  using Nodes = llvm::StringMap<Span>;

  void unroll(const syntax::Graph &graph, Span terminals) {
    Nodes nodes = {{"start", {{}, terminals.entry}}, {"end", {terminals.exit, {}}}};
    for (const syntax::Graph::Node &node : graph.nodes) {
      context.spend(node.name.loc, costOfNode + limits::costOfText(node.name.loc));
      Span span = builder.node(node.name.text, node.name.loc, [&] { unroll(node.body); });
      if (!nodes.try_emplace(node.name.text, span).second)
        context.diagnostics.report(Code::Redefinition, node.name.loc,
                                   "the graph already has a node called " + quote(node.name.text));
    }
    for (const syntax::Graph::Chain &chain : graph.chains) {
      for (auto [source, target] : llvm::zip(chain.stops, llvm::drop_begin(chain.stops)))
        connect(source, target, nodes);
      for (const Expr &target : chain.targets)
        connect(chain.stops.back(), target, nodes);
    }
  }

  void connect(const Expr &source, const Expr &target, Nodes &nodes) {
    context.spend(target.loc, 1 + limits::costOfText(source.loc) + limits::costOfText(target.loc));
    std::optional<Span> from = nodeFor(source, nodes);
    std::optional<Span> to = nodeFor(target, nodes);
    if (from && !from->exit)
      context.diagnostics.report(Code::Misplaced, source.loc, "no edge can leave 'end'");
    else if (to && !to->entry)
      context.diagnostics.report(Code::Misplaced, target.loc, "no edge can lead to 'start'");
    else if (from && to)
      builder.edge(from->exit, to->entry);
  }

  std::optional<Span> nodeFor(const Expr &stop, Nodes &nodes) {
    Scope arguments;
    for (const Expr &operand : stop.operands) {
      std::optional<Value> value = context.evaluate(operand, scope);
      if (!value)
        return std::nullopt;
      arguments.push_back({{}, *value});
    }
    std::string name = context.spell(stop.name.text, arguments);
    // No declared name has a backtick, so `Round(1)` cannot be mistaken for a node of that name.
    auto [entry, isNew] = nodes.try_emplace(arguments.empty() ? name : "`" + name);
    Span &span = entry->second;
    if (isNew) {
      Context::Nested nested(context, stop.loc);
      context.spend(stop.loc, costOfNode);
      span = builder.node(toName(name), stop.loc, [&] { inlineReference(stop); });
    }
    return span;
  }

  Context &context;
  Vocabulary &vocabulary;
  GraphBuilder builder;
  Scope scope;
};

} // namespace

Object::Body elaborateGraph(Context &context, const syntax::Decl &decl, const Scope &scope) {
  Unroller unroller(context, decl.name.loc);
  unroller.inlineBody(decl, scope);
  Graph graph = std::move(unroller).finish();
  checkLoopsInPar(graph, context.vocabulary, context.diagnostics);
  return makeBody(std::move(graph));
}

} // namespace parley::elaborate
