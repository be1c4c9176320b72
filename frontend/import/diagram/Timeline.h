// A sequence diagram that is written from top to bottom, one arrow or frame at a time. This is
// where Mermaid, PlantUML and mscgen get their common meaning, after the combined fragments of the
// OMG's "Unified Modeling Language".

#pragma once

#include "frontend/import/Importer.h"
#include "frontend/import/diagram/Diagram.h"

#include "llvm/ADT/DenseSet.h"

namespace parley {

class Timeline {
public:
  struct Arrow {
    /// No process stands for the edge of the diagram.
    ProcessId from;
    ProcessId to;
    std::string label;
    Loc loc;
    bool isLost = false;
    bool isTwoWay = false;
  };

  enum class Operator : uint8_t { Alt, Opt, Loop, Par, Break, Critical, Group };
  /// `Group` for a word that is none of the others.
  static Operator operatorCalled(llvm::StringRef word);

  Timeline(Importer &importer, Loc loc);

  void add(const Arrow &arrow);
  /// One arrow to each of the `receivers`, in turn.
  void addToEach(Arrow arrow, llvm::ArrayRef<ProcessId> receivers);
  /// Adds the start of a one-way arrow. If the arrow has another end, it is the result, to be added
  /// later in the same operand.
  std::optional<Occurrence> depart(const Arrow &arrow);
  void add(const Occurrence &occurrence);

  /// `caption` is the free text on the frame.
  void open(Operator kind, llvm::StringRef caption, Loc loc);
  /// Begins the next operand of the innermost frame. This and `close` report if there is none.
  void divide(Loc loc);
  void close(Loc loc);
  struct Opening {
    Operator kind;
    Loc loc;
  };
  std::optional<Opening> innermost() const;

  /// Reports frames that are still open. Gives nothing if the import has failed.
  std::optional<Object> finish();

private:
  struct Operand {
    FragmentId sequence;
    llvm::DenseSet<ProcessId> processes;
    bool hasLoop = false;
  };
  struct Frame {
    Opening opening;
    /// Of this frame and those around it: the innermost that is no plain group, and whether any is
    /// a `par`.
    Operator nearest = Operator::Group;
    bool isInPar = false;
    std::vector<Operand> operands;
  };

  void beginOperand(Loc loc);
  bool checkOpen(Loc loc, llvm::StringRef verb);
  void checkBreak(Loc loc);
  void act(ProcessId process, llvm::StringRef name, Loc loc);
  FragmentId build(const Frame &frame);
  FragmentId buildParallel(const Frame &frame, std::vector<FragmentId> operands);
  FragmentId wrap(Fragment::Kind kind, Loc loc, std::vector<FragmentId> parts);

  Importer &importer;
  Diagram diagram;
  /// The first is the whole diagram.
  std::vector<Frame> frames;
  uint32_t pairCount = 0;
};

} // namespace parley
