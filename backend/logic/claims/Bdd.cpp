#include "backend/logic/claims/Bdd.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

#include <algorithm>

namespace parley::logic {
namespace {

constexpr size_t firstBucketCount = 1024;
/// A new node is seldom near any memory that was used lately.
constexpr uint64_t stepsPerNode = 4;
/// In the place of a third operand, marks a result of `implies` in the cache.
constexpr Bdd implicationTag = UINT32_MAX;

uint32_t mix(uint64_t first, uint64_t second, uint64_t third) {
  uint64_t hash = first * 0x9E3779B97F4A7C15 + second * 0xC2B2AE3D27D4EB4F;
  hash = (hash ^ (hash >> 29) ^ third) * 0xBF58476D1CE4E5B9;
  return hash >> 32;
}

} // namespace

Bdds::Bdds(Budget &budget, size_t nodeLimit)
    : budget(budget), nodeLimit(nodeLimit), buckets(firstBucketCount), cache(firstBucketCount) {
  nodes.push_back({UINT64_MAX, bddFalse, bddFalse, 0, 0});
  nodes.push_back({UINT64_MAX, bddTrue, bddTrue, 0, 1});
}

void Bdds::pauseAfter(uint64_t firstPause, std::function<void(uint64_t)> pause) {
  nextPause = steps + firstPause;
  onPause = std::move(pause);
}

void Bdds::step() {
  budget.check();
  if (++steps < nextPause)
    return;
  nextPause += steps / 4;
  onPause(steps - std::exchange(lastPause, steps));
}

Bdds::Bucket &Bdds::bucketOf(uint32_t hash, llvm::function_ref<bool(const Node &)> isWanted) {
  size_t mask = buckets.size() - 1;
  for (size_t index = hash;; ++index) {
    Bucket &bucket = buckets[index & mask];
    if (bucket.node == bddFalse || (bucket.hash == hash && isWanted(nodes[bucket.node])))
      return bucket;
  }
}

Bdd Bdds::node(BddVariable variable, Bdd low, Bdd high) {
  if (low == high)
    return low;
  uint32_t hash = mix(variable, low, high);
  Bucket &bucket = bucketOf(hash, [&](const Node &held) {
    return held.variable == variable && held.low == low && held.high == high;
  });
  if (bucket.node != bddFalse)
    return bucket.node;
  if (nodes.size() >= nodeLimit)
    throw OutOfNodes();
  uint32_t height = std::max(nodes[low].height, nodes[high].height) + 1;
  if (height > heightLimit || nodes.size() == INT32_MAX)
    throw Undecided("a decision diagram passed the limit of its size");
  steps += stepsPerNode;
  Bdd made = nodes.size();
  bucket = {hash, made};
  nodes.push_back({variable, low, high, height, (nodes[low].density + nodes[high].density) / 2});
  if (2 * nodes.size() >= buckets.size())
    grow();
  return made;
}

void Bdds::grow() {
  constexpr size_t largestCache = size_t(1) << 22;
  constexpr size_t bucketsPerLine = 4;
  size_t bucketCount = 2 * buckets.size();
  budget.reserve(bucketCount * sizeof(Bucket) + nodes.size() * sizeof(Node));
  nodes.reserve(bucketCount / 2);
  for (Bucket old : std::exchange(buckets, std::vector<Bucket>(bucketCount))) {
    budget.check();
    if (old.node != bddFalse)
      bucketOf(old.hash, [](const Node &) { return false; }) = old;
  }
  if (size_t lines = std::min(bucketCount / bucketsPerLine, largestCache); lines > cache.size())
    cache.assign(lines, {});
}

Bdds::CacheLine &Bdds::cacheLine(Bdd first, Bdd second, Bdd third) {
  return cache[mix(first, second, third) & (cache.size() - 1)];
}

std::pair<Bdd, Bdd> Bdds::branches(Bdd function, BddVariable variable) const {
  const Node &top = nodes[function];
  return top.variable == variable ? std::pair(top.low, top.high) : std::pair(function, function);
}

Bdd Bdds::conjunction(llvm::ArrayRef<Literal> cube) {
  Bdd rest = bddTrue;
  for (Literal literal : llvm::reverse(cube))
    rest = literal.positive ? node(literal.variable, bddFalse, rest)
                            : node(literal.variable, rest, bddFalse);
  return rest;
}

Bdd Bdds::both(Bdd left, Bdd right) {
  return ifThenElse(std::min(left, right), std::max(left, right), bddFalse);
}

Bdd Bdds::either(Bdd left, Bdd right) {
  return ifThenElse(std::min(left, right), bddTrue, std::max(left, right));
}

Bdd Bdds::ifThenElse(Bdd condition, Bdd then, Bdd otherwise) {
  if (isConstant(condition))
    return condition == bddTrue ? then : otherwise;
  then = then == condition ? bddTrue : then;
  otherwise = otherwise == condition ? bddFalse : otherwise;
  if (then == otherwise)
    return then;
  if (then == bddTrue && otherwise == bddFalse)
    return condition;
  const CacheLine &line = cacheLine(condition, then, otherwise);
  if (line.first == condition && line.second == then && line.third == otherwise)
    return line.result;

  step();
  BddVariable top =
      std::min({nodes[condition].variable, nodes[then].variable, nodes[otherwise].variable});
  auto [conditionLow, conditionHigh] = branches(condition, top);
  auto [thenLow, thenHigh] = branches(then, top);
  auto [otherwiseLow, otherwiseHigh] = branches(otherwise, top);
  Bdd low = ifThenElse(conditionLow, thenLow, otherwiseLow);
  Bdd high = ifThenElse(conditionHigh, thenHigh, otherwiseHigh);
  Bdd result = node(top, low, high);
  cacheLine(condition, then, otherwise) = {condition, then, otherwise, result};
  return result;
}

bool Bdds::implies(Bdd left, Bdd right) {
  if (left == bddFalse || right == bddTrue || left == right)
    return true;
  if (isConstant(left) || isConstant(right))
    return false;
  CacheLine &line = cacheLine(left, right, implicationTag);
  if (line.first == left && line.second == right && line.third == implicationTag)
    return line.result == bddTrue;

  step();
  BddVariable top = std::min(nodes[left].variable, nodes[right].variable);
  auto [leftLow, leftHigh] = branches(left, top);
  auto [rightLow, rightHigh] = branches(right, top);
  bool result = implies(leftLow, rightLow) && implies(leftHigh, rightHigh);
  line = {left, right, implicationTag, bddOf(result)};
  return result;
}

Bdd Bdds::exists(Bdd function, llvm::function_ref<bool(BddVariable)> isBound) {
  // A node is younger than its branches, so rising numbers go from the leaves to the root.
  std::vector<Bdd> inner = nodesOf(function);
  std::ranges::sort(inner);
  llvm::DenseMap<Bdd, Bdd> results = {{bddFalse, bddFalse}, {bddTrue, bddTrue}};
  for (Bdd id : inner) {
    Node old = nodes[id];
    Bdd low = results.at(old.low);
    Bdd high = results.at(old.high);
    results[id] = isBound(old.variable) ? either(low, high) : node(old.variable, low, high);
  }
  return results.at(function);
}

std::vector<Bdd> Bdds::nodesOf(Bdd function) const {
  std::vector<Bdd> found;
  llvm::SmallDenseSet<Bdd, 32> seen;
  auto visit = [&](Bdd id) {
    if (!isConstant(id) && seen.insert(id).second)
      found.push_back(id);
  };
  visit(function);
  for (size_t done = 0; done < found.size();) {
    const Node &next = nodes[found[done++]];
    visit(next.low);
    visit(next.high);
  }
  return found;
}

std::optional<Cube> Bdds::asCube(Bdd function) const {
  Cube cube;
  while (!isConstant(function)) {
    const Node &top = nodes[function];
    if (top.low != bddFalse && top.high != bddFalse)
      return std::nullopt;
    cube.push_back({top.variable, top.low == bddFalse});
    function = std::max(top.low, top.high);
  }
  return function == bddTrue ? std::optional(cube) : std::nullopt;
}

class Bdds::Coverer {
public:
  Coverer(Bdds &bdds, size_t cubeLimit) : bdds(bdds), cubeLimit(cubeLimit) {}

