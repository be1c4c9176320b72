#include "frontend/syntax/Reader.h"

#include "frontend/syntax/Explain.h"

#include "llvm/Support/SaveAndRestore.h"

namespace parley::syntax {
namespace {

antlr4::ParserRuleContext *run(Parser &parser, size_t rule) {
  switch (rule) {
  case Parser::RuleStatement:
    return parser.statement();
  case Parser::RuleDeclaration:
    return parser.declaration();
  case Parser::RuleGraphMember:
    return parser.graphMember();
  case Parser::RuleSystemMember:
    return parser.systemMember();
  case Parser::RuleTransition:
    return parser.transition();
  case Parser::RuleNetworkMember:
    return parser.networkMember();
  case Parser::RuleWholeClaim:
    return parser.wholeClaim();
  default:
    return parser.wholeExpression();
  }
}

} // namespace

void Reader::readItems(size_t rule, Span span, Keep keep, Drop drop) {
  for (size_t next = span.begin; next < span.end;) {
    size_t attributes = next;
    while (tokens.typeAt(next) == Kind::ALLOW)
      ++next;
    size_t first = next;
    if (first == span.end || tokens.typeAt(first) == Kind::SEMICOLON) {
      if (attributes < first)
        diagnostics.report(Code::Syntax, tokens.all[attributes].loc,
                           "expected a statement or a declaration after '@allow'");
      ++next;
      continue;
    }
    next = readItem(rule, {first, span.end}, keep, drop);
    for (; attributes < first; ++attributes)
      addAllows(tokens.all[attributes], tokens.all[first].loc.through(tokens.all[next - 1].loc));
    pollErrorLimit(tokens.all[next].loc, diagnostics);
  }
}

void Reader::readWhole(size_t rule, Keep keep) {
  Attempt whole = attempt(rule, 0);
  if (!whole.mismatch)
    keep(*whole.tree);
  else if (!isFaulty(tokens.typeAt(whole.mismatch->token)))
    explainMismatch(*whole.mismatch, 0, tokens, diagnostics);
}

size_t Reader::estimateItems(Span span) const {
  size_t count = 0;
  for (size_t index = span.begin; index < span.end; index = tokens.after(index))
    count += tokens.typeAt(index) == Kind::SEMICOLON || tokens.typeAt(index) == Kind::CLOSE_BRACE;
  return count;
}

size_t Reader::readItem(size_t rule, Span rest, Keep keep, Drop drop) {
  size_t lead = tokens.typeAt(rest.begin);
  if (rule == Parser::RuleDeclaration && (lead == Kind::ASSERT || lead == Kind::LET))
    markPatterns(tokens, rest.begin);

  Attempt item = attempt(rule, rest.begin);
  if (item.mismatch) {
    size_t faulty = item.mismatch->token;
    item = recover(rule, rest.begin, *item.mismatch);
    if (!item.tree) {
      Span lost = {rest.begin, skipItem(rest, faulty)};
      skimBlocks(rule, lost);
      drop(lost);
      return lost.end;
    }
  }
  if (onItem)
    onItem(*item.tree);
  try {
    llvm::SaveAndRestore inner(depth, depth + 1);
    keep(*item.tree);
  } catch (const Rejected &) {
    drop({rest.begin, item.end});
  }
  return item.end;
}

Reader::Attempt Reader::attempt(size_t rule, size_t first) {
  if (depth == parsers.size())
    prepare(parsers.emplace_back(&tokens));
  Parser &parser = parsers[depth];
  tokens.seek(first);
  Attempt result;
  result.mismatch = recognize(parser, [&] { result.tree = run(parser, rule); });
  result.end = tokens.index();
  return result;
}

void Reader::addAllows(const Lexeme &attribute, Loc range) {
  llvm::SmallVector<llvm::StringRef> codes;
  tokens.text(attribute.loc).split('(').second.drop_back().split(codes, ',');
  for (llvm::StringRef code : codes) {
    code = code.trim();
    size_t offset = code.data() - tokens.source.text.data();
    if (code.empty())
      diagnostics.report(Code::Syntax, attribute.loc,
                         "expected the code of a diagnostic, as in '@allow(non-local-choice)'");
    else
      allows.push_back({{code, tokens.source.loc(offset, offset + code.size())}, range});
  }
}

} // namespace parley::syntax
