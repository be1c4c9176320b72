// Writes Mermaid and PlantUML, which have the same frames and differ in their spelling.

#include "backend/export/Rows.h"
#include "ir/support/Draft.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

namespace parley::exporting {
namespace {

struct Dialect {
  llvm::StringLiteral opening;
  llvm::StringLiteral closing;
  llvm::StringLiteral arrow;
  /// What divides the operands of a `par`.
  llvm::StringLiteral parDivider;
  std::string (*spellParticipant)(llvm::StringRef);
  std::string (*spellText)(llvm::StringRef);
};

/// Writes the code of each character that `isMarkup` picks, given the text from there on, and of
/// each that cannot be seen.
std::string escape(llvm::StringRef text, llvm::function_ref<bool(llvm::StringRef)> isMarkup,
                   std::string (*spellCode)(unsigned)) {
  std::string escaped;
  while (!text.empty()) {
    const llvm::UTF8 *next = text.bytes_begin();
    llvm::UTF32 code = 0;
    llvm::convertUTF8Sequence(&next, text.bytes_end(), &code, llvm::lenientConversion);
    size_t length = next - text.bytes_begin();
    bool isInvisible = code < ' ' || (code >= 0x7F && code <= 0xA0) || code == 0x1680 ||
                       (code >= 0x2000 && code <= 0x200A) || (code >= 0x2028 && code <= 0x202F) ||
                       code == 0x205F || code == 0x3000 || code == 0xFEFF;
    escaped += isInvisible || isMarkup(text) ? spellCode(code) : text.take_front(length).str();
    text = text.drop_front(length);
  }
  return escaped;
}

bool beginsWithAny(llvm::StringRef text, llvm::StringRef signs) {
  return signs.contains(text.front());
}

bool isWordByte(char c) { return llvm::isAlnum(c) || c == '_'; }

bool isAmong(llvm::StringRef word, llvm::StringRef words) {
  return llvm::is_contained(llvm::split(words, ' '), word.lower());
}

std::string mermaidEntity(unsigned code) { return "#" + llvm::utostr(code) + ";"; }

/// Mermaid itself puts the last two signs in place of entities while it parses.
bool isMermaidMarkup(llvm::StringRef rest) {
  return beginsWithAny(rest, "#;<>&%$\"\\") || rest.starts_with("\uFB02") ||
         rest.starts_with("\u00B6");
}

std::string mermaidText(llvm::StringRef text) {
  // A colon ends `wrap:`, and on a line with `style` it makes Mermaid drop a later semicolon.
  bool colonMatters = text.contains("wrap:") || llvm::any_of(text, [](char c) {
                        return !llvm::isPrint(c) || isMermaidMarkup(llvm::StringRef(&c, 1));
                      });
  return escape(
      text,
      [&](llvm::StringRef rest) {
        return isMermaidMarkup(rest) || (colonMatters && rest.front() == ':');
      },
      mermaidEntity);
}

std::string mermaidParticipant(llvm::StringRef name) {
  static constexpr llvm::StringLiteral keywords =
      "accdescr acctitle activate actor alt and as autonumber box break create critical deactivate "
      "destroy details else end left link links loop note off opt option over par par_over "
      "participant properties rect right sequencediagram title";
  auto isMarkup = [&](llvm::StringRef rest) {
    bool isFirst = rest.size() == name.size();
    bool beginsWord = isFirst || name[name.size() - rest.size() - 1] == ' ';
    return isMermaidMarkup(rest) || beginsWithAny(rest, "-+:,@()/{}") ||
           (isFirst && (llvm::isDigit(rest.front()) || rest.front() == '.')) ||
           (beginsWord && isAmong(rest.take_while(isWordByte), isFirst ? keywords : "as"));
  };
  return escape(name, isMarkup, mermaidEntity);
}

std::string plantUmlText(llvm::StringRef text) {
  auto isMarkup = [&](llvm::StringRef rest) {
    char sign = rest.front();
    // Lists, headings and tables begin with a sign, and styles and links are signs in twos.
    bool isPlaced = rest.size() == text.size() || rest.drop_front().starts_with(sign);
    return beginsWithAny(rest, "\"\\<%$~&") || (llvm::isPunct(sign) && isPlaced) ||
           rest.starts_with("/'") || rest.starts_with("'/") || rest.starts_with("\u201C") ||
           rest.starts_with("\u201D") || rest.starts_with("\u00AB") || rest.starts_with("\u00BB");
  };
  return escape(text, isMarkup, [](unsigned code) {
    return "<U+" + llvm::utohexstr(code, /*LowerCase=*/false, code > 0xFFFF ? 5 : 4) + ">";
  });
}

std::string plantUmlParticipant(llvm::StringRef name) {
  // At the start of a line, these would not begin a message.
  static constexpr llvm::StringLiteral keywords =
      "autonumber caption center footer header hide left legend mainframe newpage right scale show "
      "skin skinparam skinparamlocked sprite title";
  bool isPlain = llvm::all_of(name, isWordByte) && !name.contains("__") && !isAmong(name, keywords);
  return isPlain ? name.str() : "\"" + plantUmlText(name) + "\"";
}

std::string spellRow(const Row &row, const Dialect &dialect, const Exporter &exporter) {
  auto participant = [&](ProcessId id) { return dialect.spellParticipant(exporter.nameOf(id)); };
  std::string caption = row.caption.empty() ? "" : " " + dialect.spellText(row.caption);
  switch (row.kind) {
  case Row::Kind::Arrow:
  case Row::Kind::Departure:
    return participant(row.event.process) + dialect.arrow.str() + participant(row.target()) + ": " +
           dialect.spellText(exporter.nameOf(row.event.label));
  case Row::Kind::Arrival:
    return "note over " + participant(row.event.process) + ": " +
           dialect.spellText(describeArrival(row, exporter));
  case Row::Kind::Open:
    return row.keyword().str() + caption;
  case Row::Kind::Divide:
    return (row.keyword() == "par" ? dialect.parDivider.str() : "else") + caption;
  case Row::Kind::Close:
    return "end";
  }
  llvm_unreachable("every kind of row is spelt");
}

std::string writeDialect(const Dialect &dialect, Exporter &exporter) {
  Draft out(exporter.query.budget);
  out << dialect.opening << "  title " << dialect.spellText(exporter.title()) << '\n';
  for (ProcessId process : exporter.processes)
    out << "  participant " << dialect.spellParticipant(exporter.nameOf(process)) << '\n';
  unsigned depth = 1;
  for (const Row &row : layOutLevelRows(exporter)) {
    depth -= row.kind == Row::Kind::Divide || row.kind == Row::Kind::Close;
    out.indent(2 * depth) << spellRow(row, dialect, exporter) << '\n';
    depth += row.kind == Row::Kind::Divide || row.kind == Row::Kind::Open;
  }
  out << dialect.closing;
  return out.take();
}

} // namespace

std::string writeMermaid(Exporter &exporter) {
  return writeDialect({"sequenceDiagram\n", "", " ->> ", "and", mermaidParticipant, mermaidText},
                      exporter);
}

std::string writePlantUml(Exporter &exporter) {
  return writeDialect(
      {"@startuml\n", "@enduml\n", " -> ", "else", plantUmlParticipant, plantUmlText}, exporter);
}

} // namespace parley::exporting
