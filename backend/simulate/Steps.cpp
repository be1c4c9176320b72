#include "backend/simulate/Steps.h"

#include "ir/diagnostics/Spell.h"
#include "ir/support/Spaces.h"
#include "ir/support/Text.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::simulate {
namespace {

using Words = llvm::ArrayRef<llvm::StringRef>;

constexpr llvm::StringLiteral marks = "()[],:;=";

size_t lengthOfWord(llvm::StringRef text) {
  if (marks.contains(text.front()))
    return 1;
  if (text.starts_with("->"))
    return 2;
  auto endsWord = [](llvm::StringRef rest) {
    return startsWithSpace(rest) || marks.contains(rest.front()) || rest.front() == '`' ||
           rest.starts_with("->") || rest.starts_with("//") || rest.starts_with("/*");
  };
  size_t length = 1;
  while (length < text.size() && !endsWord(text.drop_front(length)))
    ++length;
  return length;
}

/// `Worker[1]` or `Data(0, true)`.
struct Mention {
  llvm::StringRef name;
  llvm::SmallVector<llvm::StringRef, 2> arguments;
};

struct WrittenEvent {
  Event::Kind kind = Event::Kind::Action;
  Mention process;
  Mention label;
  Mention peer;
};

bool consume(Words &words, llvm::StringRef word) {
  if (words.empty() || words.front() != word)
    return false;
  words = words.drop_front();
  return true;
}

bool readMention(Words &words, llvm::StringRef open, llvm::StringRef close, Mention &mention) {
  if (words.empty())
    return false;
  mention.name = words.consume_front();
  if (!consume(words, open) || consume(words, close))
    return true;
  do {
    if (words.empty())
      return false;
    mention.arguments.push_back(words.consume_front());
  } while (consume(words, ","));
  return consume(words, close);
}

std::optional<WrittenEvent> readEvent(Words words) {
  WrittenEvent event;
  if (!readMention(words, "[", "]", event.process))
    return std::nullopt;
  if (consume(words, "sends"))
    event.kind = Event::Kind::Send;
  else if (consume(words, "receives"))
    event.kind = Event::Kind::Receive;
  else if (!consume(words, "does"))
    return std::nullopt;
  if (!readMention(words, "(", ")", event.label))
    return std::nullopt;
  if (event.kind != Event::Kind::Action &&
      !(consume(words, event.kind == Event::Kind::Send ? "to" : "from") &&
        readMention(words, "[", "]", event.peer)))
    return std::nullopt;
  return words.empty() ? std::optional(event) : std::nullopt;
}

/// Each function gives no id once something is wrong.
class EventResolver {
public:
  explicit EventResolver(Vocabulary &vocabulary) : vocabulary(vocabulary) {}

  /// The first thing that was wrong.
  std::string flaw;

  EventId resolve(const WrittenEvent &event) {
    bool isAction = event.kind == Event::Kind::Action;
    ProcessId process = resolveProcess(event.process);
    LabelId label =
        resolveLabel(isAction ? Signal::Kind::Action : Signal::Kind::Message, event.label);
    ProcessId peer = isAction ? ProcessId() : resolveProcess(event.peer);
    if (!flaw.empty())
      return {};
    if (isAction)
      return vocabulary.action(process, label);
    return event.kind == Event::Kind::Send ? vocabulary.send(process, label, peer)
                                           : vocabulary.receive(process, label, peer);
  }

private:
  template <typename Id>
  Id reject(const std::string &reason) {
    if (flaw.empty())
      flaw = reason;
    return {};
  }

  ProcessId resolveProcess(const Mention &mention) {
    FamilyId id = vocabulary.findFamily(mention.name);
    if (!id || vocabulary.families[id].sort != Family::Sort::Process) {
      std::vector<llvm::StringRef> names;
      for (const Family &family : vocabulary.families)
        if (family.sort == Family::Sort::Process)
          names.emplace_back(family.name);
      return reject<ProcessId>("there is no process " + quote(mention.name) +
                               didYouMean(mention.name, names));
    }
    const Family &family = vocabulary.families[id];
    if (!family.indexed)
      return mention.arguments.empty() ? ProcessId(family.first)
                                       : reject<ProcessId>(quote(family.name) + " takes no index");
    uint32_t index = 0;
    if (mention.arguments.size() != 1 || !llvm::to_integer(mention.arguments[0], index, 10) ||
        index >= family.size)
      return reject<ProcessId>(quote(family.name) + " takes an index below " +
                               std::to_string(family.size));
    return ProcessId(family.first + index);
  }

