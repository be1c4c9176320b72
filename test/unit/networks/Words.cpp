#include "Words.h"

#include "backend/networks/evidence/Replay.h"

#include "llvm/ADT/StringExtras.h"

namespace parley::test {

Sample PatternGenerator::sequence(const Sample &left, const Sample &right) const {
  Sample joined = {left.text + " " + right.text};
  for (const std::string &head : left.words)
    for (const std::string &tail : right.words)
      if (head.size() + tail.size() <= longest)
        joined.words.insert(head + tail);
  return joined;
}

Sample PatternGenerator::star(const Sample &body) const {
  Sample repeated = {"(" + body.text + ")*", {""}};
  for (size_t count = 0; count != repeated.words.size();) {
    count = repeated.words.size();
    repeated.words.merge(sequence(repeated, body).words);
  }
  return repeated;
}

Sample PatternGenerator::any(unsigned depth) {
  if (depth == 0)
    return random.pick(classes);
  Sample left = any(depth - 1);
  switch (random.below(8)) {
  case 0:
  case 1:
    return star(left);
  case 2:
    return {"(" + left.text + ")+", sequence(left, star(left)).words};
  case 3:
    left.words.insert("");
    return {"(" + left.text + ")?", left.words};
  case 4: {
    Sample right = any(depth - 1);
    left.words.merge(right.words);
    return {"(" + left.text + " | " + right.text + ")", left.words};
  }
  default:
    return sequence(left, any(random.below(depth)));
  }
}

Sample PatternGenerator::product(unsigned length) {
  Sample result = {"()", {""}};
  for (unsigned count = 0; count < length; ++count)
    result = sequence(result, random.percent(50) ? star(any(0)) : any(0));
  return result;
}

std::string declareSymbols(size_t count) {
  std::string text;
  for (size_t index = 0; index < count; ++index)
    text += "symbol " + std::string(1, 'a' + index) + ";\n";
  return text;
}

std::vector<Sample> symbolClasses(size_t count) {
  std::vector<Sample> classes;
  for (unsigned set = 1; set < 1U << count; ++set) {
    Words inside;
    Words outside;
    for (size_t index = 0; index < count; ++index)
      (set >> index & 1 ? inside : outside).insert(std::string(1, 'a' + index));
    if (inside.size() == 1)
      classes.insert(classes.end(), count, {*inside.begin(), inside});
    else if (outside.size() > 1)
      classes.push_back({"[" + llvm::join(inside, ", ") + "]", inside});
    else
      classes.push_back({outside.empty() ? "." : "[not " + *outside.begin() + "]", inside});
  }
  return classes;
}

Words withRotations(const Words &words) {
  Words result = words;
  for (const std::string &word : words)
    for (size_t cut = 1; cut < word.size(); ++cut)
      result.insert(word.substr(cut) + word.substr(0, cut));
  return result;
}

Words wordsOf(const Pattern &pattern, llvm::StringRef letters, size_t longest,
              llvm::function_ref<bool(const LetterClass &, char)> fits) {
  networks::WordMatcher matcher(pattern);
  Words words;
  std::vector<std::string> pending = {""};
  while (!pending.empty()) {
    std::string word = std::move(pending.back());
    pending.pop_back();
    if (matcher.matches(word.size(), [&](const LetterClass &letterClass, size_t place) {
          return fits(letterClass, word[place]);
        }))
      words.insert(word);
    if (word.size() < longest)
      for (char letter : letters)
        pending.push_back(word + letter);
  }
  return words;
}

Words wordsOf(const Pattern &pattern, size_t symbolCount, size_t longest) {
  llvm::StringRef letters("abcdefgh", symbolCount);
  return wordsOf(pattern, letters, longest, [](const LetterClass &letterClass, char letter) {
    return letterClass.matches(SymbolId(letter - 'a'));
  });
}

Words wordsOf(Model &model, llvm::StringRef expression, size_t longest) {
  return wordsOf(model.module()[model.object(expression)].as<Pattern>(),
                 model.module().vocabulary.symbols.size(), longest);
}

} // namespace parley::test
