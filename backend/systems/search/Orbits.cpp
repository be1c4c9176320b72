#include "backend/systems/search/Orbits.h"

namespace parley {

void Orbits::listPieces(const Packed *state, const Space &space) {
  pieces.clear();
  for (uint32_t thread = 0; thread < space.tables.threads.size(); ++thread)
    pieces.push_back({Layout::Local, thread, space.layout.get(state, Layout::Local, thread)});
  for (uint32_t channel = 0; channel < space.queues.size(); ++channel)
    if (QueueId queue = space.layout.get(state, Layout::Queue, channel); queue != Queues::empty)
      pieces.push_back({Layout::Queue, channel, queue});
  if (space.traits.sharesVariables)
    pieces.push_back({Layout::Shared, 0, numberOf(space.sharedValuesOf(state))});
}

uint32_t Orbits::numberOf(const Values &shared) {
  return valuations.intern(llvm::SmallVector<uint32_t, 32>(llvm::ArrayRef(shared))).id;
}

symmetry::Portrait Orbits::portray(const Piece &piece, const Space &space) const {
  const Vocabulary &vocabulary = tabulator.frames.vocabulary;
  symmetry::Portrait portrait = {.rest = piece.part};
  if (piece.part == Layout::Shared) {
    renaming.portrayShared(Values(valuations[piece.value]), portrait);
  } else if (piece.part == Layout::Local) {
    Tabulator::Source source = tabulator.source(piece.index, piece.value);
    portrait.add(uint64_t(source.role));
    portrait.add(uint64_t(source.position.kind));
    for (const Hold &hold : space.tables.threads[piece.index].states[piece.value].holds)
      portrait.add(hold.lock.index);
    renaming.portray(source.position.stack, portrait);
  } else {
    const ChannelTable &channel = space.tables.channels[piece.index];
    renaming.portray(vocabulary.channels[channel.id].sender, portrait);
    renaming.portray(vocabulary.channels[channel.id].receiver, portrait);
    const Queues &queues = space.queues[piece.index];
    for (QueueId queue = piece.value; queue != Queues::empty; queue = queues[queue].rest) {
      const Message &message = channel.messages[queues[queue].head];
      renaming.portray(vocabulary.labels[message.label], portrait);
      portrait.add(message.tag);
    }
  }
  return portrait;
}

const symmetry::Portrait &Orbits::portraitOf(const Piece &piece, const Space &space) {
  auto [entry, isNew] = portraits.try_emplace({piece.part, piece.index, piece.value});
  if (isNew)
    entry->second = portray(piece, space);
  return entry->second;
}

bool Orbits::choosePermutation(const Space &space) {
  llvm::SmallVector<std::pair<uint64_t, uint32_t>, 32> members;
  for (uint32_t member = 0; member < renaming.memberCount(); ++member)
    members.emplace_back(0, member);
  for (const Piece &piece : pieces) {
    const symmetry::Portrait &portrait = portraitOf(piece, space);
    for (const symmetry::Portrait::Mention &mention : portrait.mentions)
      members[mention.member].first += llvm::hash_combine(portrait.rest, mention.role);
  }
  bool isSorted = llvm::is_sorted(members);
  llvm::sort(members);
  permutation.resize(members.size());
  for (auto [place, member] : llvm::enumerate(members))
    permutation[member.second] = place;
  return !isSorted;
}

uint32_t Orbits::renameThread(uint32_t thread, symmetry::Permutation by) const {
  return tabulator.tableOf(renaming.rename(tabulator.tables().threads[thread].process, by));
}

uint32_t Orbits::renameChannel(uint32_t channel, symmetry::Permutation by) {
  Channel ends = tabulator.vocabulary.channels[tabulator.tables().channels[channel].id];
  return tabulator.channelOf(renaming.rename(ends.sender, by), renaming.rename(ends.receiver, by),
                             ends.message);
}

Orbits::Piece Orbits::renameLocal(const Piece &piece) {
  uint32_t table = renameThread(piece.index, permutation);
  Tabulator::Source source = tabulator.source(piece.index, piece.value);
  renaming.rename(source.position, permutation);
  // A copy, as the table may grow.
  Holds holds = tabulator.tables().threads[piece.index].states[piece.value].holds;
  return {Layout::Local, table, tabulator.stateAt(table, std::move(source), holds)};
}

/// If the space has no room for the new channel yet, the result has no value.
Orbits::Piece Orbits::renameQueue(const Piece &piece, Space &space) {
  Vocabulary &vocabulary = tabulator.vocabulary;
  Piece image = {Layout::Queue, renameChannel(piece.index, permutation)};
  if (image.index >= space.queues.size())
    return image;
  const Queues &queues = space.queues[piece.index];
  for (QueueId queue = piece.value; queue != Queues::empty; queue = queues[queue].rest) {
    Message message = space.tables.channels[piece.index].messages[queues[queue].head];
    Label label = vocabulary.labels[message.label];
    renaming.rename(label, permutation);
    message.label = vocabulary.label(label.signal, label.values);
    image.value = space.queues[image.index].makeLonger(image.value,
                                                       tabulator.messageOf(image.index, message));
  }
  return image;
}

Orbits::Piece Orbits::imageOf(const Piece &piece, Space &space) {
  llvm::SmallVector<uint32_t, 32> key = {piece.part, piece.index, piece.value};
  for (const symmetry::Portrait::Mention &mention : portraitOf(piece, space).mentions)
    key.push_back(permutation[mention.member]);
  uint32_t id = imageKeys.intern(key).id;
  images.resize(imageKeys.size());
  std::optional<Piece> &image = images[id];
  if (image)
    return *image;

  if (piece.part == Layout::Local)
    return image.emplace(renameLocal(piece));
  if (piece.part == Layout::Queue) {
    Piece queue = renameQueue(piece, space);
    return queue.index < space.queues.size() ? image.emplace(queue) : queue;
  }
  Values shared = Values(valuations[piece.value]);
  renaming.renameShared(shared, permutation);
  return image.emplace(Piece{Layout::Shared, 0, numberOf(shared)});
}

std::optional<Layout::Demand> Orbits::put(const Piece &piece, Packed *state,
                                          const Layout &layout) const {
  if (piece.part != Layout::Shared) {
    bool fits = piece.index < layout.count(piece.part) &&
                layout.set(state, piece.part, piece.index, piece.value);
    return fits ? std::nullopt : std::optional(piece);
  }
  for (auto [slot, value] : llvm::enumerate(valuations[piece.value])) {
    uint32_t code = tabulator.codes.encode(slot, int32_t(value));
    if (!layout.set(state, Layout::Shared, slot, code))
      return Layout::Demand{Layout::Shared, uint32_t(slot), code};
  }
  return std::nullopt;
}

std::optional<Layout::Demand> Orbits::sortMembers(Packed *state, Space &space) {
  listPieces(state, space);
  if (!choosePermutation(space))
    return std::nullopt;
  std::fill_n(state, space.layout.words(), 0);
  for (const Piece &piece : pieces)
    if (std::optional<Layout::Demand> lack = put(imageOf(piece, space), state, space.layout))
      return lack;
  return std::nullopt;
}

} // namespace parley