  std::optional<int32_t> valueOf(llvm::StringRef word, Type type) const {
    int32_t value = 0;
    if (type.kind == Type::Kind::Bool) {
      value = word == "true";
      return value || word == "false" ? std::optional(value) : std::nullopt;
    }
    if (type.kind == Type::Kind::Enum) {
      const std::vector<std::string> &members = vocabulary.enums[type.enumeration].members;
      value = int32_t(llvm::find(members, word) - members.begin());
    } else if (!llvm::to_integer(word, value, 10)) {
      return std::nullopt;
    }
    return type.contains(value) ? std::optional(value) : std::nullopt;
  }

  LabelId resolveLabel(Signal::Kind kind, const Mention &mention) {
    SignalId id = vocabulary.findSignal(kind, mention.name);
    if (!id) {
      std::vector<llvm::StringRef> names;
      for (const Signal &signal : vocabulary.signals)
        if (signal.kind == kind)
          names.emplace_back(signal.name);
      std::string noun = kind == Signal::Kind::Action ? "action " : "message ";
      return reject<LabelId>("there is no " + noun + quote(mention.name) +
                             didYouMean(mention.name, names));
    }
    const Signal &signal = vocabulary.signals[id];
    if (mention.arguments.size() != signal.fields.size())
      return reject<LabelId>(quote(signal.name) + " has " + countOf(signal.fields.size(), "field"));
    llvm::SmallVector<int32_t> values;
    for (auto [field, word] : llvm::zip_equal(signal.fields, mention.arguments)) {
      std::optional<int32_t> value = valueOf(word, field.type);
      if (!value)
        return reject<LabelId>(quote(word) + " is not a value of " + vocabulary.spell(field.type));
      values.push_back(*value);
    }
    return vocabulary.label(id, values);
  }

  Vocabulary &vocabulary;
};

} // namespace

llvm::SmallVector<llvm::StringRef> wordsOf(llvm::StringRef line) {
  llvm::SmallVector<llvm::StringRef> words;
  bool endsInSemicolon = false;
  for (line = trimLeadingSpaces(line); !line.empty(); line = trimLeadingSpaces(line)) {
    // Where lines end in a lone carriage return, a comment must not hide the whole log.
    if (line.starts_with("//") || line.starts_with("#")) {
      line = line.substr(line.find('\r'));
      continue;
    }
    if (line.starts_with("/*") && line.contains("*/")) {
      line = line.split("*/").second;
      continue;
    }
    endsInSemicolon = line.front() == ';';
    size_t closing = line.front() == '`' ? line.find('`', 1) : llvm::StringRef::npos;
    bool isQuoted = closing != llvm::StringRef::npos;
    size_t length = isQuoted ? closing + 1 : lengthOfWord(line);
    words.push_back(isQuoted ? line.slice(1, closing) : line.take_front(length));
    line = line.drop_front(length);
  }
  if (endsInSemicolon)
    words.pop_back();
  return words;
}

Letter Steps::intern(llvm::ArrayRef<llvm::StringRef> words, Other other) {
  auto [entry, isNew] =
      letterByWords.try_emplace(llvm::join(words, "\n"), firstOther + others.size());
  if (isNew)
    others.push_back(std::move(other));
  return entry->second;
}

Letter Steps::letterOf(const Step &step) {
  if (step.event)
    return step.event.index;
  std::string text = parley::spell(step, vocabulary);
  Letter letter = intern(wordsOf(text), {});
  // The model's own account of the step is better than a log's.
  others[letter - firstOther].step = step;
  return letter;
}

std::optional<Letter> Steps::read(llvm::StringRef line) {
  llvm::SmallVector<llvm::StringRef> words = wordsOf(line);
  if (words.empty())
    return std::nullopt;
  EventResolver resolver(vocabulary);
  if (std::optional<WrittenEvent> written = readEvent(words))
    if (EventId event = resolver.resolve(*written))
      return event.index;
  return intern(words, {{.text = line.trim().str()}, resolver.flaw});
}

Step Steps::operator[](Letter letter) const {
  return isEvent(letter) ? Step{EventId(letter)} : others[letter - firstOther].step;
}

std::string Steps::spell(Letter letter) const { return parley::spell((*this)[letter], vocabulary); }

llvm::StringRef Steps::flawOf(Letter letter) const {
  return isEvent(letter) ? llvm::StringRef() : others[letter - firstOther].flaw;
}

} // namespace parley::simulate
