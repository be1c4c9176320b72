#include "backend/networks/products/Cover.h"

#include "backend/networks/products/Walker.h"
#include "ir/support/Interner.h"

#include "llvm/ADT/DenseSet.h"

#include <algorithm>

namespace parley::networks {
namespace {

/// Take a shortest word of the product, and put in one letter of the star. Without the star, only
/// a star next to it or the single atom on either side of these can match that letter.
bool hasLetterOfItsOwn(const Product &product, size_t star) {
  LetterSet own = product[star].letters;
  auto dropLettersOf = [&](auto &&neighbours) {
    for (const Atom &atom : neighbours) {
      own.reset(atom.letters);
      if (!atom.starred)
        break;
    }
  };
  dropLettersOf(llvm::reverse(llvm::ArrayRef(product).take_front(star)));
  dropLettersOf(llvm::ArrayRef(product).drop_front(star + 1));
  return own.any();
}

/// A product lies inside the language if all the states that it can lead to accept.
class ProductFinder {
public:
  ProductFinder(const Dfa &language, size_t letterCount, Effort &effort)
      : language(language), letterCount(letterCount), walker(language, effort), effort(effort) {}

  /// The length stays below a multiple of the shortest product's. An alphabetic language bounds
  /// that, so it has only finitely many such products.
  Product around(const Word &word) {
    constexpr int rounds = 4;
    Product product = shortestAround(word);
    for (int round = 0; round < rounds; ++round) {
      Product wider = widen(widen(withGaps(product), /*stars=*/true), /*stars=*/false);
      dropNeedlessStars(wider);
      if (wider == product)
        break;
      product = std::move(wider);
    }
    return product;
  }

private:
  static bool liesWithin(const std::optional<States> &states, const States &allowed) {
    return states && llvm::all_of(*states, [&](State state) {
             return std::ranges::binary_search(allowed, state);
           });
  }

  /// For each place in the product, the states from which the rest surely accepts.
  std::vector<States> safeStates(const Product &product) {
    std::vector<States> safe(product.size() + 1);
    safe.back() = walker.accepting();
    for (size_t place = product.size(); place-- > 0;)
      safe[place] = walker.before(product[place], safe[place + 1]);
    return safe;
  }

  /// Breadth first: each atom is the next letter, or the star of the letters of the next stretch.
  Product shortestAround(const Word &word) {
    struct Node {
      size_t read;
      States states;
      size_t parent;
      Atom last;
    };
    Product letters = productOf(word, letterCount);
    std::vector<States> safe = safeStates(letters);
    std::vector<Node> nodes = {{0, {Nfa::initial}}};
    Interner sets;
    llvm::DenseSet<std::pair<size_t, uint32_t>> seen;
    size_t index = 0;
    auto visit = [&](size_t read, const std::optional<States> &states, const Atom &atom) {
      effort.spend(1);
      if (liesWithin(states, safe[read]) && seen.insert({read, sets.intern(*states).id}).second)
        nodes.push_back({read, *states, index, atom});
    };
    for (; nodes[index].read < word.size(); ++index) {
      size_t read = nodes[index].read;
      Atom star = {LetterSet(letterCount), true};
      std::optional<States> states = nodes[index].states;
      for (size_t end = read; end < word.size() && states; ++end) {
        if (!star.letters[word[end]]) {
          star.letters.set(word[end]);
          states = walker.after(*states, star);
        }
        visit(end + 1, states, star);
      }
      visit(read + 1, walker.after(nodes[index].states, letters[read]), letters[read]);
    }
    Product product;
    for (; index != 0; index = nodes[index].parent)
      product.push_back(nodes[index].last);
    return {product.rbegin(), product.rend()};
  }

  Product withGaps(const Product &product) const {
    Atom gap = {LetterSet(letterCount), true};
    Product result = {gap};
    for (const Atom &atom : product)
      result.insert(result.end(), {atom, gap});
    return result;
  }

  /// Greedily adds letters to the stars, or to the other atoms.
  Product widen(Product product, bool stars) {
    std::vector<States> safe = safeStates(product);
    States states = {Nfa::initial};
    for (auto [place, atom] : llvm::enumerate(product)) {
      if (atom.starred == stars)
        for (Letter letter : lettersToTry(product, place, states.front()))
          tryLetter(atom, letter, states, safe[place + 1]);
      states = *walker.after(states, atom);
    }
    return tidied(std::move(product));
  }

