#include "backend/draw/nodes/Dot.h"

#include "backend/draw/Text.h"
#include "ir/support/Draft.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

namespace parley::draw {
namespace {

constexpr int widestLine = 320;
constexpr int widestEdgeLabel = 240;
constexpr int widestLegend = 560;
/// Graphviz drops ordinary spaces at the beginning of a line.
constexpr llvm::StringLiteral hangingIndent = "\u00A0\u00A0\u00A0";

constexpr llvm::StringLiteral defaults =
    R"(  graph [fontname="Helvetica", fontsize=13, fontcolor="#1f2630", bgcolor="white", pad=0.2,
         labelloc=t, nodesep=0.4, ranksep=0.35];
  node [fontname="Helvetica", fontsize=11, fontcolor="#1f2630", color="#3b5b92", style=filled,
        fillcolor="#e7eefb", label=""];
  edge [fontname="Helvetica", fontsize=11, fontcolor="#1f2630", color="#4a5461", arrowsize=0.8];
)";

/// In the order of `Vertex::Shape`.
constexpr llvm::StringLiteral shapeAttributes[] = {
    R"(shape=point, width=0.16, color="#1f2630", fillcolor="#1f2630")",
    R"(shape=point, peripheries=2, width=0.14, color="#1f2630", fillcolor="#1f2630")",
    R"(shape=diamond, width=0.3, height=0.3)",
    R"(shape=box, width=1, height=0.05, color="#1f2630", fillcolor="#1f2630")",
    R"(shape=point, width=0.06, color="#4a5461", fillcolor="#4a5461")",
    R"(shape=plain, fillcolor="white")",
    R"(shape=ellipse, width=0.3, height=0.3, margin=0.03)",
    R"(shape=ellipse, peripheries=2, width=0.3, height=0.3, margin=0.03)",
    R"(shape=box, style="dashed,rounded", height=0.3)"};

/// In the order of `Edge::Style`.
constexpr llvm::StringLiteral styleAttributes[] = {
    "style=solid", "style=dashed", "style=dotted",
    R"(style=dashed, dir=none, constraint=false, color="#c62828")"};

/// The inside of an HTML-like label, in which a backslash still begins an escape such as `\N`.
std::string markUp(llvm::StringRef text, int maxWidth, llvm::StringRef indent = "") {
  std::string markup;
  for (const Line &line : wrap(text, maxWidth)) {
    if (!markup.empty())
      markup += "<br/>" + indent.str();
    // Graphviz cannot set the direction of a line, but a mark at its beginning does.
    markup += line.rightToLeft ? "\u200F" : "";
    for (char c : escapeXml(line.text))
      markup.append(c == '\\' ? 2 : 1, c);
  }
  // An element must not be empty.
  return markup.empty() ? " " : markup;
}

std::string inBold(llvm::StringRef text, int maxWidth) {
  return "<b>" + markUp(text, maxWidth) + "</b>";
}

class DotWriter {
public:
  DotWriter(const NodePicture &picture, llvm::raw_ostream &out) : picture(picture), out(out) {
    for (VertexId id : picture.vertices.ids())
      members[picture.vertices[id].group].vertices.push_back(id);
    for (GroupId id : picture.groups.ids())
      members[picture.groups[id].parent].groups.push_back(id);
  }

  void write();

private:
  struct Members {
    std::vector<VertexId> vertices;
    std::vector<GroupId> groups;
  };

  void writeTable(const Vertex &box);
  void writeVertex(VertexId id);
  void writeMembers(GroupId group);
  void writeEdges();

  const NodePicture &picture;
  llvm::raw_ostream &out;
  llvm::DenseMap<GroupId, Members> members;
};

void DotWriter::writeTable(const Vertex &box) {
  out << R"(<table border="1" cellborder="0" cellspacing="0" cellpadding="4">)";
  if (!box.name.empty())
    out << "\n    <tr><td bgcolor=\"#e7eefb\">" << inBold(box.name, widestLine) << "</td></tr>";
  for (const std::string &line : box.content)
    out << "\n    <tr><td align=\"left\" balign=\"left\">"
        << markUp(line, widestLine, hangingIndent) << "</td></tr>";
  out << "</table>";
}

void DotWriter::writeVertex(VertexId id) {
  const Vertex &vertex = picture.vertices[id];
  out << "  n" << id.index << " [" << shapeAttributes[size_t(vertex.shape)];
  if (!vertex.name.empty() || !vertex.content.empty()) {
    out << ", label=<";
    if (vertex.shape == Vertex::Shape::Box)
      writeTable(vertex);
    else
      out << markUp(vertex.name, widestLine);
    out << ">";
  }
  out << "];\n";
}

void DotWriter::writeMembers(GroupId group) {
  Members own = members.lookup(group);
  for (VertexId vertex : own.vertices)
    writeVertex(vertex);
  for (GroupId inner : own.groups) {
    out << "  subgraph cluster" << inner.index << " {\n  graph [label=<"
        << inBold(picture.groups[inner].name, widestLine)
        << ">, fontsize=12, labeljust=l, style=rounded, color=\"#aab2be\", margin=12];\n";
    writeMembers(inner);
    out << "  }\n";
  }
}

void DotWriter::writeEdges() {
  llvm::MapVector<std::tuple<VertexId, VertexId, unsigned>, std::string> labels;
  for (const Edge &edge : picture.edges)
    labels[{edge.from, edge.to, unsigned(edge.style)}] += edge.label + "\n";
  for (const auto &[key, label] : labels) {
    auto [from, to, style] = key;
    out << "  n" << from.index << " -> n" << to.index << " [" << styleAttributes[style];
    // The table keeps the words off the line.
    if (!llvm::StringRef(label).trim().empty())
      out << R"(, label=<<table border="0" cellspacing="0" cellpadding="4"><tr><td>)"
          << markUp(label, widestEdgeLabel) << "</td></tr></table>>";
    out << "];\n";
  }
}

void DotWriter::write() {
  out << "digraph picture {\n" << defaults;
  out << "  graph [rankdir=" << (picture.leftToRight ? "LR" : "TB")
      << R"(, label=<<table border="0" cellpadding="3"><tr><td>)"
      << inBold(picture.title, widestLegend) << "</td></tr>";
  if (!picture.legend.empty())
    out << R"(<tr><td><font point-size="10" color="#5c6673">)"
        << markUp(picture.legend, widestLegend) << "</font></td></tr>";
  out << "</table>>];\n";
  writeMembers({});
  writeEdges();
  out << "}\n";
}

} // namespace

std::string toDot(const NodePicture &picture, const Budget &budget) {
  Draft draft(budget);
  DotWriter(picture, draft).write();
  return draft.take();
}

} // namespace parley::draw
