#include "backend/readable/outline/Pieces.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"

namespace parley::outline {

void Stretch::append(Stretch other) {
  pieces.splice(pieces.end(), other.pieces);
  size += other.size;
  depth = std::max(depth, other.depth);
  declared = declared ? declared : other.declared;
}

uint32_t Pieces::shapeOf(const Stretch &stretch) {
  llvm::SmallVector<uint32_t> words;
  for (PieceId id : stretch.pieces)
    words.push_back(pieces[id].shape);
  return shapes.intern(words).id;
}

Stretch Pieces::make(Statement head, std::vector<Stretch> blocks) {
  Stretch made = {.pieces = {PieceId(pieces.size())}, .size = 1};
  // A graph is like no other piece.
  uint32_t identity = head.parts.empty() ? head.event.index : pieces.size();
  llvm::SmallVector<uint32_t> words = {uint32_t(head.kind), identity};
  for (const Stretch &block : blocks) {
    made.size += block.size;
    made.depth = std::max(made.depth, block.depth + 1);
    words.push_back(shapeOf(block));
  }
  pieces.add({std::move(head), std::move(blocks), shapes.intern(words).id, made.size});
  return made;
}

Stretch Pieces::wrap(Statement::Kind kind, std::vector<Stretch> blocks, Statement place) {
  place.kind = kind;
  return make(std::move(place), std::move(blocks));
}

const Pieces::Piece *Pieces::only(Statement::Kind kind, const Stretch &stretch) const {
  if (stretch.pieces.size() != 1 || pieces[stretch.pieces.front()].head.kind != kind)
    return nullptr;
  return &pieces[stretch.pieces.front()];
}

Stretch Pieces::either(std::vector<Stretch> ways, const Statement &place) {
  // Each level of factoring nests once more.
  constexpr unsigned factoringLevels = 3;
  if (ways.size() == 1)
    return std::move(ways.front());
  if (tidies)
    return tidyChoice(std::move(ways), place, factoringLevels);
  if (ways.size() != 2 || !ways.back().pieces.empty())
    return wrap(Statement::Kind::Choice, std::move(ways), place);
  ways.pop_back();
  return wrap(Statement::Kind::Opt, std::move(ways), place);
}

Stretch Pieces::loop(Stretch body, const Statement &place) {
  if (tidies && (body.pieces.empty() || only(Statement::Kind::Loop, body)))
    return body;
  if (const Piece *opt = tidies ? only(Statement::Kind::Opt, body) : nullptr)
    return wrap(Statement::Kind::Loop, opt->blocks, place);
  return wrap(Statement::Kind::Loop, {std::move(body)}, place);
}

Stretch Pieces::tidyChoice(std::vector<Stretch> ways, const Statement &place, unsigned levels) {
  ways = flatten(std::move(ways));
  if (levels > 0)
    for (Side side : {Side::Back, Side::Front})
      ways = factor(side, std::move(ways), place, levels - 1);
  bool isOptional = std::erase_if(ways, [](const Stretch &way) { return way.pieces.empty(); }) > 0;
  if (ways.empty())
    return {};
  auto isLoop = [&](const Stretch &way) { return only(Statement::Kind::Loop, way); };
  isOptional &= llvm::none_of(ways, isLoop);
  Stretch rest = ways.size() == 1 ? std::move(ways.front())
                                  : wrap(Statement::Kind::Choice, std::move(ways), place);
  return isOptional ? wrap(Statement::Kind::Opt, {std::move(rest)}, place) : rest;
}

/// Opens the ways that are choices themselves, and drops repeats.
std::vector<Stretch> Pieces::flatten(std::vector<Stretch> ways) {
  std::vector<Stretch> flat;
  llvm::SmallDenseSet<uint32_t> seen;
  std::ranges::reverse(ways);
  while (!ways.empty()) {
    Stretch way = std::move(ways.back());
    ways.pop_back();
    if (const Piece *opt = only(Statement::Kind::Opt, way))
      ways.insert(ways.end(), {Stretch(), opt->blocks.front()});
    else if (const Piece *choice = only(Statement::Kind::Choice, way))
      llvm::append_range(ways, llvm::reverse(choice->blocks));
    else if (seen.insert(shapeOf(way)).second)
      flat.push_back(std::move(way));
  }
  return flat;
}

uint32_t Pieces::shapeAt(Side side, const Stretch &stretch) const {
  if (stretch.pieces.empty())
    return UINT32_MAX;
  return pieces[side == Side::Front ? stretch.pieces.front() : stretch.pieces.back()].shape;
}

/// Removes what all the ways have on that side.
Stretch Pieces::takeCommon(Side side, std::vector<Stretch> &ways) const {
  Stretch common = {.depth = ways.front().depth};
  auto agrees = [&](const Stretch &way) {
    return !way.pieces.empty() && shapeAt(side, way) == shapeAt(side, ways.front());
  };
  while (llvm::all_of(ways, agrees)) {
    PieceId id = side == Side::Front ? ways.front().pieces.front() : ways.front().pieces.back();
    common.pieces.insert(side == Side::Front ? common.pieces.end() : common.pieces.begin(), id);
    common.size += pieces[id].size;
    for (Stretch &way : ways) {
      way.pieces.erase(side == Side::Front ? way.pieces.begin() : std::prev(way.pieces.end()));
      way.size -= pieces[id].size;
    }
  }
  return common;
}

/// Makes one way of those that begin, or end, alike.
std::vector<Stretch> Pieces::factor(Side side, std::vector<Stretch> ways, const Statement &place,
                                    unsigned levels) {
  llvm::MapVector<uint64_t, std::vector<Stretch>> groups;
  for (Stretch &way : ways)
    groups[shapeAt(side, way)].push_back(std::move(way));
  std::vector<Stretch> factored;
  for (std::vector<Stretch> &group : llvm::make_second_range(groups)) {
    if (group.size() == 1) {
      factored.push_back(std::move(group.front()));
      continue;
    }
    Stretch first = takeCommon(side, group);
    Stretch second = tidyChoice(std::move(group), place, levels);
    if (side == Side::Back)
      std::swap(first, second);
    first.append(std::move(second));
    factored.push_back(std::move(first));
  }
  return factored;
}

Block Pieces::toBlock(const Stretch &stretch) const {
  Block block;
  block.reserve(stretch.pieces.size());
  for (PieceId id : stretch.pieces) {
    Statement &statement = block.emplace_back(pieces[id].head);
    for (auto [index, inner] : llvm::enumerate(pieces[id].blocks)) {
      if (statement.parts.empty())
        statement.blocks.push_back(toBlock(inner));
      else
        statement.parts[index].body = toBlock(inner);
    }
  }
  return block;
}

const Statement *Pieces::firstEvent(const Stretch &stretch) const {
  for (PieceId id : stretch.pieces) {
    if (pieces[id].head.event)
      return &pieces[id].head;
    for (const Stretch &block : pieces[id].blocks)
      if (const Statement *found = firstEvent(block))
        return found;
  }
  return nullptr;
}

} // namespace parley::outline