  /// Only those with a move from the state can fit. The letters of the stars on either side come
  /// last, or a gap would merely repeat its neighbour.
  llvm::SmallVector<Letter> lettersToTry(const Product &product, size_t place, State state) const {
    llvm::SmallVector<Letter> letters;
    for (const Move &move : language.states[state].moves)
      if (!product[place].letters[move.letter])
        letters.push_back(move.letter);
    auto repeats = [&](size_t other, Letter letter) {
      return other < product.size() && product[other].starred && product[other].letters[letter];
    };
    std::ranges::stable_partition(letters, [&](Letter letter) {
      return !(place > 0 && repeats(place - 1, letter)) && !repeats(place + 1, letter);
    });
    return letters;
  }

  void tryLetter(Atom &atom, Letter letter, const States &from, const States &allowed) {
    atom.letters.set(letter);
    if (!liesWithin(walker.after(from, atom), allowed))
      atom.letters.reset(letter);
  }

  void dropNeedlessStars(Product &product) {
    for (size_t place = product.size(); place-- > 0;) {
      if (!product[place].starred || hasLetterOfItsOwn(product, place))
        continue;
      Product shorter = product;
      shorter.erase(shorter.begin() + place);
      if (Apc(shorter).includes(product, effort))
        product = std::move(shorter);
    }
  }

  const Dfa &language;
  size_t letterCount;
  Walker walker;
  Effort &effort;
};

/// Short words of the language that together pass through all its states, the shortest first.
std::vector<Word> wordsThroughAllStates(const Dfa &language, Effort &effort) {
  if (isEmptyWhenTrimmed(language))
    return {};
  SearchTree fromStart(toDigraph(language), Nfa::initial);
  // Here each state has the next higher number.
  SearchTree toEnd(toDigraph(reverse(language)), Nfa::initial);
  std::vector<State> order = fromStart.order;
  std::ranges::stable_sort(order, {}, [&](State state) {
    return fromStart.distance[state] + toEnd.distance[state + 1];
  });
  std::vector<Word> words;
  llvm::BitVector passed(language.size());
  for (State state : order) {
    if (passed[state])
      continue;
    std::vector<State> path = fromStart.pathTo(state);
    while (!language.states[path.back()].accepting)
      path.push_back(toEnd.parent[path.back() + 1] - 1);
    effort.spend(path.size());
    Word &word = words.emplace_back();
    for (auto [source, target] : llvm::zip(path, llvm::drop_begin(path))) {
      passed.set(target);
      word.push_back(
          std::ranges::find(language.states[source].moves, target, &Move::target)->letter);
    }
  }
  return words;
}

} // namespace

Product productAround(const Word &word, const Dfa &language, size_t letterCount, Effort &effort) {
  return ProductFinder(language, letterCount, effort).around(word);
}

Apc productsInside(const Dfa &language, Dfa covered, size_t letterCount, size_t limit,
                   Effort &effort) {
  ProductFinder finder(language, letterCount, effort);
  Apc products;
  for (size_t count = 0; count < limit; ++count) {
    std::optional<Word> word = effort.missingWord(language, covered);
    if (!word)
      break;
    Product product = finder.around(*word);
    products.add(product, effort);
    covered = effort.unite(covered, toNfa(product));
  }
  return products;
}

Apc allProducts(const Dfa &language, size_t letterCount, Effort &effort) {
  // To ask what is still missing costs a pass over the automaton, so first guess at many products.
  ProductFinder finder(language, letterCount, effort);
  Apc products;
  for (const Word &word : wordsThroughAllStates(language, effort))
    if (!products.plainlyIncludes(productOf(word, letterCount), effort))
      products.add(finder.around(word), effort);
  if (!effort.missingWord(language, toNfa(products.products())))
    return products;
  // One at a time, as the subset construction for many products that overlap is exponential.
  Dfa covered;
  for (const Product &product : products.products())
    covered = effort.unite(covered, toNfa(product));
  products.add(productsInside(language, std::move(covered), letterCount, SIZE_MAX, effort), effort);
  return products;
}

std::optional<Apc> asProducts(const Dfa &language, size_t letterCount, size_t limit,
                              Effort &effort) {
  Apc products = productsInside(language, {}, letterCount, limit, effort);
  if (effort.missingWord(language, toNfa(products.products())))
    return std::nullopt;
  products.shorten(effort);
  return products;
}

} // namespace parley::networks
