#include "backend/events/Frontier.h"

#include "llvm/ADT/MapVector.h"

namespace parley::events {

uint32_t Frontier::hold(uint32_t vertex) {
  ++points[vertex].uses;
  return vertex;
}

void Frontier::release(uint32_t vertex) {
  if (--points[vertex].uses == 0)
    points.erase(vertex);
}

bool Frontier::add(Vertex vertex, const Event &event, uint32_t firstOfNode, Production &rule) {
  llvm::SmallVector<uint32_t, 2> causes;
  if (auto last = lastEvents.find(event.process); last != lastEvents.end())
    causes.push_back(last->second);
  if (event.isReceive()) {
    std::deque<uint32_t> &queue = sends[event.channel];
    causes.push_back(queue.front());
    queue.pop_front();
    if (queue.empty())
      sends.erase(event.channel);
  }

  uint32_t added = rule.vertexCount();
  rule.vertices.push_back(vertex);
  std::vector<uint32_t> below;
  for (uint32_t cause : causes)
    llvm::append_range(below, points[cause].below);
  for (uint32_t cause : causes)
    if (!llvm::is_contained(below, cause))
      rule.edges.push_back({Edge::Kind::Cause, cause, added, points[cause].isFar});
  if (anchor && llvm::none_of(causes, [&](uint32_t cause) { return points[cause].inherits; }))
    rule.edges.push_back({Edge::Kind::Inheritance, *anchor, added});

  for (uint32_t cause : causes) {
    below.push_back(cause);
    release(cause);
  }
  llvm::erase_if(below, [&](uint32_t earlier) { return !points.contains(earlier); });
  llvm::sort(below);
  points[added].below.assign(below.begin(), llvm::unique(below));
  lastEvents[event.process] = hold(added);
  if (event.isSend())
    sends[event.channel].push_back(hold(added));
  return llvm::all_of(causes, [&](uint32_t cause) { return cause < firstOfNode; });
}

void Frontier::choose(uint32_t firstOfNode) {
  if (anchor)
    release(*anchor);
  // It may have left the frontier. As the anchor it needs no place in the order.
  anchor = hold(firstOfNode);
  for (auto &[vertex, point] : points)
    point.inherits = vertex >= firstOfNode;
}

void Frontier::leaveBehind(uint32_t count) {
  for (auto &[vertex, point] : points)
    point.isFar |= vertex < count;
}

void Frontier::forgetProcessesBut(llvm::function_ref<bool(ProcessId)> isWanted) {
  for (auto [process, vertex] : std::exchange(lastEvents, {})) {
    if (isWanted(process))
      lastEvents[process] = vertex;
    else
      release(vertex);
  }
}

std::vector<uint32_t> Frontier::renumber() {
  llvm::SmallMapVector<uint32_t, uint32_t, 8> numbers;
  auto number = [&](uint32_t &vertex) {
    vertex = numbers.try_emplace(vertex, numbers.size()).first->second;
  };
  llvm::for_each(llvm::make_second_range(lastEvents), number);
  for (std::deque<uint32_t> &queue : llvm::make_second_range(sends))
    llvm::for_each(queue, number);
  if (anchor)
    number(*anchor);

  for (auto &[vertex, point] : std::exchange(points, {})) {
    llvm::erase_if(point.below, [&](uint32_t earlier) { return !numbers.contains(earlier); });
    llvm::for_each(point.below, number);
    llvm::sort(point.below);
    points[numbers[vertex]] = std::move(point);
  }
  return {numbers.keys().begin(), numbers.keys().end()};
}

void Frontier::encode(std::vector<uint32_t> &words) const {
  llvm::append_values(words, anchor.value_or(UINT32_MAX), lastEvents.size(), sends.size());
  for (auto [process, vertex] : lastEvents)
    llvm::append_values(words, process.index, vertex);
  for (const auto &[channel, queue] : sends) {
    llvm::append_values(words, channel.index, queue.size());
    llvm::append_range(words, queue);
  }
  for (const Point &point : llvm::make_second_range(points)) {
    llvm::append_values(words, point.inherits, point.isFar, point.below.size());
    llvm::append_range(words, point.below);
  }
}

std::vector<bool> Frontier::farVertices() const {
  std::vector<bool> isFar;
  for (const Point &point : llvm::make_second_range(points))
    isFar.push_back(point.isFar);
  return isFar;
}

} // namespace parley::events
