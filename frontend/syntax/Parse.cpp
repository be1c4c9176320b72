#include "frontend/syntax/Parse.h"

#include "frontend/syntax/Builder.h"
#include "frontend/syntax/ParseItems.h"

namespace parley::syntax {
namespace {

/// Gives the tokens if there was no error. The stages find errors in their own orders; the user
/// gets them in the order of the text.
std::optional<Tokens> read(const SourceFile &source, File &file, Diagnostics &diagnostics,
                           const Budget &budget,
                           llvm::function_ref<void(Tokens &, Diagnostics &)> readWith) {
  Diagnostics found;
  std::optional<Tokens> tokens;
  try {
    readWith(tokens.emplace(scan(source, found, budget)), found);
  } catch (const Abandon &) {
    file.declarations.emplace_back();
  }
  std::vector<Diagnostic> errors = found.take();
  std::ranges::sort(errors, {},
                    [](const Diagnostic &error) { return std::pair(error.loc, error.code); });
  for (Diagnostic &error : errors)
    diagnostics.add(std::move(error));
  return errors.empty() ? std::move(tokens) : std::nullopt;
}

template <typename Result>
std::optional<Result> readOne(const SourceFile &source, Diagnostics &diagnostics,
                              std::optional<Result> (Builder::*readWith)(), bool mayHavePatterns) {
  File file;
  std::optional<Result> result;
  auto readOrGiveUp = [&](Tokens &tokens, Diagnostics &found) {
    if (mayHavePatterns)
      markPatterns(tokens, 0);
    try {
      result = (Builder(tokens, file, found).*readWith)();
    } catch (const Rejected &) {
      throw Abandon();
    }
  };
  return read(source, file, diagnostics, noBudget, readOrGiveUp) ? std::move(result) : std::nullopt;
}

} // namespace

File parseFile(const SourceFile &source, Diagnostics &diagnostics, const Budget &budget,
               bool keepsDamaged) {
  File file;
  read(source, file, diagnostics, budget, [&](Tokens &tokens, Diagnostics &found) {
    Builder builder(tokens, file, found);
    builder.keepsDamaged = keepsDamaged;
    builder.readDeclarations();
  });
  return file;
}

std::optional<Tokens> parseItems(const SourceFile &source, Diagnostics &diagnostics,
                                 const Budget &budget, OnItem onItem) {
  File file;
  return read(source, file, diagnostics, budget, [&](Tokens &tokens, Diagnostics &found) {
    auto show = [&](antlr4::ParserRuleContext &item) { onItem(tokens, item); };
    Builder(tokens, file, found, show).readDeclarations();
  });
}

std::optional<Expr> parseExpression(const SourceFile &source, Diagnostics &diagnostics) {
  return readOne(source, diagnostics, &Builder::readExpression, /*mayHavePatterns=*/true);
}

std::optional<Expr> parseValue(const SourceFile &source, Diagnostics &diagnostics) {
  return readOne(source, diagnostics, &Builder::readExpression, /*mayHavePatterns=*/false);
}

std::optional<Assert> parseClaim(const SourceFile &source, Diagnostics &diagnostics) {
  return readOne(source, diagnostics, &Builder::readClaim, /*mayHavePatterns=*/true);
}

} // namespace parley::syntax
