#include "test/support/RandomProperties.h"

namespace parley::test {
namespace {

using Values = RandomFormula::Values;
using Ends = RandomPattern::Ends;

struct RandomClass {
  std::string text;
  std::function<bool(EventId)> has;
};

class PropertyWriter {
public:
  PropertyWriter(Random &random, const Events &events, const Vocabulary &vocabulary,
                 unsigned mostSets = 0)
      : random(random), events(events), vocabulary(vocabulary), mostSets(mostSets) {}

  RandomFormula formula(unsigned depth) {
    if (depth == 0)
      return atom();
    unsigned form = random.below(100);
    if (form < 12 && setCount < mostSets && depth >= 2)
      return random.percent(50) ? overSets(depth) : overLocalSet();
    if (eventCount == 0 || (form < 55 && eventCount < 4))
      return overEvents(depth);
    if (form >= 92)
      return negation(formula(depth - 1));
    RandomFormula left = formula(random.below(depth));
    return connect(left, random.below(4), formula(depth - 1));
  }

  RandomPattern pattern(unsigned depth, bool longLoops) {
    unsigned form = random.below(100);
    if (depth == 0)
      return form < 60 ? letter(eventClass()) : repeat(letter(eventClass()), form < 90);
    RandomPattern left = pattern(depth - 1, longLoops);
    if (form < 25 && longLoops)
      return repeat(left, form < 15);
    if (form >= 90)
      return either(left, {"()", [](const Events &, const Ends &starts) { return starts; }});
    RandomPattern right = pattern(random.below(depth), longLoops);
    return form < 78 ? sequence(left, right) : either(left, right);
  }

  /// Most patterns of whole schedules match nothing unless they have such ends.
  RandomPattern padded(RandomPattern middle) {
    RandomPattern anything = repeat(letter({".", [](EventId) { return true; }}), true);
    if (random.percent(70))
      middle = sequence(anything, middle);
    return random.percent(70) ? sequence(middle, anything) : middle;
  }

private:
  RandomClass classItem() {
    EventId sample = random.pick(events);
    Event like = vocabulary.events[sample];
    const Vocabulary *known = &vocabulary;
    switch (random.below(3)) {
    case 0:
      return {vocabulary.spell(sample), [=](EventId event) { return event == sample; }};
    case 1:
      return {"on " + vocabulary.spell(like.process),
              [=](EventId event) { return known->events[event].process == like.process; }};
    default:
      return {like.isSend() ? "_ sends _" : (like.isReceive() ? "_ receives _" : "_ does _"),
              [=](EventId event) { return known->events[event].kind == like.kind; }};
    }
  }

  RandomClass eventClass() {
    RandomClass first = classItem();
    RandomClass second = random.percent(25) ? classItem() : first;
    bool negated = random.percent(25);
    return {(negated ? "[not " : "[") + first.text + ", " + second.text + "]",
            [=](EventId event) { return (first.has(event) || second.has(event)) != negated; }};
  }

  // Formulas. Variables are named by their depth.

  static std::string eventName(unsigned index) { return "x" + std::to_string(index); }
  static std::string setName(unsigned index) { return "X" + std::to_string(index); }

  RandomFormula inClass(unsigned x) {
    RandomClass letters = eventClass();
    return {eventName(x) + " in " + letters.text, [=](const Scene &scene, Values &values) {
              return letters.has(scene.events[values.events[x]]);
            }};
  }

  static RandomFormula inSet(unsigned x, unsigned set) {
    return {eventName(x) + " in " + setName(set), [=](const Scene &, Values &values) {
              return (values.sets[set] >> values.events[x] & 1) != 0;
            }};
  }

  enum Relation : uint8_t { Next, Message, Before, AtMost, Equal };
  static RandomFormula relate(unsigned x, unsigned relation, unsigned y) {
    static constexpr const char *signs[] = {", ", " -> ", " < ", " <= ", " == "};
    std::string text = eventName(x) + signs[relation] + eventName(y);
    return {relation == Next ? "next(" + text + ")" : text,
            [=](const Scene &scene, Values &values) {
              uint64_t step = values.events[x];
              uint64_t self = uint64_t(1) << step;
              uint64_t related[] = {scene.next[step], scene.message[step], scene.before[step],
                                    scene.before[step] | self, self};
              return (related[relation] >> values.events[y] & 1) != 0;
            }};
  }

  RandomFormula atom() {
    if (eventCount == 0)
      return overEvents(1);
    unsigned x = random.percent(70) ? eventCount - 1 : random.below(eventCount);
    if (setCount > 0 && random.percent(45))
      return inSet(x, random.below(setCount));
    unsigned y = random.below(eventCount);
    if (x == y ? random.percent(95) : random.percent(10))
      return inClass(x);
    if (random.percent(50))
      std::swap(x, y);
    return relate(x, random.percent(30) ? unsigned(Before) : random.below(5), y);
  }

  static RandomFormula negation(const RandomFormula &inner) {
    return {"not (" + inner.text + ")",
            [=](const Scene &scene, Values &values) { return !inner.meaning(scene, values); }};
  }

