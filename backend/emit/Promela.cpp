// Promela cannot look through silent statements to the next receive, so each process is written as
// its table of states, with its local variables folded in.

#include "backend/emit/Promela.h"

#include "ir/print/Print.h"
#include "ir/support/Text.h"
#include "passes/system/Traits.h"
#include "passes/system/Valuations.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

namespace parley {
namespace {

using Kind = LocalMove::Kind;
using Status = LocalState::Status;

/// States and moves, in all processes together.
constexpr size_t tableLimit = 500'000;
/// Open calls of a process, and times that it holds one lock.
constexpr uint32_t depthLimit = 250;
/// Spin's own limit on processes, and on channels.
constexpr size_t spinLimit = 255;

/// Keeps ASCII letters and digits, so the result is safe in a name, a comment or a string.
std::string plainWords(llvm::StringRef text, llvm::StringRef separator) {
  constexpr size_t longest = 120;
  llvm::SmallVector<llvm::StringRef> words;
  for (text = text.take_front(longest); !text.empty();) {
    text = text.drop_until(llvm::isAlnum);
    if (llvm::StringRef word = text.take_while(llvm::isAlnum); !word.empty())
      words.push_back(word);
    text = text.drop_while(llvm::isAlnum);
  }
  return llvm::join(words, separator);
}

class PromelaWriter {
public:
  PromelaWriter(const Tabulator &tabulator, const Valuations &valuations)
      : tabulator(tabulator), tables(tabulator.tables()), vocabulary(tabulator.frames.vocabulary),
        valuations(valuations) {}

  void write(llvm::StringRef name, llvm::raw_ostream &out) {
    for (const ChannelTable &channel : tables.channels)
      nameChannel(channel);
    for (table = 0; table < tables.threads.size(); ++table)
      writeProcess();

    out << "/* " << plainWords(name, " ") << ", written by Parley. */\n\n"
        << "/* As with 'within', a send that a full channel holds up is no deadlock. */\n"
        << "#ifndef CAPACITY\n#define CAPACITY 2\n#endif\n\n";
    for (auto [number, message] : llvm::enumerate(messages))
      out << "#define " << message.second << " " << number << "\n";
    for (const std::string &channel : channels)
      out << "chan " << channel << " = [CAPACITY] of { " << (messages.size() > 256 ? "int" : "byte")
          << " };\n";
    for (const auto &[lock, prefix] : locks) {
      out << "bool " << prefix << "_held;\n";
      if (isReadWrite(lock))
        out << "int " << prefix << "_readers, " << prefix << "_queued;\n";
    }
    if (tabulator.frames.system.sharedSize > 0)
      writeValuations(out);
    out << processes << (tables.threads.empty() ? "init { skip }\n" : "");
  }

private:
  /// One alternative of an `if`. It can be taken if all its guards are true.
  struct Option {
    std::vector<std::string> guards;
    std::vector<std::string> effects;
  };

  /// The prefix keeps it apart from the words of Promela and of C.
  std::string fresh(llvm::StringRef prefix, llvm::StringRef text) {
    return names.fresh((prefix + "_" + plainWords(text, "_")).str());
  }

  void nameChannel(const ChannelTable &channel) {
    const Channel &ends = vocabulary.channels[channel.id];
    std::string signal = ends.message ? vocabulary.signals[ends.message].name : "";
    channels.push_back(fresh("ch", vocabulary.spell(ends.sender) + " to " +
                                       vocabulary.spell(ends.receiver) + " " + signal));
    for (const Message &message : channel.messages)
      if (auto [entry, isNew] = messages.try_emplace({message.label, message.tag}); isNew)
        entry->second =
            fresh("msg", vocabulary.spell(message.label) +
                             (message.tag ? " with " + std::to_string(message.tag) : ""));
  }

  const std::string &messageOf(const LocalMove &move) const {
    const Message &message = tables.channels[move.subject].messages[move.operand];
    return messages.at({message.label, message.tag});
  }

  bool isReadWrite(LockId lock) const { return kindOf(lock) == Family::LockKind::ReadWrite; }
  Family::LockKind kindOf(LockId lock) const {
    return vocabulary.families[vocabulary.locks[lock]].lockKind;
  }

  void writeValuations(llvm::raw_ostream &out) const {
    out << "\n/* The values of all shared variables, as one number:\n";
    for (uint32_t valuation = 0; valuation < valuations.size(); ++valuation) {
      out << "   " << valuation << ":";
      Values values = valuations[valuation];
      for (const Variable &variable : tabulator.frames.system.variables) {
        if (!variable.isShared())
          continue;
        out << " " << plainWords(variable.name, "_") << "=";
        llvm::interleave(llvm::ArrayRef(values).slice(variable.slot, variable.length), out, ",");
      }
      out << "\n";
    }
    out << "*/\nint shared_values;\n";
  }

  void writeProcess() {
    const ThreadTable &thread = tables.threads[table];
    processes += "\nactive proctype " + fresh("proc", vocabulary.spell(thread.process)) +
                 "() {\n  goto " + labelOf(thread.initial) + ";\n";
    for (current = 0; current < thread.states.size(); ++current) {
      options.clear();
      addOptions(thread.states[current]);
      processes += labelOf(current) + ":\n";
      processes += options.empty() ? "  false;\n" : "  if\n" + options + "  fi;\n";
    }
    processes += "}\n";
  }

  /// Spin lets a process stop at a label that begins with `end`.
  std::string labelOf(LocalId id) const {
    return (tables.threads[table].states[id].isAtEnd() ? "end" : "s") + std::to_string(id);
  }

