#include "backend/readable/outline/Flow.h"

#include <queue>

namespace parley::outline {

Flow::Flow(Pieces &pieces, Budget &budget) : pieces(pieces), budget(budget) {
  junctions.resize(2, {.traits = {.isPinned = true}});
}

Flow::Junction Flow::addJunction(Traits traits) {
  junctions.push_back({.traits = traits});
  return junctions.size() - 1;
}

void Flow::addEdge(Junction source, Junction target, Stretch stretch) {
  link(source, target, nextRank++, std::move(stretch));
}

void Flow::link(Junction source, Junction target, size_t rank, Stretch stretch) {
  Links &from = junctions[source];
  Links &to = junctions[target];
  Bundle &bundle = source == target ? from.loop : from.out[target];
  // A second way makes a choice, which is a statement too.
  size_t size = stretch.size + (bundle.ways.size() == 1);
  totalSize += size + bundle.ways.empty();
  bundle.size += size;
  from.depth = std::max(from.depth, stretch.depth);
  to.depth = std::max(to.depth, stretch.depth);
  bundle.ways.emplace_back(rank, std::move(stretch));
  if (source == target)
    return;
  to.in.insert(source);
  from.sizeOut += size;
  to.sizeIn += size;
}

Flow::Ranked Flow::unlink(Junction source, Junction target) {
  Bundle bundle = std::move(junctions[source].out.extract(target).mapped());
  junctions[target].in.erase(source);
  junctions[source].sizeOut -= bundle.size;
  junctions[target].sizeIn -= bundle.size;
  size_t rank = *llvm::min_element(llvm::make_first_range(bundle.ways));
  return {target, rank, join(std::move(bundle), source)};
}

std::vector<Flow::Ranked> Flow::unlinkOnward(Junction source) {
  std::vector<Ranked> onward;
  while (!junctions[source].out.empty())
    onward.push_back(unlink(source, junctions[source].out.begin()->first));
  llvm::stable_sort(onward,
                    [](const Ranked &one, const Ranked &other) { return one.rank < other.rank; });
  return onward;
}

Statement Flow::placeOf(Junction junction) const {
  const Traits &traits = traitsOf(junction);
  return {.kind = Statement::Kind::Choice,
          .loc = traits.loc,
          .origin = traits.origin,
          .reference = traits.reference};
}

Stretch Flow::join(Bundle bundle, Junction source) {
  totalSize -= bundle.size + 1;
  llvm::stable_sort(bundle.ways, llvm::less_first());
  std::vector<Stretch> ways;
  ways.reserve(bundle.ways.size());
  for (Stretch &way : llvm::make_second_range(bundle.ways))
    ways.push_back(std::move(way));
  return pieces.either(std::move(ways), placeOf(source));
}

Stretch Flow::takeLoop(Junction junction) {
  Bundle bundle = std::exchange(junctions[junction].loop, {});
  if (bundle.ways.empty())
    return {};
  return pieces.loop(join(std::move(bundle), junction), placeOf(junction));
}

/// False only if eliminating the junction just puts one stretch after another.
bool Flow::nests(Junction junction) const {
  const Links &links = junctions[junction];
  return links.in.size() > 1 || links.out.size() > 1 || !links.loop.ways.empty() ||
         links.traits.isLoneChoice || links.out.begin()->second.ways.size() > 1 ||
         junctions[*links.in.begin()].out.at(junction).ways.size() > 1;
}

std::optional<Flow::Cost> Flow::costOf(Junction junction, size_t maxDepth) const {
  const Links &links = junctions[junction];
  if (links.traits.isPinned || links.in.empty() || links.out.empty())
    return std::nullopt;
  auto in = int64_t(links.in.size());
  auto out = int64_t(links.out.size());
  if (links.depth >= maxDepth && nests(junction))
    return std::nullopt;
  // These go first, so that a choice is whole before anything around it is touched.
  if (in == 1 && out == 1)
    return Cost(-2, 0);
  auto loop = int64_t(links.loop.size + !links.loop.ways.empty());
  int64_t repeated =
      (out - 1) * int64_t(links.sizeIn) + (in - 1) * int64_t(links.sizeOut) + (in * out - 1) * loop;
  return Cost(repeated + in * out - in - out, in + out);
}

/// Gives the neighbours.
std::vector<Flow::Junction> Flow::eliminate(Junction junction) {
  Links &links = junctions[junction];
  Stretch loop = takeLoop(junction);
  std::vector<Junction> neighbours(links.in.begin(), links.in.end());
  size_t sourceCount = neighbours.size();
  llvm::append_range(neighbours, llvm::make_first_range(links.out));
  std::vector<Ranked> onward = unlinkOnward(junction);
  if (links.traits.isLoneChoice && onward.size() == 1)
    onward[0].stretch = pieces.make(placeOf(junction), {std::move(onward[0].stretch)});

  auto use = [](Stretch &stretch, bool isLastUse) {
    return isLastUse ? std::exchange(stretch, {}) : stretch;
  };
  for (size_t index = 0; index < sourceCount; ++index) {
    Ranked before = unlink(neighbours[index], junction);
    before.stretch.append(loop);
    for (Ranked &after : onward) {
      budget.check();
      Stretch path = use(before.stretch, &after == &onward.back());
      path.append(use(after.stretch, index + 1 == sourceCount));
      link(neighbours[index], after.other, before.rank, std::move(path));
    }
  }
  return neighbours;
}

void Flow::eliminateWhile(size_t maxDepth, llvm::function_ref<bool(int64_t)> canAfford) {
  using Entry = std::pair<Cost, Junction>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  auto offer = [&](Junction junction) {
    if (std::optional<Cost> cost = costOf(junction, maxDepth); cost && canAfford(cost->first))
      queue.emplace(*cost, junction);
  };
  llvm::for_each(llvm::seq<Junction>(size()), offer);
  while (!queue.empty()) {
    auto [cost, junction] = queue.top();
    queue.pop();
    // A junction whose cost has changed is in the queue again.
    if (costOf(junction, maxDepth) == cost && canAfford(cost.first))
      llvm::for_each(eliminate(junction), offer);
  }
}

void Flow::fold(size_t maxDepth) {
  eliminateWhile(maxDepth, [](int64_t growth) { return growth < 0; });
}

void Flow::unfold(size_t maxDepth, size_t maxSize) {
  eliminateWhile(maxDepth,
                 [&](int64_t growth) { return growth < 0 || totalSize + growth <= maxSize; });
}

std::optional<Stretch> Flow::tree() {
  auto isGone = [](const Links &links) {
    return links.out.empty() && links.in.empty() && links.loop.ways.empty();
  };
  if (!junctions[start].out.contains(end) || !llvm::all_of(llvm::drop_begin(junctions, 2), isGone))
    return std::nullopt;
  return unlink(start, end).stretch;
}

std::vector<Flow::Edge> Flow::takeEdges() {
  std::vector<Edge> edges;
  for (Junction source = 0; source < size(); ++source) {
    if (Stretch loop = takeLoop(source); !loop.pieces.empty())
      edges.push_back({source, source, std::move(loop)});
    for (Ranked &edge : unlinkOnward(source))
      edges.push_back({source, edge.other, std::move(edge.stretch)});
  }
  return edges;
}

} // namespace parley::outline
