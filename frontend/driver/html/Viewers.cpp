#include "frontend/driver/html/Viewers.h"

#include "backend/draw/sequence/Svg.h"
#include "frontend/driver/draw/WitnessPicture.h"
#include "ir/diagnostics/Spell.h"
#include "ir/support/Display.h"

#include "llvm/ADT/StringExtras.h"

namespace parley {
namespace {

void writeData(const llvm::Twine &attributes, JsonWriter writeMembers, llvm::raw_ostream &out) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  Json json(stream);
  json.object([&] { writeMembers(json); });
  out << "<script type=\"application/json\" " << attributes << ">";
  // Nothing but `<` can end a script element, and in JSON it stands only in strings.
  llvm::interleave(llvm::split(text, '<'), out, "\\u003c");
  out << "</script>\n";
}

/// The parts of the diagram as SVG, so that the script can show just those in view.
void writePicture(const draw::Sequence &sequence, const draw::Layout &layout, Json &json) {
  std::string svg;
  llvm::raw_string_ostream stream(svg);
  draw::SvgWriter writer(sequence, layout, stream);
  json.attribute("left", layout.left);
  json.attribute("right", layout.right);
  json.attribute("height", layout.height);
  json.attribute("headingHeight", layout.headingHeight);
  writer.writeHeadings(0);
  json.attribute("headings", std::exchange(svg, ""));
  writer.writeLifelines();
  json.attribute("lifelines", std::exchange(svg, ""));
  json.attributeArray("rows", [&] {
    for (auto [index, item, place] : llvm::enumerate(sequence.items, layout.places)) {
      writer.writeItem(index);
      int reach = std::max(place.bottom, layout.places[item.partner.value_or(index)].bottom);
      json.objectBegin();
      json.attribute("top", place.top);
      json.attribute("bottom", place.bottom);
      json.attribute("level", place.level);
      json.attribute("reach", reach);
      json.attribute("svg", std::exchange(svg, ""));
      json.objectEnd();
    }
  });
}

std::string describeStep(const Step &step, const Vocabulary &vocabulary) {
  if (!step.event)
    return spell(step, vocabulary);
  if (step.actor.empty())
    return vocabulary.spell(step.event);
  return step.actor + " does " + vocabulary.spell(vocabulary.events[step.event].label);
}

} // namespace

void Viewers::writeSources(const Witness &witness, const Sources &sources, llvm::raw_ostream &out) {
  for (const Step &step : witness.steps) {
    if (!step.loc || !sourceNumbers.try_emplace(sources.fileOf(step.loc).name, sourceCount).second)
      continue;
    const SourceFile &file = sources.fileOf(step.loc);
    auto writeMembers = [&](Json &json) {
      json.attribute("name", visible(file.name));
      json.attribute("text", llvm::StringRef(file.text));
    };
    writeData("id=\"source-" + llvm::Twine(sourceCount++) + "\"", writeMembers, out);
  }
}

/// Lines and columns count from 0, and columns count code points.
void Viewers::writePlace(Loc loc, const Sources &sources, Json &json) const {
  if (!loc)
    return;
  TextPosition begin = sources.position(loc);
  json.attribute("source", sourceNumbers.lookup(begin.file->name));
  json.attribute("line", begin.line - 1);
  json.attribute("column", begin.column - 1);
  TextPosition end = sources.position({loc.end, loc.end});
  if (end.file == begin.file && end.line == begin.line)
    json.attribute("endColumn", end.column - 1);
}

void Viewers::write(const Witness &witness, Code code, const Compilation &compilation,
                    llvm::raw_ostream &out) {
  const Vocabulary &vocabulary = compilation.module.vocabulary;
  const Sources &sources = compilation.sources;
  Rows rows = listRows(witness, runIsOver(code), vocabulary, sources, reportRowLimit);
  ++witnessCount;
  rowCount += rows.rows.size();
  draw::Sequence sequence = sequenceOf(rows, witness, vocabulary);
  Budget unlimited;
  draw::Layout layout = draw::layOut(sequence, unlimited);

  auto writeStep = [&](size_t row, size_t index, Json &json) {
    const draw::Item &item = sequence.items[row];
    const Step &step = witness.steps[index];
    json.attribute("row", row);
    if (item.isMessage())
      json.attribute(
          "x", layout.columns[vocabulary.events[step.event].isSend() ? item.from : item.to].x);
    else if (item.kind == draw::Item::Kind::Action)
      json.attribute("x", layout.places[row].left);
    json.attribute("text", visible(describeStep(step, vocabulary)));
    if (!step.remark.empty())
      json.attribute("remark", visible(step.remark));
    writePlace(step.loc, sources, json);
  };
  auto writeMembers = [&](Json &json) {
    writePicture(sequence, layout, json);
    json.attributeArray("steps", [&] {
      for (size_t row = 0; row < rows.rows.size(); ++row)
        for (size_t index : rows.rows[row].steps)
          json.object([&] { writeStep(row, index, json); });
    });
  };
  writeSources(witness, sources, out);
  writeData("class=\"witness-data\"", writeMembers, out);
}

} // namespace parley
