#include "frontend/syntax/TableLexer.h"

#include "ir/support/Sorted.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace parley::syntax {

using antlr4::atn::LexerATNSimulator;
using antlr4::dfa::DFAState;

/// A row is a state of ANTLR's automaton, and a column a range of characters that the grammar does
/// not tell apart. Each thread keeps one for each grammar.
struct TableLexer::Table {
  static constexpr uint32_t deadRow = 0;
  static constexpr uint32_t unknownRow = UINT32_MAX;
  static constexpr uint32_t columnOfEnd = 0;

  struct Row {
    DFAState *state = nullptr;
    bool accepts = false;
    /// Those of the rule that it accepts.
    std::vector<std::function<void(antlr4::Lexer &)>> commands;
  };

  Table(const antlr4::atn::ATN &atn, LetterCase letterCase)
      : starts(atn.modeToStartState.size(), unknownRow) {
    for (const antlr4::atn::ATNState *state : atn.states)
      if (state && !state->epsilonOnlyTransitions)
        for (const auto &transition : state->transitions)
          splitColumnsAt(transition->label());
    sortAndDropRepeats(firstOfColumn);
    for (size_t code = 0; code < columnOfAscii.size(); ++code)
      columnOfAscii[code] =
          columnOf(letterCase == LetterCase::Ignored ? llvm::toLower(char(code)) : char(code));
    moves.resize(width(), deadRow);
  }

  static Table &of(const antlr4::atn::ATN &atn, LetterCase letterCase) {
    thread_local std::map<std::pair<const antlr4::atn::ATN *, LetterCase>, Table> tables;
    return tables.try_emplace({&atn, letterCase}, atn, letterCase).first->second;
  }

  void splitColumnsAt(const antlr4::misc::IntervalSet &characters) {
    for (const antlr4::misc::Interval &range : characters.getIntervals())
      firstOfColumn.insert(firstOfColumn.end(), {range.a, range.b + 1});
  }

  size_t width() const { return firstOfColumn.size(); }
  uint32_t columnOf(ssize_t character) const {
    return llvm::upper_bound(firstOfColumn, character) - firstOfColumn.begin() - 1;
  }

  /// The column of the character at `next`, which moves past it.
  uint32_t takeColumn(const llvm::UTF8 *&next, const llvm::UTF8 *end) const {
    if (*next < columnOfAscii.size())
      return columnOfAscii[*next++];
    llvm::UTF32 character = 0;
    const llvm::UTF8 *after = next;
    llvm::convertUTF8Sequence(&after, end, &character, llvm::lenientConversion);
    next = std::max(after, next + 1);
    return columnOf(character);
  }

  /// ANTLR's EOF is -1.
  std::vector<ssize_t> firstOfColumn = {-1, 0};
  std::array<uint32_t, 128> columnOfAscii;
  std::vector<Row> rows = {Row()};
  llvm::DenseMap<DFAState *, uint32_t> rowOfState;
  /// By row, and then by column.
  std::vector<uint32_t> moves;
  /// By mode.
  std::vector<uint32_t> starts;
};

TableLexer::TableLexer(antlr4::Lexer &lexer, llvm::StringRef text, LetterCase letterCase)
    : LexerATNSimulator(&lexer, lexer.getATN(),
                        lexer.getInterpreter<LexerATNSimulator>()->_decisionToDFA,
                        lexer.getInterpreter<LexerATNSimulator>()->getSharedContextCache()),
      lexer(lexer), text(text), table(Table::of(atn, letterCase)) {}

uint32_t TableLexer::rowOf(DFAState *state) {
  if (state == ERROR.get())
    return Table::deadRow;
  auto [known, isNew] = table.rowOfState.try_emplace(state, table.rows.size());
  if (!isNew)
    return known->second;
  Table::Row &row = table.rows.emplace_back(Table::Row{state, state->isAcceptState});
  table.moves.resize(table.moves.size() + table.width(), Table::unknownRow);
  if (state->lexerActionExecutor)
    for (const auto &action : state->lexerActionExecutor->getLexerActions())
      row.commands.emplace_back([action](antlr4::Lexer &lexer) { action->execute(&lexer); });
  return known->second;
}

/// `match` works out the start state of a mode, and ends by calling this.
size_t TableLexer::execATN(antlr4::CharStream *, DFAState *start) { return rowOf(start); }

uint32_t TableLexer::startRow() {
  _mode = lexer.mode;
  if (table.starts[_mode] == Table::unknownRow)
    table.starts[_mode] = match(lexer._input, _mode);
  return table.starts[_mode];
}

uint32_t TableLexer::move(uint32_t row, uint32_t column) {
  size_t cell = row * table.width() + column;
  if (table.moves[cell] == Table::unknownRow) {
    uint32_t target =
        rowOf(computeTargetState(lexer._input, table.rows[row].state, table.firstOfColumn[column]));
    table.moves[cell] = target;
  }
  return table.moves[cell];
}

size_t TableLexer::matchAt(size_t begin) {
  // To note only some places keeps the time linear too, and the memory small.
  constexpr size_t bytesBetweenNotes = 256;
  uint32_t accepted = Table::deadRow;
  size_t acceptedEnd = begin;
  size_t position = begin;
  for (uint32_t row = startRow(); row != Table::deadRow;) {
    size_t before = position;
    bool isAtEnd = position == text.size();
    const llvm::UTF8 *next = text.bytes_begin() + position;
    row = move(row, isAtEnd ? Table::columnOfEnd : table.takeColumn(next, text.bytes_end()));
    position = next - text.bytes_begin();
    if (table.rows[row].accepts) {
      accepted = row;
      acceptedEnd = position;
    }
    bool isNoted = position / bytesBetweenNotes != before / bytesBetweenNotes;
    if (isAtEnd || (isNoted && !passed.insert({row, position}).second))
      break;
  }

  lexer.type = table.rows[accepted].state->prediction;
  lexer.channel = antlr4::Token::DEFAULT_CHANNEL;
  for (const auto &command : table.rows[accepted].commands)
    command(lexer);
  return acceptedEnd;
}

} // namespace parley::syntax
