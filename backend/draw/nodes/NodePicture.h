// A picture of nodes and edges, which Graphviz lays out, and the objects that are drawn as one.

#pragma once

#include "backend/readable/Outline.h"
#include "ir/model/Module.h"

namespace parley::events {
struct CoveringGraph;
} // namespace parley::events

namespace parley::draw {

using VertexId = Id<struct VertexTag>;
using GroupId = Id<struct GroupTag>;

struct Vertex {
  enum class Shape : uint8_t {
    Start,
    End,
    Choice,
    /// Where the branches of a `par` part or meet.
    Bar,
    /// Where ways meet, or a place inside one step.
    Junction,
    Box,
    State,
    FinalState,
    /// Stands for a part that is not drawn.
    Omitted,
  };
  Shape shape;
  std::string name;
  /// Of a box: the lines below its name.
  std::vector<std::string> content;
  GroupId group;

  friend bool operator==(const Vertex &, const Vertex &) = default;
};

struct Edge {
  enum class Style : uint8_t { Solid, Dashed, Dotted, Conflict };
  VertexId from;
  VertexId to;
  std::string label;
  Style style = Style::Solid;

  friend bool operator==(const Edge &, const Edge &) = default;
};

/// A named frame around some vertices.
struct Group {
  std::string name;
  GroupId parent;
};

struct NodePicture {
  std::string title;
  /// Says how to read the picture. May be empty.
  std::string legend;
  bool leftToRight = false;
  Store<VertexId, Vertex> vertices;
  /// Those that differ only in their labels are drawn as one.
  std::vector<Edge> edges;
  Store<GroupId, Group> groups;
};

/// A flow chart, whose boxes list their events.
NodePicture pictureOf(const outline::Block &block, const Vocabulary &vocabulary, Budget &budget);
/// A machine for each process and procedure, with statements on its edges.
NodePicture pictureOf(const System &system, const Vocabulary &vocabulary, Budget &budget);
/// An automaton with classes on its edges. The pattern must have no reference.
NodePicture pictureOf(const Pattern &pattern, const Module &module, Budget &budget);
/// The abstract reachability graph.
NodePicture pictureOf(const Network &network, const Module &module, Budget &budget);
NodePicture pictureOf(const events::CoveringGraph &covering, const Vocabulary &vocabulary);

} // namespace parley::draw
