#include "backend/networks/products/Apc.h"

#include "llvm/ADT/STLExtras.h"

namespace parley::networks {
namespace {

bool isEmpty(const Product &product) {
  return llvm::any_of(product,
                      [](const Atom &atom) { return !atom.starred && atom.letters.none(); });
}

/// Whether the atoms of `part` fit, in order, into those of `whole`. That is enough for inclusion
/// but not needed for it: the exact question is PSPACE-complete (corollary 1).
bool fitsInto(const Product &part, const Product &whole, Effort &effort) {
  auto skipStars = [&](LetterSet &places) {
    for (size_t place : places.set_bits())
      if (place < whole.size() && whole[place].starred)
        places.set(place + 1);
  };
  LetterSet places(whole.size() + 1);
  skipStars(places.set(0));
  for (const Atom &atom : part) {
    effort.spend(1);
    LetterSet next(whole.size() + 1);
    for (size_t place : places.set_bits())
      if (place < whole.size() && atom.starred <= whole[place].starred &&
          isSubset(atom.letters, whole[place].letters))
        next.set(whole[place].starred ? place : place + 1);
    if (next.none())
      return false;
    places = std::move(next);
    skipStars(places);
  }
  return places.test(whole.size());
}

/// `rest[j]` is the intersection of the present suffix of `left` with `right` from j on, and
/// `shorter[j]` the same for the next shorter suffix.
Apc intersect(const Product &left, const Product &right, Effort &effort) {
  std::vector<Apc> rest(right.size() + 1);
  rest.back() = Apc(Product());
  for (size_t j = right.size(); j > 0 && right[j - 1].starred; --j)
    rest[j - 1] = rest[j];
  for (const Atom &one : llvm::reverse(left)) {
    std::vector<Apc> shorter = std::exchange(rest, std::vector<Apc>(right.size() + 1));
    if (one.starred)
      rest.back() = shorter.back();
    for (size_t j = right.size(); j-- > 0;) {
      const Atom &other = right[j];
      Apc common(Product{{one.letters & other.letters, one.starred && other.starred}});
      if (one.starred && other.starred) {
        rest[j] = common.followedBy(shorter[j], effort);
        rest[j].add(common.followedBy(rest[j + 1], effort), effort);
      } else if (one.starred || other.starred) {
        // The star ends here, or takes the other's letter.
        rest[j] = one.starred ? shorter[j] : rest[j + 1];
        rest[j].add(common.followedBy(one.starred ? rest[j + 1] : shorter[j], effort), effort);
      } else {
        rest[j] = common.followedBy(shorter[j + 1], effort);
      }
      effort.spend(1 + rest[j].size());
    }
  }
  return rest.front();
}

} // namespace

Product productOf(llvm::ArrayRef<Letter> word, size_t letterCount) {
  Product product;
  for (Letter letter : word)
    product.push_back({LetterSet(letterCount).set(letter)});
  return product;
}

Product tidied(Product product) {
  Product result;
  auto endsInStar = [&] { return !result.empty() && result.back().starred; };
  for (Atom &atom : product) {
    while (atom.starred && endsInStar() && isSubset(result.back().letters, atom.letters))
      result.pop_back();
    bool isNeedless =
        atom.starred &&
        (atom.letters.none() || (endsInStar() && isSubset(atom.letters, result.back().letters)));
    if (!isNeedless)
      result.push_back(std::move(atom));
  }
  return result;
}

Nfa toNfa(llvm::ArrayRef<Product> products) {
  Nfa nfa;
  for (const Product &product : products) {
    State state = Nfa::initial;
    for (const Atom &atom : product) {
      State next = nfa.addState();
      if (atom.starred)
        nfa.addMove(state, epsilon, next);
      for (Letter letter : atom.letters.set_bits())
        nfa.addMove(atom.starred ? next : state, letter, next);
      state = next;
    }
    nfa.states[state].accepting = true;
  }
  return nfa;
}

Apc::Apc(const Product &product) {
  if (!isEmpty(product))
    members.push_back(tidied(product));
}

size_t Apc::size() const {
  size_t atoms = 0;
  for (const Product &product : members)
    atoms += product.size();
  return atoms;
}

void Apc::add(const Product &product, Effort &effort) {
  effort.spend(1 + product.size());
  if (isEmpty(product) || plainlyIncludes(product, effort))
    return;
  llvm::erase_if(members, [&](const Product &old) { return fitsInto(old, product, effort); });
  members.push_back(tidied(product));
}

void Apc::add(const Apc &other, Effort &effort) {
  for (const Product &product : other.members)
    add(product, effort);
}

Apc Apc::followedBy(const Apc &other, Effort &effort) const {
  Apc result;
  for (const Product &head : members) {
    for (const Product &tail : other.members) {
      Product joined = head;
      llvm::append_range(joined, tail);
      result.add(joined, effort);
    }
  }
  return result;
}

Apc Apc::intersection(const Apc &other, Effort &effort) const {
  Apc result;
  for (const Product &left : members)
    for (const Product &right : other.members)
      result.add(intersect(left, right, effort), effort);
  return result;
}

Apc Apc::rotations(Effort &effort) const {
  Apc result = *this;
  for (const Product &product : members) {
    for (auto cut = product.begin(); cut != product.end(); ++cut) {
      // A cut may fall inside a star, which then shows at both ends.
      Product rotated(cut, product.end());
      rotated.insert(rotated.end(), product.begin(), cut->starred ? cut + 1 : cut);
      result.add(rotated, effort);
    }
  }
  return result;
}

bool Apc::plainlyIncludes(const Product &product, Effort &effort) const {
  return llvm::any_of(members,
                      [&](const Product &member) { return fitsInto(product, member, effort); });
}

bool Apc::includes(const Product &product, Effort &effort) const {
  // Mostly one word shows that it does not, and spares the automaton of all the members.
  Product sample;
  for (const Atom &atom : product)
    if (atom.letters.any())
      sample.push_back({LetterSet(atom.letters.size()).set(atom.letters.find_first())});
  return plainlyIncludes(sample, effort) && !effort.missingWord(toNfa(product), toNfa(members));
}

void Apc::shorten(Effort &effort) {
  for (size_t index = 0; index < members.size();) {
    Product product = std::move(members[index]);
    members.erase(members.begin() + index);
    if (!includes(product, effort))
      members.insert(members.begin() + index++, std::move(product));
  }
}

} // namespace parley::networks
