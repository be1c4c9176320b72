// Who knows of an event, at some later point of a schedule: the processes whose next events come
// causally after it, and the messages that will tell others.

#pragma once

#include "ir/model/Vocabulary.h"

#include "llvm/ADT/SmallBitVector.h"

#include <optional>

namespace parley {

class Knowledge {
public:
  bool has(ProcessId process) const {
    return process.index < processes.size() && processes[process.index];
  }
  void learn(ProcessId process);
  /// Only the messages in transit still tell.
  void forgetProcesses() { processes.clear(); }
  /// Lets the message of `send` carry the knowledge. `length` is always the number of messages in
  /// the event's channel just before it.
  void tell(const Event &send, uint32_t length);
  /// With a bound k, receive i of a channel also comes before its send i + k. The length is
  /// negative if receives are ahead of their sends; such a send tells nobody.
  void step(const Event &event, int64_t length, std::optional<uint32_t> bound = {});

  void merge(const Knowledge &other);
  /// Whether every later event that knows by `other` also knows by this.
  bool includes(const Knowledge &other) const;

  friend bool operator==(const Knowledge &, const Knowledge &) = default;

  /// Equal knowledge gives equal words. `decode` takes its words off the front.
  void encode(llvm::SmallVectorImpl<uint32_t> &words) const;
  static Knowledge decode(llvm::ArrayRef<uint32_t> &words);

private:
  /// `learner` will know after `skipped` more of its events on the channel.
  struct News {
    ChannelId channel;
    ProcessId learner;
    uint32_t skipped;
    friend auto operator<=>(const News &, const News &) = default;
  };
  const News *find(ChannelId channel, ProcessId learner) const;
  void add(News item);

  llvm::SmallBitVector processes;
  /// Sorted, and only for those who do not know yet.
  llvm::SmallVector<News, 2> news;
};

} // namespace parley