  enum Connective : uint8_t { And, Or, Implies, Iff };
  static RandomFormula connect(const RandomFormula &left, unsigned connective,
                               const RandomFormula &right) {
    static constexpr const char *words[] = {") and (", ") or (", ") implies (", ") iff ("};
    return {"(" + left.text + words[connective] + right.text + ")",
            [=](const Scene &scene, Values &values) {
              bool first = left.meaning(scene, values);
              if (connective != Iff && first == (connective == Or))
                return connective != And;
              return right.meaning(scene, values) == (connective != Iff || first);
            }};
  }

  static RandomFormula quantify(bool isAll, bool isSet, const std::string &head,
                                const RandomFormula &body) {
    return {(isAll ? "forall " : "exists ") + head, [=](const Scene &scene, Values &values) {
              std::vector<uint64_t> &stack = isSet ? values.sets : values.events;
              uint64_t count = isSet ? uint64_t(1) << scene.events.size() : scene.events.size();
              bool result = isAll;
              for (uint64_t value = 0; value < count && result == isAll; ++value) {
                stack.push_back(value);
                result = body.meaning(scene, values);
                stack.pop_back();
              }
              return result;
            }};
  }

  RandomFormula overEvents(unsigned depth) {
    unsigned x = eventCount++;
    bool isAll = random.percent(50);
    RandomFormula body = formula(depth - 1);
    --eventCount;
    if (random.percent(55))
      return quantify(isAll, false, eventName(x) + ": " + body.text, body);
    RandomFormula domain =
        setCount > 0 && random.percent(40) ? inSet(x, random.below(setCount)) : inClass(x);
    return quantify(isAll, false, domain.text + ": " + body.text,
                    connect(domain, isAll ? Implies : And, body));
  }

  RandomFormula overSets(unsigned depth) {
    unsigned set = setCount++;
    RandomFormula body = formula(depth - random.below(2));
    --setCount;
    return quantify(random.percent(50), true, "set " + setName(set) + ": " + body.text, body);
  }

  /// Demands on a set that mostly stay on one process, as those of an automaton's run do.
  RandomFormula overLocalSet() {
    unsigned set = setCount++;
    RandomFormula body = localDemand(set);
    for (unsigned more = random.between(1, 2); more > 0; --more)
      body = connect(body, And, localDemand(set));
    --setCount;
    return quantify(false, true, "set " + setName(set) + ": " + body.text, body);
  }

  RandomFormula localDemand(unsigned set) {
    unsigned x = eventCount;
    unsigned y = x + 1;
    unsigned relation = random.percent(85) ? Next : Message;
    RandomFormula link = random.percent(50) ? relate(x, relation, y) : relate(y, relation, x);
    RandomFormula there = random.percent(70) ? inSet(y, set) : inClass(y);
    there = connect(link, And, random.percent(50) ? negation(there) : there);
    there = quantify(false, false, eventName(y) + ": " + there.text, there);
    RandomFormula here = random.percent(75) ? inSet(x, set) : inClass(x);
    here = random.percent(50) ? negation(here) : here;
    RandomFormula demand = connect(here, random.between(Or, Iff), there);
    return quantify(true, false, eventName(x) + ": " + demand.text, demand);
  }

  // Patterns.

  static RandomPattern letter(const RandomClass &letters) {
    return {letters.text, [=](const Events &word, const Ends &starts) {
              Ends ends;
              for (size_t start : starts)
                if (start < word.size() && letters.has(word[start]))
                  ends.insert(start + 1);
              return ends;
            }};
  }

  static RandomPattern sequence(const RandomPattern &left, const RandomPattern &right) {
    return {"(" + left.text + " " + right.text + ")", [=](const Events &word, const Ends &starts) {
              return right.meaning(word, left.meaning(word, starts));
            }};
  }

  static RandomPattern either(const RandomPattern &left, const RandomPattern &right) {
    return {"(" + left.text + " | " + right.text + ")",
            [=](const Events &word, const Ends &starts) {
              Ends ends = left.meaning(word, starts);
              ends.merge(right.meaning(word, starts));
              return ends;
            }};
  }

  static RandomPattern repeat(const RandomPattern &inner, bool isStar) {
    return {"(" + inner.text + (isStar ? "*)" : "+)"), [=](const Events &word, const Ends &starts) {
              Ends ends = isStar ? starts : inner.meaning(word, starts);
              for (size_t known = 0; known != ends.size();) {
                known = ends.size();
                ends.merge(inner.meaning(word, ends));
              }
              return ends;
            }};
  }

  Random &random;
  const Events &events;
  const Vocabulary &vocabulary;
  unsigned mostSets;
  unsigned eventCount = 0;
  unsigned setCount = 0;
};

} // namespace

RandomFormula randomFormula(Random &random, const Events &events, const Vocabulary &vocabulary) {
  // Two sets inside one another take the plain meaning long, so they go only in small formulas.
  unsigned depth = random.between(2, 6);
  return PropertyWriter(random, events, vocabulary, depth <= 3 ? 2 : 1).formula(depth);
}

RandomPattern randomPattern(Random &random, const Events &events, const Vocabulary &vocabulary,
                            bool longLoops) {
  PropertyWriter generator(random, events, vocabulary);
  return generator.padded(generator.pattern(random.between(1, 3), longLoops));
}

} // namespace parley::test
