#include "backend/simulate/systems/Separate.h"

#include "backend/simulate/StateSets.h"
#include "backend/simulate/systems/Outlook.h"
#include "backend/simulate/systems/Trouble.h"

#include "llvm/ADT/SetVector.h"

#include <deque>

namespace parley::simulate {
namespace {

class SeparateSimulation final : public Simulation, private Machine {
public:
  SeparateSimulation(ObjectId system, const Query &query)
      : vocabulary(query.vocabulary()), run(system, query), frames(run.interpreter.frames),
        outlook(frames, query.budget), sets(*this),
        current(vocabulary.processes.size(), StateSets::empty) {
    for (BodyId body : frames.system.processes)
      current[frames.system.bodies[body].process.index] = sets.add({stateOf({frames.enter(body)})});
  }

  size_t take(llvm::ArrayRef<Letter> letters) override {
    return llvm::find_if_not(letters, [&](Letter letter) { return takeOne(letter); }) -
           letters.begin();
  }

  std::vector<Letter> enabled() override {
    llvm::SetVector<Letter> letters;
    for (StateSets::SetId set : current)
      for (State state : sets[set])
        for (const Position &position : positionsOf(state))
          for (const Stack &offer : position.offers)
            for (EventId event : eventsAt(offer))
              letters.insert(event.index);
    return {letters.begin(), letters.end()};
  }

  bool isComplete() override {
    auto canEnd = [&](State state) {
      return llvm::any_of(positionsOf(state), [](const Position &at) { return at.isEndPoint(); });
    };
    auto isDone = [&](StateSets::SetId set) {
      return set == StateSets::empty || llvm::any_of(sets[set], canEnd);
    };
    return llvm::all_of(channels, [](const auto &messages) { return messages.empty(); }) &&
           llvm::all_of(current, isDone);
  }

  std::optional<Diagnostic> findTrouble() override {
    run.configuration = someConfiguration();
    for (auto [index, thread] : llvm::enumerate(run.configuration.threads)) {
      if (std::optional<Position> failure = findFailure(thread.process)) {
        thread.stack = failure->stack;
        run.configuration.fault = failure->fault;
        run.configuration.faulty = index;
        return explainRuntimeError(run);
      }
    }
    if (!enabled().empty() || isComplete() || !doubt().empty())
      return std::nullopt;
    return explainStandstill(run);
  }

  llvm::StringRef doubt() const override { return outlook.doubt(); }

private:
  struct Known {
    Stack stack;
    /// Empty until they are needed.
    std::vector<Position> positions;
  };

  ProcessId processOf(const Stack &stack) const {
    return frames.system.bodies[stack.front().body].process;
  }

  State stateOf(Stack stack) {
    llvm::SmallVector<uint32_t, 32> words;
    encode(stack, words);
    auto [state, isNew] = ids.intern(words);
    if (isNew) {
      frameCount += stack.size();
      known.push_back({std::move(stack)});
    }
    return state;
  }

  const std::vector<Position> &positionsOf(State state) {
    Known &entry = known[state];
    if (entry.positions.empty()) {
      entry.positions = outlook.positionsOf(processOf(entry.stack), entry.stack);
      frameCount += 2 * entry.positions.size() * entry.stack.size();
    }
    return entry.positions;
  }

  /// One that the run may have led to, with only the first message of each channel.
  plain::Configuration someConfiguration() const {
    plain::Configuration configuration = run.interpreter.initial();
    for (plain::Thread &thread : configuration.threads)
      thread.stack = known[sets[current[thread.process.index]].front()].stack;
    for (auto [channel, messages] : llvm::enumerate(channels))
      if (!messages.empty())
        configuration.channels[ChannelId(channel)].push_back({messages.front()});
    return configuration;
  }

  std::optional<Position> findFailure(ProcessId process) {
    for (State state : sets[current[process.index]]) {
      for (const Position &position : positionsOf(state)) {
        if (position.kind == Position::Kind::Failed)
          return position;
        for (const Stack &commitment : position.commitments)
          if (Position entered = outlook.positionsOf(process, commitment).front();
              entered.kind == Position::Kind::Failed)
            return entered;
      }
    }
    return std::nullopt;
  }