  void add(const Option &option, LocalId target) {
    std::vector<std::string> parts = option.effects;
    if (!option.guards.empty())
      parts.insert(parts.begin(), llvm::join(option.guards, " && "));
    std::string text = parts.empty() ? "true" : llvm::join(parts, "; ");
    options += "  :: " + (parts.size() > 1 ? "atomic { " + text + " }" : text) + " -> goto " +
               labelOf(target) + "\n";
  }

  void addOptions(const LocalState &state) {
    if (state.status == Status::Failed)
      add({.effects = {"assert(false)"}}, current);
    // A silent loop keeps its process from being blocked.
    if (tabulator.source(table, current).position.kind == Position::Kind::Spinning)
      add({.guards = {"timeout"}}, current);
    state.forEachMove([&](const LocalMove &move) {
      if (move.kind != Kind::Shared)
        return addMove(move, {});
      for (auto [valuation, step] : llvm::enumerate(valuations.stepsOf(move))) {
        Option option = {.guards = {"shared_values == " + std::to_string(valuation)}};
        if (step.after != valuation)
          option.effects.push_back("shared_values = " + std::to_string(step.after));
        addMove(*step.move, option);
      }
    });
  }

  void addMove(const LocalMove &move, Option option) {
    if (move.target == nowhere)
      return;
    if (move.kind == Kind::Send) {
      const std::string &channel = channels[move.subject];
      add({.guards = {"full(" + channel + ")"}}, current);
      if (!option.guards.empty())
        option.guards.push_back("nfull(" + channel + ")");
      option.effects.push_back(channel + "!" + messageOf(move));
    } else if (move.kind == Kind::Receive) {
      option.effects.push_back(channels[move.subject] + "?" + messageOf(move));
    } else if (llvm::is_contained({Kind::Acquire, Kind::Queue, Kind::Release, Kind::Try},
                                  move.kind)) {
      addLockMove(move, option);
    }
    // Spin refuses a loop that does nothing at all.
    if (move.isStep() && option.effects.empty() && (move.event || option.guards.empty()))
      option.effects.push_back("printf(\"" + describe(move) + "\\n\")");
    add(option, move.target);
  }

  std::string describe(const LocalMove &move) const {
    std::string text = vocabulary.spell(tables.threads[table].process);
    if (move.event)
      text = vocabulary.spell(move.event);
    else if (move.kind == Kind::Touch)
      text += (move.readSide ? " reads " : " writes ") + vocabulary.spell(ResourceId(move.subject));
    else
      text += " takes a step";
    return plainWords(text, " ");
  }

  void addLockMove(const LocalMove &move, Option &option) {
    LockId lock(move.subject);
    auto [entry, isNew] = locks.try_emplace(lock);
    if (isNew)
      entry->second = fresh("lock", vocabulary.spell(lock));
    const std::string &name = entry->second;
    const LocalState &state = tables.threads[table].states[current];
    const auto *own =
        llvm::find_if(state.holds, [&](const Hold &hold) { return hold.lock == lock; });
    bool releases = move.kind == Kind::Release;
    if (kindOf(lock) == Family::LockKind::Reentrant && own != state.holds.end() &&
        (!releases || own->count > 1))
      return;
    if (releases) {
      option.effects.push_back(name + (move.readSide ? "_readers--" : "_held = false"));
      return;
    }

    std::string isFree = "!" + name + "_held";
    if (isReadWrite(lock))
      isFree += " && " + name + (move.readSide ? "_queued" : "_readers") + " == 0";
    if (move.kind == Kind::Queue) {
      option = {{"!(" + isFree + ")"}, {name + "_queued++"}};
      return;
    }
    if (move.kind == Kind::Try)
      add({.guards = {"!(" + isFree + ")"}}, move.operand);
    option = {{isFree}, {name + (move.readSide ? "_readers++" : "_held = true")}};
    if (state.queuedFor)
      option.effects.push_back(name + "_queued--");
  }

  const Tabulator &tabulator;
  const Tables &tables;
  const Vocabulary &vocabulary;
  const Valuations &valuations;
  NameSet names = {};
  std::vector<std::string> channels;
  std::map<std::pair<LabelId, int32_t>, std::string> messages;
  std::map<LockId, std::string> locks;
  std::string processes;

  /// The state that is being written, and its alternatives so far.
  uint32_t table = 0;
  LocalId current = 0;
  std::string options;
};

} // namespace

void emitPromela(ObjectId id, const Query &query, llvm::raw_ostream &out) {
  Query about = query.with({id});
  const System &system = about.object(0).as<System>();
  if (traitsOf(system, query.vocabulary()).spawns)
    throw Undecided(about.quoted(0) + " spawns threads, so it cannot be written in Promela");
  Tabulator tabulator(system, query.vocabulary(), {.depth = depthLimit}, query.budget);
  Valuations valuations(tabulator);
  bool isComplete = valuations.complete(tableLimit, query.budget);
  if (tabulator.tables().wentTooDeep())
    throw Undecided(about.quoted(0) + " nests calls or locks too deeply to write in Promela");
  if (!isComplete)
    throw Undecided(about.quoted(0) + " has too many local states to write in Promela");
  if (std::max(system.processes.size(), tabulator.tables().channels.size()) > spinLimit)
    throw Undecided(about.quoted(0) + " has more than the " + std::to_string(spinLimit) +
                    " processes or channels that Spin allows");
  PromelaWriter(tabulator, valuations).write(about.object(0).name, out);
}

} // namespace parley
