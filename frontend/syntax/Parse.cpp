#include "frontend/syntax/Parse.h"

#include "frontend/syntax/Builder.h"

namespace parley::syntax {
namespace {

/// Returns whether there was no error. The stages find errors in their own orders; the user gets
/// them in the order of the text.
bool read(const SourceFile &source, File &file, Diagnostics &diagnostics,
          llvm::function_ref<void(Builder &)> readWith) {
  Diagnostics found;
  try {
    Tokens tokens = scan(source, found);
    Builder builder(tokens, file, found);
    readWith(builder);
  } catch (const Abandon &) {
    file.declarations.emplace_back();
  }
  std::vector<Diagnostic> errors = found.take();
  std::ranges::sort(errors, {},
                    [](const Diagnostic &error) { return std::pair(error.loc, error.code); });
  for (Diagnostic &error : errors)
    diagnostics.add(std::move(error));
  return errors.empty();
}

template <typename Result>
std::optional<Result> readOne(const SourceFile &source, Diagnostics &diagnostics,
                              std::optional<Result> (Builder::*readWith)()) {
  File file;
  std::optional<Result> result;
  auto readOrGiveUp = [&](Builder &builder) {
    try {
      result = (builder.*readWith)();
    } catch (const Rejected &) {
      throw Abandon();
    }
  };
  return read(source, file, diagnostics, readOrGiveUp) ? std::move(result) : std::nullopt;
}

} // namespace

File parseFile(const SourceFile &source, Diagnostics &diagnostics, bool keepsDamaged) {
  File file;
  read(source, file, diagnostics, [&](Builder &builder) {
    builder.keepsDamaged = keepsDamaged;
    builder.readDeclarations();
  });
  return file;
}

std::optional<Expr> parseExpression(const SourceFile &source, Diagnostics &diagnostics) {
  return readOne(source, diagnostics, &Builder::readExpression);
}

std::optional<Assert> parseClaim(const SourceFile &source, Diagnostics &diagnostics) {
  return readOne(source, diagnostics, &Builder::readClaim);
}

} // namespace parley::syntax
