#include "passes/graph/Knowledge.h"

namespace parley {

void Knowledge::learn(ProcessId process) {
  if (process.index >= processes.size())
    processes.resize(process.index + 1);
  processes.set(process.index);
  llvm::erase_if(news, [&](const News &item) { return item.learner == process; });
}

const Knowledge::News *Knowledge::find(ChannelId channel, ProcessId learner) const {
  const News *item = llvm::lower_bound(news, News{channel, learner, 0});
  return item != news.end() && item->channel == channel && item->learner == learner ? item
                                                                                    : nullptr;
}

void Knowledge::add(News item) {
  if (has(item.learner))
    return;
  if (const News *known = find(item.channel, item.learner))
    news[known - news.begin()].skipped = std::min(known->skipped, item.skipped);
  else
    news.insert(llvm::lower_bound(news, item), item);
}

void Knowledge::tell(const Event &send, uint32_t length) { add({send.channel, send.peer, length}); }

void Knowledge::step(const Event &event, int64_t length, std::optional<uint32_t> bound) {
  if (event.isAction())
    return;
  if (const News *due = find(event.channel, event.process)) {
    if (due->skipped == 0)
      learn(event.process);
    else
      --news[due - news.begin()].skipped;
  }
  if (!has(event.process))
    return;
  if (event.isSend() && length >= 0)
    tell(event, length);
  else if (event.isReceive() && bound && length <= *bound)
    add({event.channel, event.peer, uint32_t(*bound - length)});
}

void Knowledge::merge(const Knowledge &other) {
  for (unsigned process : other.processes.set_bits())
    learn(ProcessId(process));
  for (const News &item : other.news)
    add(item);
}

bool Knowledge::includes(const Knowledge &other) const {
  // `test` asks whether the vector has a bit that its argument lacks.
  return !other.processes.test(processes) && llvm::all_of(other.news, [&](const News &item) {
    const News *mine = find(item.channel, item.learner);
    return has(item.learner) || (mine && mine->skipped <= item.skipped);
  });
}

void Knowledge::encode(llvm::SmallVectorImpl<uint32_t> &words) const {
  words.push_back(processes.count());
  llvm::append_range(words, processes.set_bits());
  words.push_back(news.size());
  for (const News &item : news)
    words.append({item.channel.index, item.learner.index, item.skipped});
}

Knowledge Knowledge::decode(llvm::ArrayRef<uint32_t> &words) {
  auto take = [&] { return std::exchange(words, words.drop_front()).front(); };
  Knowledge knowledge;
  for (uint32_t left = take(); left > 0; --left)
    knowledge.learn(ProcessId(take()));
  for (uint32_t left = take(); left > 0; --left)
    knowledge.news.push_back({ChannelId(take()), ProcessId(take()), take()});
  return knowledge;
}

} // namespace parley
