// The text of ITU-T Recommendation Z.120, "Message Sequence Chart (MSC)", as a flat list of
// statements. Each ends at a semicolon; what opens and closes what is worked out afterwards.

#pragma once

#include "frontend/import/Importer.h"
#include "frontend/import/diagram/Diagram.h"

namespace parley::z120 {

/// Slices of the file's text.
using Names = llvm::SmallVector<llvm::StringRef, 0>;

/// One entry of a `before` or `after` list.
struct Ordering {
  llvm::StringRef label;
  bool isBefore;
};

struct Statement {
  enum class Kind : uint8_t {
    /// Means nothing to a scenario: a declaration, a gate, a time constraint, a note.
    Skipped,
    /// `name` and `composition`.
    Document,
    EndDocument,
    /// `name`.
    Chart,
    EndChart,
    /// The instance is its one owner.
    Instance,
    EndInstance,
    /// Gives its `label` to the next event.
    Label,
    /// `verb`, `name`, `id`, `peer`, `label` and `orderings`.
    Send,
    Receive,
    /// `verb` (none for an `action`), `name`, `label` and `orderings`.
    Local,
    Coregion,
    EndCoregion,
    Condition,
    /// `expression`, its text as `name`, `id` and `shared`.
    Reference,
    /// `alt begin` and its like: `verb`, `composition`, `rounds`, `id` and `shared`.
    Inline,
    NextOperand,
    EndInline,
    /// The nodes of a high-level chart, which are also conditions, references and inlines.
    Initial,
    Connection,
    Final,
    /// The older form of `Initial`, which also opens an operand of a parallel node.
    Expr,
    NextExpr,
    EndExpr,
  };

  Kind kind = Kind::Skipped;
  std::optional<Fragment::Kind> composition;
  FragmentId expression;
  Loc loc;
  Rounds rounds;
  /// What stands before the colon: instances, `all`, or the label of a node.
  Names owners;
  /// The keyword as it is written.
  llvm::StringRef verb;
  llvm::StringRef name;
  llvm::StringRef id;
  llvm::StringRef peer;
  llvm::StringRef label;
  llvm::SmallVector<Ordering, 0> orderings;
  Names shared;
  /// The labels after `connect`, `seq` or `expr`.
  Names successors;
};

inline bool meansAll(llvm::ArrayRef<llvm::StringRef> names) {
  return names.size() == 1 && names.front().equals_insensitive("all");
}

/// The name or text without its quotes, if it has any.
std::string unquote(llvm::StringRef name);

/// Reference expressions go straight into `diagram`, with their references not yet resolved.
std::vector<Statement> parse(Importer &importer, Diagram &diagram);

} // namespace parley::z120
