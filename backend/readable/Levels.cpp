#include "backend/readable/Levels.h"

#include <set>

namespace parley::outline {
namespace {

/// Drawing a level arrow never keeps another from being drawn, so choosing greedily finds an order
/// of level arrows whenever there is one.
class Leveller {
public:
  Leveller(llvm::ArrayRef<Occurrence> stretch, const Partners &partners,
           const Vocabulary &vocabulary)
      : stretch(stretch), partners(partners), vocabulary(vocabulary), successors(stretch.size()),
        isPlaced(stretch.size()) {}

  std::vector<Level> run();

private:
  /// How fit an event that is next on its process is to be drawn, the best first. An early one has
  /// a partner that is not next.
  enum class Fitness : uint8_t { Ready, EarlyHalfSend, EarlyArrowSend, EarlyReceive };
  using Candidate = std::pair<Fitness, uint32_t>;

  const Event &eventAt(uint32_t index) const { return vocabulary.events[stretch[index].event]; }
  bool hasOpenPartner(uint32_t index) const {
    return partners[index] && !isPlaced[*partners[index]];
  }
  Candidate asEarly(uint32_t index) const;
  void reach(uint32_t index);
  void place(uint32_t index);

  llvm::ArrayRef<Occurrence> stretch;
  const Partners &partners;
  const Vocabulary &vocabulary;
  /// The next event of the same process.
  std::vector<std::optional<uint32_t>> successors;
  std::vector<bool> isPlaced;
  std::set<Candidate> candidates;
};

Leveller::Candidate Leveller::asEarly(uint32_t index) const {
  if (!eventAt(index).isSend())
    return {Fitness::EarlyReceive, index};
  return {stretch[index].pair ? Fitness::EarlyArrowSend : Fitness::EarlyHalfSend, index};
}

void Leveller::reach(uint32_t index) {
  if (!hasOpenPartner(index))
    candidates.emplace(Fitness::Ready, index);
  else if (candidates.erase(asEarly(*partners[index])))
    candidates.emplace(Fitness::Ready, eventAt(index).isSend() ? index : *partners[index]);
  else
    candidates.insert(asEarly(index));
}

void Leveller::place(uint32_t index) {
  isPlaced[index] = true;
  if (std::optional<uint32_t> next = successors[index])
    reach(*next);
}

std::vector<Level> Leveller::run() {
  llvm::SmallDenseMap<ProcessId, uint32_t> firsts;
  for (uint32_t index = stretch.size(); index-- > 0;)
    if (auto [first, isNew] = firsts.try_emplace(eventAt(index).process, index); !isNew)
      successors[index] = std::exchange(first->second, index);
  for (auto [process, first] : firsts)
    reach(first);

  std::vector<Level> levels;
  while (!candidates.empty()) {
    auto [fitness, index] = candidates.extract(candidates.begin()).value();
    bool isArrow = fitness == Fitness::Ready && hasOpenPartner(index);
    levels.push_back({index, isArrow});
    place(index);
    if (isArrow)
      place(*partners[index]);
  }
  return levels;
}

} // namespace

llvm::ArrayRef<Statement> leadingEvents(llvm::ArrayRef<Statement> statements) {
  return statements.take_while(
      [](const Statement &statement) { return statement.kind <= Statement::Kind::Event; });
}

std::vector<Occurrence> occurrencesOf(llvm::ArrayRef<Statement> events) {
  std::vector<Occurrence> stretch;
  for (const Statement &statement : events) {
    PairId pair = statement.kind == Statement::Kind::Arrow ? PairId(stretch.size()) : PairId();
    stretch.push_back({statement.event, statement.loc, pair});
    if (pair)
      stretch.push_back({statement.receive, statement.loc, pair});
  }
  return stretch;
}

std::vector<Level> assignLevels(llvm::ArrayRef<Occurrence> stretch, const Partners &partners,
                                const Vocabulary &vocabulary) {
  return Leveller(stretch, partners, vocabulary).run();
}

} // namespace parley::outline
