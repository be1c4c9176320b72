#include "frontend/import/plantuml/Kinds.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace parley::plantuml {

bool suggestsOtherKind(llvm::StringRef line) {
  static constexpr llvm::StringLiteral keywords =
      "abstract agent allow allowmixing annotation archimate artifact binary card circle class "
      "clock cloud component concise diamond digraph ditaa enum file folder fork frame hexagon if "
      "interface json map namespace node nwdiag object package person protocol rectangle repeat "
      "robust salt set split stack start state stop storage struct switch together usecase while";
  static constexpr llvm::StringLiteral relations[] = {
      " -- ", " - ",   "..",    "<|",     "|>",  "*-",  "-*",  "o-- ", "--o ", "-{",  "}-", "-(",
      "-up",  "-down", "-left", "-right", "-u-", "-d-", "-l-", "-r-",  "> (",  "> [", "[*]"};

  llvm::StringRef word = line.take_while(llvm::isAlpha);
  llvm::StringRef rest = line.drop_front(word.size()).ltrim();
  bool isParticipant = rest.starts_with("-") || rest.starts_with("<-");
  if (!isParticipant && llvm::is_contained(llvm::split(keywords, ' '), word.lower()))
    return true;
  // A member of a class or state, or a multiplicity.
  if (!word.empty() && rest.find_first_of(":\"") == 0 && word != "participant" && word != "actor")
    return true;
  if (line.find_first_of(":([|*") == 0 || line.ends_with("{"))
    return true;
  // A label is free text.
  llvm::StringRef structure = line.take_until([](char c) { return c == ':'; });
  return llvm::any_of(relations, [&](llvm::StringRef sign) { return structure.contains(sign); });
}

} // namespace parley::plantuml