  std::vector<Cube> cubes;

  bool gaveUp() const { return cubes.size() > cubeLimit; }

  /// Adds cubes whose sum, which it returns, lies between `least` and `most`.
  Bdd cover(Bdd least, Bdd most) {
    if (least == bddFalse || gaveUp())
      return bddFalse;
    if (most == bddTrue) {
      cubes.push_back(prefix);
      return bddTrue;
    }
    BddVariable top = std::min(bdds[least].variable, bdds[most].variable);
    auto [leastLow, leastHigh] = bdds.branches(least, top);
    auto [mostLow, mostHigh] = bdds.branches(most, top);
    Bdd low = coverUnder({top, false}, without(leastLow, mostHigh), mostLow);
    Bdd high = coverUnder({top, true}, without(leastHigh, mostLow), mostHigh);
    Bdd left = bdds.either(without(leastLow, low), without(leastHigh, high));
    Bdd rest = cover(left, bdds.both(mostLow, mostHigh));
    return bdds.either(bdds.node(top, low, high), rest);
  }

private:
  Bdd without(Bdd whole, Bdd part) { return bdds.ifThenElse(part, bddFalse, whole); }

  Bdd coverUnder(Literal literal, Bdd least, Bdd most) {
    prefix.push_back(literal);
    Bdd sum = cover(least, most);
    prefix.pop_back();
    return sum;
  }

  Bdds &bdds;
  size_t cubeLimit;
  Cube prefix;
};

std::optional<std::vector<Cube>> Bdds::smallCover(Bdd function) {
  if (std::optional<Cube> cube = asCube(function))
    return std::vector<Cube>(1, *cube);
  // The slack is added, not multiplied, or it would compound under nested quantifiers.
  constexpr size_t slack = 8;
  Coverer coverer(*this, nodesOf(function).size() + slack);
  coverer.cover(function, function);
  if (coverer.gaveUp())
    return std::nullopt;
  return std::move(coverer.cubes);
}

} // namespace parley::logic
