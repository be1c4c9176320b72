// A system: communicating machines (Genest, Kuske and Muscholl, "A Kleene theorem and model
// checking algorithms for existentially bounded communicating automata", section 2.2) that may also
// have procedures, locks, shared variables and threads. Each body is a control-flow graph.
// Frames.h says what one instruction does, and Positions.h what a thread offers between steps.

#pragma once

#include "ir/support/Budget.h"
#include "ir/system/Term.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace parley {

/// An instruction of one body. Points are numbered in the order of the text.
using PointId = Id<struct PointTag>;

/// The instructions `begin` to `end - 1`, which were written in one pair of braces.
struct CodeBlock {
  PointId begin;
  PointId end;
  /// Where control goes on entering: `begin`, or for an empty block whatever follows it.
  PointId entry;
  /// The `when` of a branch, over local variables. May be none.
  TermId guard;

  bool contains(PointId point) const { return begin <= point && point < end; }
};

struct Instruction {
  /// Control goes on at `next` unless something else is said.
  enum class Kind : uint8_t {
    // Silent, unless they touch a shared variable.
    Skip,   ///< also `goto` and `break`
    Assign, ///< `subject = value`; every element, if the subject is a whole array
    Assert, ///< of `value`
    Branch, ///< to the first block if `value` is true, else to `next`, which begins any second
    // Always silent.
    Choose, ///< to one of `blocks`, or for `opt` and `loop` to `next`
    Call,   ///< `subject = callee(arguments)`, the subject optional; `otherwise` after an `End`
    Return, ///< with `value`, if any; from a thread's first frame it ends the thread
    End,    ///< ends the thread, through the `otherwise` of each open call
    // Always steps.
    Send,    ///< `signal(arguments)` to `subject`, with the tag `value` or 0
    Receive, ///< likewise; arguments, tag, subject and the subject's index may be `Any` or `Bind`
    Do,      ///< `signal(arguments)`
    Acquire, ///< `subject`; with a block it was written `locked`, and `next` enters the block
    Release, ///< `subject`
    Try,     ///< `subject`; `next` enters the first block with the lock, `otherwise` the second
    Atomic,  ///< waits for `value`, if any, and runs its one block; `await` has an empty one
    Read,    ///< `subject`
    Write,   ///< `subject`
    Spawn,   ///< `callee(arguments)`, as `handle` if there is one
    Join,    ///< `handle`, or all children if there is none
  };
  Kind kind = Kind::Skip;
  /// Of a `Branch` or `Choose`: it was written `while` or `loop`.
  bool loops = false;
  /// Of an `Assign`, or a `Call` with a subject: it was written `var`.
  bool declares = false;
  /// Of a lock operation: it is on the read side.
  bool readSide = false;
  /// Not written by the user: the release on a way out of `locked`, or the end of a body.
  bool implicit = false;
  /// Whether it, or its `atomic` block, reads or writes a shared variable. Never true of `Choose`,
  /// `Call`, `Return`, `Receive`, `Acquire` or `Try`. Set by `analyze`.
  bool touchesShared = false;
  Loc loc;
  PointId next;
  PointId otherwise;
  TermId subject;
  TermId value;
  SignalId signal;
  BodyId callee;
  VariableId handle;
  std::vector<TermId> arguments;
  std::vector<CodeBlock> blocks;
  /// The labels that a thread is `at` when this is its next instruction.
  std::vector<MarkId> marks;
  /// The local variables whose values may still be used, in order. Set by `analyze`.
  std::vector<VariableId> live;

  bool isStep() const { return kind >= Kind::Send || touchesShared; }
};

/// The code of one process, with its index folded in, or of one procedure.
struct Body {
  /// Of a procedure; empty for a process.
  std::string name;
  Loc loc;
  ProcessId process;
  std::vector<VariableId> parameters;
  std::optional<ValueType> result;
  static constexpr PointId entry = PointId(0);
  Store<PointId, Instruction> code;
  /// The number of values in a frame. Set by `analyze`.
  uint32_t frameSize = 0;
};

struct System {
  Store<BodyId, Body> bodies;
  /// The bodies of the processes, by rising `ProcessId`, which is the order of declaration.
  std::vector<BodyId> processes;
  Store<VariableId, Variable> variables;
  Store<TermId, Term> terms;
  Store<MarkId, std::string> marks;
  /// Over `At` terms, shared variables and variables of processes. May be none.
  TermId final;
  /// The number of shared values. Set by `analyze`.
  uint32_t sharedSize = 0;
  /// Whether any code has a receive. Set by `analyze`.
  bool receives = false;

  /// None if the process has no code here.
  BodyId bodyOf(ProcessId process) const;
  MarkId findMark(llvm::StringRef name) const;
  /// Visits `term`, if it is one, and all below it.
  void walk(TermId term, llvm::function_ref<void(const Term &)> visit) const;
  /// Visits every term of the instruction itself.
  void walk(const Instruction &instruction, llvm::function_ref<void(const Term &)> visit) const;
  /// Where control can go within the body, apart from ways that a constant condition rules out.
  llvm::SmallVector<PointId, 2> successors(const Instruction &instruction) const;
};

/// Fills in the fields that say so. Whoever builds a system calls it last.
void analyze(System &system, const Budget &budget = noBudget);

} // namespace parley
