#include "backend/logic/tracks/Leads.h"

namespace parley::logic {

bool passOver(const Beat &beat, Leads &leads) {
  auto isOnChannel = [&](Lead lead) {
    return lead.ahead != Lead::onLane && beat.event.isReceive() &&
           beat.event.channel.index == lead.owner;
  };
  size_t before = leads.size();
  llvm::erase_if(leads, [&](Lead lead) {
    return lead.ahead == Lead::onLane ? llvm::is_contained(beat.lanes, ProcessId(lead.owner))
                                      : lead.ahead == 0 && isOnChannel(lead);
  });
  for (Lead &lead : leads)
    lead.ahead -= isOnChannel(lead);
  return leads.size() < before;
}

void addLanesOf(const Beat &beat, Leads &leads) {
  for (ProcessId lane : beat.lanes)
    leads.push_back({lane.index});
}

void addReceiveOf(const Beat &beat, Leads &leads) {
  auto isEarlier = [&](Lead lead) {
    return lead.ahead != Lead::onLane && lead.owner == beat.event.channel.index;
  };
  if (beat.event.isSend() && llvm::none_of(leads, isEarlier))
    leads.push_back({beat.event.channel.index, beat.ahead});
}

/// The greatest fixed point, over every lead that an event can leave.
Influence::Influence(const Dfa &model, const Schedules &schedules, Effort &effort)
    : allLanes(schedules.processesOf(schedules.all())) {
  for (const Beat &beat : schedules.beats) {
    for (ProcessId lane : beat.lanes)
      allLanes.set(lane.index);
    if (beat.event.isSend())
      receiversOf.try_emplace(beat.event.channel.index, allLanes.size())
          .first->second.set(beat.event.peer.index);
  }
  for (const Nfa::StateData &place : model.states) {
    effort.spend(place.moves.size());
    for (const Move &move : place.moves) {
      Leads leads;
      addLanesOf(schedules.beats[move.letter], leads);
      addReceiveOf(schedules.beats[move.letter], leads);
      for (Lead lead : leads)
        indexOf(move.target, lead);
    }
  }

  std::vector<std::vector<Passage>> passages;
  while (passages.size() < reached.size()) {
    Source source = (reached.begin() + passages.size())->first;
    passages.push_back(passagesFrom(source, model, schedules.beats));
    effort.spend(1 + passages.back().size());
  }
  for (bool changed = true; std::exchange(changed, false);) {
    for (auto [entry, own] : llvm::reverse(llvm::zip_equal(reached, passages))) {
      effort.spend(1 + own.size());
      llvm::BitVector lanes = lanesReachedBy(own);
      changed = changed || lanes != entry.second;
      entry.second = std::move(lanes);
    }
  }
}

uint32_t Influence::indexOf(State place, Lead lead) {
  auto *entry = reached.try_emplace({place, lead.owner, lead.ahead}, allLanes).first;
  return entry - reached.begin();
}

std::vector<Influence::Passage> Influence::passagesFrom(Source source, const Dfa &model,
                                                        llvm::ArrayRef<Beat> beats) {
  auto [place, owner, ahead] = source;
  std::vector<Passage> passages;
  for (const Move &move : model.states[place].moves) {
    const Beat &beat = beats[move.letter];
    Leads leads = {{owner, ahead}};
    bool isEffect = passOver(beat, leads);
    if (isEffect) {
      addLanesOf(beat, leads);
      addReceiveOf(beat, leads);
    }
    passages.push_back({isEffect ? nullptr : &beat});
    for (Lead lead : leads)
      passages.back().onward.push_back(indexOf(move.target, lead));
  }
  return passages;
}

llvm::BitVector Influence::lanesReachedBy(llvm::ArrayRef<Passage> passages) const {
  llvm::BitVector always = allLanes;
  for (const Passage &passage : passages) {
    llvm::BitVector lanes;
    for (uint32_t index : passage.onward)
      lanes |= (reached.begin() + index)->second;
    if (passage.missed)
      for (ProcessId lane : passage.missed->lanes)
        lanes.reset(lane.index);
    always &= lanes;
  }
  return always;
}

bool Influence::widen(State place, Leads &leads) const {
  llvm::BitVector lanes(allLanes.size());
  for (Lead lead : leads) {
    if (lead.ahead == Lead::onLane)
      lanes.set(lead.owner);
    // A lane that an earlier widening added may be no source here.
    if (const auto *entry = reached.find({place, lead.owner, lead.ahead}); entry != reached.end())
      lanes |= entry->second;
  }
  llvm::erase_if(leads, [&](Lead lead) {
    return lead.ahead == Lead::onLane || receiversOf.at(lead.owner).subsetOf(lanes);
  });
  llvm::sort(leads);
  for (unsigned lane : lanes.set_bits())
    leads.push_back({lane});
  return lanes == allLanes;
}

} // namespace parley::logic
