// Turns the statements of one process or procedure into instructions. After an error it goes on, to
// find more, and the code that it leaves is not fit to be used.

#pragma once

#include "frontend/elaborate/system/CodeWriter.h"
#include "frontend/elaborate/system/SystemElaborator.h"

namespace parley::elaborate {

/// Visits the statements of a block and of every block in it.
void forEachStatement(llvm::ArrayRef<syntax::Stmt> block,
                      llvm::function_ref<void(const syntax::Stmt &)> visit);

class BodyElaborator {
public:
  /// `inside` says whether the body was written inside the system.
  BodyElaborator(SystemElaborator &owner, BodyId body, Locals &locals, bool inside)
      : owner(owner), context(owner.context), system(owner.system), body(body), locals(locals),
        inside(inside), terms(context, system, locals) {}

  /// `loc` is that of the whole declaration.
  Exports run(const syntax::Block &block, Loc loc);

private:
  using Stmt = syntax::Stmt;
  using Statements = llvm::ArrayRef<Stmt>;
  using Kind = Instruction::Kind;
  using Field = CodeWriter::Exit::Field;

  /// A `locked`, `try` or `atomic` block, which control may not simply jump into or out of.
  struct Region {
    size_t parent = 0;
    Loc loc;
    /// Nothing for `atomic`.
    std::optional<Instruction> release;
  };
  /// Each round of a `for` has labels of its own. The first scope is the body's.
  struct LabelScope {
    size_t parent = 0;
  };
  struct Target {
    PointId point;
    size_t region;
    Loc loc;
  };
  struct Goto {
    PointId point;
    syntax::Name label;
    size_t region;
    size_t scope;
  };
  struct Loop {
    size_t region;
    CodeWriter::Exits breaks;
  };

  // Blocks and control (Control.cpp).
  void error(Code code, Loc loc, const llvm::Twine &message);
  void statements(Statements block);
  void scoped(Statements block);
  void checkUnreachable(const syntax::Block &block, const syntax::Expr *condition = nullptr);
  void unroll(const syntax::Binder &binder, llvm::function_ref<void()> round);
  void branch(PointId choice, Statements block, CodeWriter::Exits &exits);
  void repeat(PointId head, llvm::function_ref<void()> round);
  void lower(const Stmt &stmt, const syntax::Choice &choice);
  void lower(const Stmt &stmt, const syntax::Opt &opt);
  void lower(const Stmt &stmt, const syntax::Loop &loop);
  void lower(const Stmt &stmt, const syntax::While &loop);
  void lower(const Stmt &stmt, const syntax::For &loop);
  void lower(const Stmt &stmt, const syntax::If &chain);
  void lower(const Stmt &stmt, const syntax::Simple &simple);
  void lower(const Stmt &stmt, const syntax::ChartEvent &event);
  void lower(const Stmt &stmt, const syntax::Par &par);

  // Labels and jumps (Jumps.cpp).
  void lower(const Stmt &stmt, const syntax::Label &label);
  void lower(const Stmt &stmt, const syntax::Goto &jump);
  void lowerBreak(const Stmt &stmt);
  void lowerExit(const Stmt &stmt, const syntax::Simple &exit);
  bool holdsGotoTarget(Statements block) const;
  bool isAtomic() const { return region != 0 && !regions[region].release; }
  std::optional<std::vector<Instruction>> releasesUpTo(size_t from, size_t to, Loc loc);
  void resolve(const Goto &jump);

  // Variables and calls (Data.cpp).
  void lower(const Stmt &stmt, const syntax::Var &var);
  void lower(const Stmt &stmt, const syntax::Assign &assign);
  void lower(const Stmt &stmt, const syntax::Invoke &invoke);
  void lower(const Stmt &stmt, const syntax::Spawn &spawn);
  void lowerJoin(const Stmt &stmt, const syntax::Simple &join);
  VariableId addVariable(Variable variable);
  void assign(TermId target, const syntax::Expr &value, Loc loc, bool declares);
  TermId copy(TermId term, llvm::StringRef name, ValueType type, Loc loc);
  TermId valueOrCall(const syntax::Expr &expr, ValueType type, Loc loc);
  std::optional<Instruction> prepareCall(Kind kind, const syntax::Expr &call, Loc loc);
  std::optional<ValueType> resultOf(const Instruction &call, const syntax::Expr &expr);
  TermId callForValue(const syntax::Expr &expr, Loc loc);
  void copySharedArguments(Instruction &call);
  void addCall(Instruction call);

  // Messages, locks and atomic blocks (Steps.cpp).
  void lower(const Stmt &stmt, const syntax::CodeEvent &event);
  void lower(const Stmt &stmt, const syntax::LockUse &use);
  void lower(const Stmt &stmt, const syntax::Atomic &atomic);
  void lowerAtomic(Loc loc, const syntax::Expr *condition, Statements block);
  TermId pattern(const syntax::Expr &expr, ValueType type, std::vector<Locals::Entry> &bound);
  TermId senderPattern(const syntax::Expr &expr, std::vector<Locals::Entry> &bound);
  TermId lockOf(const Stmt &stmt, const syntax::LockUse &use);
  bool mayChange(TermId term, Statements block) const;
  void holding(const Stmt &stmt, PointId acquire, Statements block);

  SystemElaborator &owner;
  Context &context;
  System &system;
  BodyId body;
  Locals &locals;
  bool inside;
  TermBuilder terms;
  CodeWriter writer;

  /// The first stands for being in none.
  std::vector<Region> regions = {{}};
  size_t region = 0;
  std::vector<LabelScope> labelScopes = {{}};
  size_t labelScope = 0;
  std::vector<Loop> loops;
  llvm::DenseMap<std::pair<size_t, llvm::StringRef>, Target> targets;
  /// Where each label is first met, and whether that is in a `for`.
  llvm::StringMap<std::pair<Loc, bool>> firstLabels;
  std::vector<Goto> gotos;
  llvm::StringMap<Loc> writtenLabels;
  llvm::StringSet<> gotoLabels;
};

} // namespace parley::elaborate
