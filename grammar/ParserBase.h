// What the generated parsers and their trees derive from. ANTLR's own classes allocate each node
// and each list of children by itself, and find a child by `dynamic_cast`, which takes longer than
// the parsing. These hide the members that do so from the generated code.

#pragma once

#include "antlr4-runtime.h"

#include <array>
#include <memory_resource>
#include <typeinfo>

namespace parley::grammar {

/// The whole program is linked at once, so a type has one `type_info`.
template <typename Node>
bool isExactly(const antlr4::tree::ParseTree &node) {
  return &typeid(node) == &typeid(Node);
}

/// Null for a rule.
inline antlr4::tree::TerminalNode *asTerminal(antlr4::tree::ParseTree *node) {
  return isExactly<antlr4::tree::TerminalNodeImpl>(*node)
             ? static_cast<antlr4::tree::TerminalNode *>(node)
             : nullptr;
}

/// A `Rule` below is the class of one rule of the grammar, and not a base class.
class RuleBase : public antlr4::ParserRuleContext {
public:
  using ParserRuleContext::ParserRuleContext;

  template <typename Rule>
  Rule *getRuleContext(size_t index) {
    for (ParseTree *child : children)
      if (isExactly<Rule>(*child) && index-- == 0)
        return static_cast<Rule *>(child);
    return nullptr;
  }

  template <typename Rule>
  std::vector<Rule *> getRuleContexts() {
    std::vector<Rule *> rules;
    for (ParseTree *child : children)
      if (isExactly<Rule>(*child))
        rules.push_back(static_cast<Rule *>(child));
    return rules;
  }

  antlr4::tree::TerminalNode *getToken(size_t type, size_t index) {
    for (ParseTree *child : children) {
      antlr4::tree::TerminalNode *terminal = asTerminal(child);
      if (terminal && terminal->getSymbol()->getType() == type && index-- == 0)
        return terminal;
    }
    return nullptr;
  }
};

/// Null for a token.
inline RuleBase *asRule(antlr4::tree::ParseTree *node) {
  return asTerminal(node) ? nullptr : static_cast<RuleBase *>(node);
}

/// Owns the nodes of trees. Once it is warm, a short statement needs no allocation.
class TreeArena {
public:
  ~TreeArena() { reset(); }

  template <typename Node, typename... Arguments>
  Node *createInstance(Arguments... arguments) {
    Node *node = new (memory.allocate(sizeof(Node), alignof(Node))) Node(arguments...);
    nodes.push_back(node);
    if (std::is_base_of_v<RuleBase, Node> && !spareLists.empty()) {
      node->children = std::move(spareLists.back());
      spareLists.pop_back();
    }
    return node;
  }

  void reset() {
    for (antlr4::tree::ParseTree *node : nodes) {
      if (node->children.capacity() > 0 && spareLists.size() < mostSpareLists)
        spareLists.emplace_back(std::move(node->children)).clear();
      node->~ParseTree();
    }
    nodes.clear();
    memory.release();
  }

private:
  static constexpr size_t mostSpareLists = 64;

  std::array<std::byte, 4096> firstBlock;
  std::pmr::monotonic_buffer_resource memory{firstBlock.data(), firstBlock.size()};
  std::vector<antlr4::tree::ParseTree *> nodes;
  std::vector<std::vector<antlr4::tree::ParseTree *>> spareLists;
};

/// It always builds trees, and has no listeners.
class ParserBase : public antlr4::Parser {
public:
  using Parser::Parser;

  void freeTrees() { _tracker.reset(); }

  antlr4::Token *consume() override {
    antlr4::Token *token = _input->LT(1);
    _input->consume();
    auto *leaf = _tracker.createInstance<antlr4::tree::TerminalNodeImpl>(token);
    leaf->parent = _ctx;
    _ctx->children.push_back(leaf);
    return token;
  }

protected:
  void enterRule(antlr4::ParserRuleContext *rule, size_t state, size_t) override {
    setState(state);
    _ctx = rule;
    rule->start = _input->LT(1);
    if (rule->parent)
      rule->parent->children.push_back(rule);
  }

  void exitRule() {
    _ctx->stop = _input->LT(_matchedEOF ? 1 : -1);
    setState(_ctx->invokingState);
    _ctx = static_cast<antlr4::ParserRuleContext *>(_ctx->parent);
  }

  /// Runs `action` at the end of the caller's scope.
  template <typename Action>
  static auto finally(Action action) {
    struct Guard {
      Action action;
      ~Guard() { action(); }
    };
    return Guard{action};
  }

  TreeArena _tracker;
};

} // namespace parley::grammar
