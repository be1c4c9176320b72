// Elaborates one system: its shared variables, procedures, processes and `final`.

#pragma once

#include "frontend/elaborate/system/Terms.h"

namespace parley::elaborate {

class SystemElaborator {
public:
  SystemElaborator(Context &context, const syntax::System &written, const Scope &parameters);

  Context &context;
  System system;

  void run();

  /// The procedure of that name, whose code may come later. `inside` says whether the system's own
  /// procedures are in scope. Gives none if it is unknown or its heading has an error.
  BodyId procedure(syntax::Name name, bool inside);
  /// The same for a procedure that is already found.
  BodyId declareProcedure(const syntax::Decl &decl, bool inside);
  MarkId mark(llvm::StringRef name);
  /// Whether the block is met for the first time.
  bool isNew(const syntax::Block &block) { return seenBlocks.insert(&block).second; }
  /// Notes an instruction that an `end` in its callee must unwind, with the releases that it needs.
  void noteCall(BodyId body, PointId call, std::vector<Instruction> releases) {
    calls.push_back({body, call, std::move(releases)});
  }

private:
  struct Procedure {
    const syntax::Decl *decl;
    bool inside;
    BodyId body;
  };
  struct Call {
    BodyId body;
    PointId point;
    std::vector<Instruction> releases;
  };
  struct Member {
    const syntax::System::Process *written;
    /// The value of `i` in `Worker[i]`.
    std::optional<int32_t> index;
  };

  void declareShared(const syntax::Var &shared);
  void declareProcess(const syntax::System::Process &process);
  void addMember(ProcessId process, Member member);
  void elaborateProcess(ProcessId process, Member member);
  void elaborateProcedure(Procedure procedure);
  void elaborateFinal();
  void addUnwinding();

  const syntax::System &written;
  /// The system's parameters and shared variables, and nothing for what stands outside it.
  Locals inner;
  Locals outer;
  llvm::StringMap<const syntax::Decl *> ownProcedures;
  llvm::DenseMap<const syntax::Decl *, BodyId> procedureBodies;
  std::vector<Procedure> procedures;
  std::map<ProcessId, Member> members;
  llvm::DenseMap<BodyId, Exports> exports;
  llvm::StringMap<MarkId> markIds;
  llvm::DenseSet<const syntax::Block *> seenBlocks;
  std::vector<Call> calls;
};

/// Reports what shows only once all code is there, such as a peer without code (Reach.cpp).
void checkReachableCode(Context &context, const System &system);

} // namespace parley::elaborate
