#include "frontend/import/plantuml/Kinds.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace parley::plantuml {
namespace {

/// Whether the line's first word is one of the `keywords`, and not a name that is spelt like one.
bool beginsWithKeyword(llvm::StringRef line, llvm::StringRef keywords) {
  llvm::StringRef word = line.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
  llvm::StringRef rest = line.drop_front(word.size()).ltrim();
  bool isName = rest.starts_with("-") || rest.starts_with("<-") || rest.starts_with(":");
  return !isName && llvm::is_contained(llvm::split(keywords, ' '), word.lower());
}

/// Whether one of the `signs` stands before the line's label, which is free text.
bool hasSign(llvm::StringRef line, llvm::ArrayRef<llvm::StringRef> signs) {
  llvm::StringRef structure = line.take_until([](char c) { return c == ':'; });
  return llvm::any_of(signs, [&](llvm::StringRef sign) { return structure.contains(sign); });
}

/// Such a line is not what a slip in a sequence diagram gives.
bool belongsToOtherKind(llvm::StringRef line) {
  static constexpr llvm::StringLiteral keywords =
      "abstract agent allow_mixing allowmixing annotation archimate artifact binary card circle "
      "class clock cloud component concise diamond digraph ditaa enum file folder fork frame "
      "hexagon if interface json map namespace node nwdiag object package person protocol "
      "rectangle repeat robust salt split stack start state stop storage struct switch together "
      "usecase while";
  return beginsWithKeyword(line, keywords) || line.find_first_of(":([|*") == 0 ||
         line.ends_with("{") ||
         hasSign(line,
                 {"<|",  "|>",  "*-",  "-*",    "o-- ",  "--o ",   "-{",  "}-",  "-(",  "> (",
                  "> [", "[*]", "-up", "-down", "-left", "-right", "-u-", "-d-", "-l-", "-r-"});
}

bool belongsToSequence(llvm::StringRef line) {
  static constexpr llvm::StringLiteral keywords =
      "activate alt autoactivate autonumber critical deactivate loop opt par participant";
  bool isMethod = line.drop_while(llvm::isAlpha).starts_with("(");
  return (beginsWithKeyword(line, keywords) && !isMethod) ||
         line.starts_with_insensitive("note over ") || line.starts_with_insensitive("ref over ");
}

} // namespace

bool suggestsOtherKind(llvm::StringRef line) {
  llvm::StringRef word = line.take_while(llvm::isAlpha);
  // A member of a class or state, or a multiplicity.
  bool isMember = !word.empty() && line.drop_front(word.size()).ltrim().find_first_of(":\"") == 0 &&
                  word != "participant" && word != "actor";
  return isMember || belongsToOtherKind(line) || hasSign(line, {" -- ", " - ", ".."});
}

bool isSurelyOtherKind(llvm::StringRef text) {
  return llvm::any_of(llvm::split(text, '\n'), belongsToOtherKind) &&
         llvm::none_of(llvm::split(text, '\n'), belongsToSequence);
}

} // namespace parley::plantuml
