// The covering graph of an event structure.

#include "backend/draw/nodes/NodePicture.h"

#include "backend/draw/Text.h"
#include "backend/events/EventStructure.h"

namespace parley::draw {

NodePicture pictureOf(const events::CoveringGraph &covering, const Vocabulary &vocabulary) {
  // In the order of `events::Edge::Kind`.
  static constexpr Edge::Style styles[] = {Edge::Style::Solid, Edge::Style::Dotted,
                                           Edge::Style::Conflict};
  NodePicture picture;
  picture.legend = "solid: causes;  red: is in conflict with;  dotted: passes its conflicts on to";
  for (const events::Vertex &vertex : covering.vertices)
    picture.vertices.add({Vertex::Shape::Box, "", {bare(vocabulary.spell(vertex.event))}});
  for (const events::Edge &edge : covering.edges)
    picture.edges.push_back(
        {VertexId(edge.from), VertexId(edge.to), "", styles[size_t(edge.kind)]});
  for (const std::vector<uint32_t> &cut : covering.cuts) {
    VertexId rest = picture.vertices.add({Vertex::Shape::Omitted, "…"});
    for (uint32_t last : cut)
      picture.edges.push_back({VertexId(last), rest, "", Edge::Style::Dashed});
  }
  return picture;
}

} // namespace parley::draw
