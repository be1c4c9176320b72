// What one instruction does to one frame. Calls and returns are left to the user, who may keep a
// stack (Positions.h) or summarise procedures.
//
// In code without receives this is the whole of a thread's own semantics: it picks any frame that
// `advance` gives and commits to it, it is `at` the marks of its instruction, and it has finished
// at an `End` or `Return` of its first frame.

#pragma once

#include "ir/system/System.h"

#include "llvm/ADT/SetVector.h"

namespace parley {

using Values = llvm::SmallVector<int32_t, 4>;

/// Values that are not live are 0, so frames that differ only in those are equal.
struct Frame {
  BodyId body;
  PointId point;
  Values values;

  friend bool operator==(const Frame &, const Frame &) = default;
};

/// A run-time error. Any function here that evaluates a term may throw it.
struct Fault {
  Loc loc;
  /// Such as "4 is outside the range 0..3 of 'n'".
  std::string message;
};

/// The evaluated terms of an instruction. What it lacks is left empty.
struct Operands {
  /// Stands for `_` and `let` among the values and as the tag of a receive.
  static constexpr int32_t any = INT32_MIN;

  /// The receiver of a send, or every process whose channel a receive would read.
  llvm::SmallVector<ProcessId, 1> peers;
  /// The fields of a message or action, the arguments of a call or spawn, or a result.
  Values values;
  int32_t tag = 0;
  LockId lock;
  ResourceId resource;

  /// Of a receive: whether it takes a message of its signal with these fields and this tag.
  bool accepts(llvm::ArrayRef<int32_t> fields, int32_t messageTag) const;
  friend bool operator==(const Operands &, const Operands &) = default;
};

/// The slots of the shared values that a step has used.
struct SharedAccesses {
  /// In order, and only those that it had not written by then.
  llvm::SmallSetVector<uint32_t, 4> reads;
  llvm::SmallSetVector<uint32_t, 4> writes;
};

/// Without `accesses` it has no state of its own, so threads may share one. `shared` may be empty
/// wherever the instruction does not touch shared variables.
class Frames {
public:
  Frames(const System &system, const Vocabulary &vocabulary, SharedAccesses *accesses = nullptr)
      : system(system), vocabulary(vocabulary), accesses(accesses) {}

  const System &system;
  const Vocabulary &vocabulary;
  /// If set, it is told of every use of a shared value.
  SharedAccesses *const accesses;

  const Instruction &at(const Frame &frame) const {
    return system.bodies[frame.body].code[frame.point];
  }
  Values initialShared() const;
  /// The first frame of a process, or of a call or spawn.
  Frame enter(BodyId body, llvm::ArrayRef<int32_t> arguments = {}) const;

  /// Runs a silent `Skip`, `Assign`, `Assert`, `Branch` or `Choose`. Only a `Choose` gives several
  /// frames, or none: the thread is then blocked for ever.
  llvm::SmallVector<Frame, 2> advance(const Frame &frame) const;
  /// The blocks of a `Choose` that are on offer. One is not if its `when` is false, or if it opens
  /// with a `choice` that offers none.
  llvm::SmallVector<const CodeBlock *, 4> offeredBlocks(const Frame &frame) const;
  /// The frame at another point of its body.
  Frame moveTo(Frame frame, PointId point) const;

  /// Of a step, `Call` or `Return`. `self` is the thread's process; only messages need it.
  Operands operands(const Frame &frame, ProcessId self = {},
                    llvm::ArrayRef<int32_t> shared = {}) const;
  /// Whether an `Atomic` need not wait.
  bool isOpen(const Frame &frame, llvm::ArrayRef<int32_t> shared) const;
  /// The fault of a silent `Assert` that is false. Tables meet many that no run does, and to throw
  /// them is slow.
  std::optional<Fault> falseAssertion(const Frame &frame) const;
  /// The frame after any step but a receive; after a `Try`, with the lock. Updates `shared`.
  Frame perform(Frame frame, llvm::MutableArrayRef<int32_t> shared = {}) const;
  /// The frame after a `Try` that would have had to wait.
  Frame refuse(const Frame &frame) const { return moveTo(frame, at(frame).otherwise); }
  /// The frame after a receive that accepts this message.
  Frame receive(Frame frame, ProcessId sender, llvm::ArrayRef<int32_t> fields, int32_t tag) const;

  /// A frame at a `Call` as it waits for the callee: without the values that only the call needed.
  Frame suspend(Frame caller) const;
  /// The caller after a `Return` with these operand values.
  Frame resume(Frame caller, llvm::ArrayRef<int32_t> result) const;
  /// The caller after an `End`. It goes on to leave its `locked` blocks, and then to an `End`.
  Frame unwind(const Frame &caller) const { return moveTo(caller, at(caller).otherwise); }

  /// Whether a `join` may still use the handle, in a frame that is running or suspended.
  bool isLive(const Frame &frame, VariableId handle) const;
};

} // namespace parley