  std::deque<LabelId> &messagesIn(ChannelId channel) {
    if (channel.index >= channels.size())
      channels.resize(channel.index + 1);
    return channels[channel.index];
  }

  /// The frame after the offer, if it can be this event. The channels are not looked at.
  std::optional<Frame> after(const Frame &frame, const Event &event) const {
    const Label &label = vocabulary.labels[event.label];
    const Instruction &instruction = frames.at(frame);
    if (instruction.signal != label.signal ||
        (instruction.kind == Instruction::Kind::Receive) != event.isReceive())
      return std::nullopt;
    Operands operands = frames.operands(frame, event.process);
    if ((event.peer && !llvm::is_contained(operands.peers, event.peer)) ||
        !operands.accepts(label.values, 0))
      return std::nullopt;
    return event.isReceive() ? frames.receive(frame, event.peer, label.values, 0)
                             : frames.perform(frame);
  }

  /// Those that can happen now.
  llvm::SmallVector<EventId> eventsAt(const Stack &offer) {
    ProcessId process = processOf(offer);
    const Instruction &instruction = frames.at(offer.back());
    Operands operands = frames.operands(offer.back(), process);
    if (instruction.kind != Instruction::Kind::Receive) {
      LabelId label = vocabulary.label(instruction.signal, operands.values);
      return {operands.peers.empty() ? vocabulary.action(process, label)
                                     : vocabulary.send(process, label, operands.peers.front())};
    }
    llvm::SmallVector<EventId> events;
    for (ProcessId sender : operands.peers) {
      const auto &messages = messagesIn(vocabulary.channel(sender, process, instruction.signal));
      if (messages.empty())
        continue;
      EventId event = vocabulary.receive(process, messages.front(), sender);
      if (after(offer.back(), vocabulary.events[event]))
        events.push_back(event);
    }
    return events;
  }

  bool takeOne(Letter letter) {
    if (!Steps::isEvent(letter))
      return false;
    const Event &event = vocabulary.events[EventId(letter)];
    std::deque<LabelId> *messages = event.isAction() ? nullptr : &messagesIn(event.channel);
    StateSets::SetId next = sets.step(current[event.process.index], letter);
    if (next == StateSets::empty ||
        (event.isReceive() && (messages->empty() || messages->front() != event.label)))
      return false;
    if (event.isSend())
      messages->push_back(event.label);
    else if (event.isReceive())
      messages->pop_front();
    current[event.process.index] = next;
    sets.trim(current);
    return true;
  }

  void step(llvm::ArrayRef<State> states, Letter letter, std::vector<State> &out) override {
    for (State state : states)
      for (const Position &position : positionsOf(state))
        for (const Stack &offer : position.offers)
          if (std::optional<Frame> frame =
                  after(offer.back(), vocabulary.events[EventId(letter)])) {
            Stack stack = offer;
            stack.back() = std::move(*frame);
            out.push_back(stateOf(std::move(stack)));
          }
  }

  size_t footprint() const override {
    return frameCount * sizeof(Frame) + known.size() * sizeof(Position);
  }

  void keepOnly(llvm::MutableArrayRef<State> states) override {
    std::deque<Known> old = std::exchange(known, {});
    ids = {};
    frameCount = 0;
    for (State &state : states)
      state = stateOf(old[state].stack);
  }

  Vocabulary &vocabulary;
  /// Only to put trouble into words.
  plain::SystemRun run;
  const Frames &frames;
  Outlook outlook;
  Interner ids;
  std::deque<Known> known;
  size_t frameCount = 0;
  StateSets sets;
  /// By process; empty for one that has no code here.
  std::vector<StateSets::SetId> current;
  std::deque<std::deque<LabelId>> channels;
};

} // namespace

std::unique_ptr<Simulation> simulateSeparately(ObjectId system, const Query &query) {
  return std::make_unique<SeparateSimulation>(system, query);
}

} // namespace parley::simulate
