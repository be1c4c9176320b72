#include "backend/products/bounds/Marker.h"

namespace parley::products {
namespace {

using Stage = LinkMarks::Stage;

} // namespace

bool areDone(const Marks &marks) {
  return llvm::all_of(marks, [](const LinkMarks &link) { return link.stage == Stage::Done; });
}

/// An earlier end and a later start only have fewer events between them and the other marks.
bool areAsGood(const Marks &marks, const Marks &other) {
  return llvm::equal(marks, other, [](const LinkMarks &ours, const LinkMarks &theirs) {
    bool isInTime = ours.stage == Stage::AwaitsTo ? ours.due <= theirs.due : ours.due >= theirs.due;
    return isInTime && theirs.tooLate.includes(ours.tooLate);
  });
}

Marker::Marker(llvm::ArrayRef<Link> links, std::optional<uint32_t> load, const Lockstep &lockstep)
    : links(links), load(load), lockstep(lockstep) {
  for (const Link &link : links)
    lanes.push_back(
        {lockstep.lanes.at({link.view, link.from}), lockstep.lanes.at({link.view, link.to})});
}

bool Marker::isAlive(const Marks &marks) const {
  for (auto [link, its] : llvm::zip(marks, lanes))
    if (link.tooLate.has(its.to))
      return false;
  return true;
}

void Marker::markFrom(Marks &marks, size_t link, const Beat &beat) const {
  bool isInRow = true;
  for (size_t offset = 0; offset < links.size(); ++offset) {
    size_t other = (link + offset) % links.size();
    isInRow = isInRow && !links[other].isRoom();
    if (isInRow || marks[other].hasTo())
      continue;
    marks[other].tooLate.learn(beat.event.process);
    if (beat.event.isSend())
      marks[other].tooLate.tell(beat.event, beat.length);
  }
}

/// Spreads the knowledge, and sets the marks that have fallen due.
bool Marker::advance(Marks &marks, const Beat &beat) const {
  for (LinkMarks &link : marks) {
    link.tooLate.step(beat.event, beat.length);
    if (beat.lanes.size() > 1 &&
        llvm::any_of(beat.lanes, [&](ProcessId lane) { return link.tooLate.has(lane); }))
      for (ProcessId lane : beat.lanes)
        link.tooLate.learn(lane);
  }
  if (!isAlive(marks))
    return false;
  for (auto [index, link] : llvm::enumerate(marks)) {
    bool awaitsTo = link.stage == Stage::AwaitsTo;
    if (!link.channel || link.channel != beat.event.channel || (links[index].isRoom() && !load) ||
        beat.event.process != (awaitsTo ? lanes[index].to : lanes[index].from))
      continue;
    if (link.due > 0) {
      --link.due;
      continue;
    }
    link = {Stage::Done};
    if (!awaitsTo)
      markFrom(marks, index, beat);
  }
  return isAlive(marks);
}

bool Marker::addsLoad(const Marks &marks, size_t link, Letter letter) const {
  return letter != epsilon && links[link].isRoom() && marks[link].stage == Stage::AwaitsTo &&
         lockstep.beats[letter].event.isSend() &&
         lockstep.beats[letter].event.channel == marks[link].channel;
}

std::optional<Marks> Marker::withChosenMark(const Marks &marks, size_t link, Letter letter) const {
  const Beat &beat = lockstep.beats[letter];
  const Event &event = beat.event;
  bool isRoom = links[link].isRoom();
  std::optional<Marks> chosen;
  if (!load && addsLoad(marks, link, letter))
    chosen.emplace(marks)[link] = {Stage::Done};
  if (marks[link].stage != Stage::Unmarked)
    return chosen;

  auto [from, to] = lanes[link];
  if (event.process == from && event.peer == to && event.isReceive() == isRoom) {
    LinkMarks &begun = chosen.emplace(marks)[link];
    begun.stage = Stage::AwaitsTo;
    begun.channel = event.channel;
    // With the send at the other end, the channel holds one more than now.
    begun.due =
        isRoom ? std::max(load.value_or(0), beat.length + 1) - (beat.length + 1) : beat.length;
    markFrom(*chosen, link, beat);
  } else if (isRoom && load && event.process == to && event.peer == from && event.isSend() &&
             beat.length + 1 >= *load) {
    chosen.emplace(marks)[link] = {Stage::AwaitsFrom, event.channel, beat.length + 1 - *load};
  }
  return chosen;
}

void Marker::step(const Marks &before, Letter letter,
                  llvm::function_ref<void(Marks &)> take) const {
  Marks marks = before;
  if (letter != epsilon) {
    if (!advance(marks, lockstep.beats[letter]))
      return;
    for (size_t link = 0; link < links.size(); ++link)
      if (std::optional<Marks> chosen = withChosenMark(marks, link, letter);
          chosen && isAlive(*chosen))
        take(*chosen);
  }
  take(marks);
}

Crossing Marker::crossingOf(Path path, llvm::function_ref<Marks(size_t)> marksAfter) const {
  Crossing crossing;
  for (const Link &link : links)
    crossing.links.push_back({link});
  for (size_t index = 0; index < path.size(); ++index) {
    for (auto [marked, link] : llvm::zip(crossing.links, marksAfter(index))) {
      marked.from += !link.hasFrom();
      marked.to += !link.hasTo();
    }
  }
  llvm::append_range(path, shortestAccepted(lockstep.automaton, path.back().target).value());
  crossing.run = stridesOf(path, lockstep);
  return crossing;
}

} // namespace parley::products
