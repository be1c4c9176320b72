#include "frontend/import/kmc/Parse.h"

#include "frontend/syntax/Recognize.h"
#include "grammar/KmcLexer.h"
#include "grammar/KmcParser.h"
#include "ir/support/Text.h"

#include "llvm/ADT/ScopedHashTable.h"

namespace parley::kmc {
namespace {

using Lexer = grammar::KmcLexer;
using Parser = grammar::KmcParser;
using syntax::locOf;

class FileReader {
public:
  FileReader(Importer &importer, syntax::Tokens &tokens)
      : importer(importer), tokens(tokens), parser(&tokens) {
    syntax::prepare(parser);
  }

  std::vector<WrittenMachine> readAll();

private:
  using Variables = llvm::ScopedHashTable<llvm::StringRef, State>;

  /// Null after a syntax error.
  template <typename Tree>
  Tree *read(Tree *(Parser::*rule)()) {
    return syntax::parseOrReport(parser, rule, tokens, importer.diagnostics);
  }
  llvm::StringRef text(Parser::NameContext *name) const {
    return name ? tokens.text(locOf(name)) : "";
  }
  Communication communication(Parser::CommunicationContext *what) const {
    return {locOf(what), text(what->peer), what->send != nullptr, text(what->label),
            text(what->sort)};
  }
  /// These two fill `machine`, and return false after a syntax error.
  bool readMachine();
  bool readParticipant();
  void readType(State state, Parser::LocalTypeContext *type);
  void readBranches(State state, Parser::BranchingContext *branching);
  State findVariable(Parser::NameContext *name);

  Importer &importer;
  syntax::Tokens &tokens;
  Parser parser;
  WrittenMachine machine;
  Variables variables;
  /// Held back, since a slip of the pen can end a type early and look like a variable.
  Diagnostics mistakes;
};

bool FileReader::readMachine() {
  Parser::MachineHeadContext *head = read(&Parser::machineHead);
  if (!head)
    return false;
  machine.loc = locOf(head->title);
  std::vector<std::pair<llvm::StringRef, llvm::StringRef>> ends;
  while (tokens.LA(1) != Lexer::DOT && tokens.LA(1) != Lexer::EOF) {
    Parser::TransitionContext *transition = read(&Parser::transition);
    if (!transition)
      return false;
    machine.moves.push_back({.what = communication(transition->what)});
    ends.emplace_back(text(transition->source), text(transition->target));
  }
  Parser::MachineEndContext *end = read(&Parser::machineEnd);
  if (!end)
    return false;

  llvm::DenseMap<llvm::StringRef, State> states = {{text(end->initial), Nfa::initial}};
  auto stateOf = [&](llvm::StringRef name) {
    return states.try_emplace(name, states.size()).first->second;
  };
  for (auto [move, names] : llvm::zip(machine.moves, ends)) {
    move.source = stateOf(names.first);
    move.target = stateOf(names.second);
  }
  machine.stateCount = states.size();
  return true;
}

bool FileReader::readParticipant() {
  Parser::ParticipantContext *participant = read(&Parser::participant);
  if (!participant)
    return false;
  machine.name = text(participant->name());
  machine.loc = locOf(participant->name());
  readType(Nfa::initial, participant->localType());
  return true;
}

State FileReader::findVariable(Parser::NameContext *name) {
  if (!variables.count(text(name)))
    mistakes.report(Code::UnknownName, locOf(name),
                    "no 'rec' around this binds " + quote(text(name)));
  return variables.lookup(text(name));
}

void FileReader::readType(State state, Parser::LocalTypeContext *type) {
  Variables::ScopeTy scope(variables);
  // The last move is made once it is known whether it leads to a new state or back to a variable.
  Parser::CommunicationContext *pending = nullptr;
  auto advance = [&] {
    if (!pending)
      return;
    State source = std::exchange(state, machine.stateCount++);
    machine.moves.push_back({source, communication(std::exchange(pending, nullptr)), state});
  };
  for (Parser::StepContext *step : type->steps) {
    advance();
    pending = step->what;
    if (step->variable)
      variables.insert(text(step->variable), state);
  }

  if (type->variable && pending)
    return machine.moves.push_back({state, communication(pending), findVariable(type->variable)});
  advance();
  if (type->variable) {
    findVariable(type->variable);
    if (mistakes.errorCount() == 0)
      mistakes.report(Code::Recursion, locOf(type->variable),
                      "a variable must come right after a send or a receive");
  } else if (!type->stop) {
    readBranches(state, type->branching());
  }
}

void FileReader::readBranches(State state, Parser::BranchingContext *branching) {
  for (Parser::LocalTypeContext *branch : branching->localType()) {
    // The branches share their first state, so no one of them can end there or come back to it.
    if (branch->steps.empty() ? branch->branching() != nullptr : branch->steps[0]->what != nullptr)
      readType(state, branch);
    else
      mistakes.report(Code::Misplaced, locOf(branch->start),
                      "a branch must begin with a send or a receive");
  }
}

std::vector<WrittenMachine> FileReader::readAll() {
  bool hasMachines = tokens.LA(1) == Lexer::DOT;
  std::vector<WrittenMachine> machines;
  do {
    if (!(hasMachines ? readMachine() : readParticipant()))
      return {};
    machines.push_back(std::exchange(machine, {}));
  } while (tokens.LA(1) != Lexer::EOF);
  for (Diagnostic &mistake : mistakes.take())
    importer.diagnostics.add(std::move(mistake));
  return machines;
}

} // namespace

std::vector<WrittenMachine> parse(Importer &importer) {
  syntax::Tokens tokens = syntax::Tokens::lex<Lexer>(importer.source, importer.budget);
  if (!tokens.checkNesting({Lexer::OPEN_BRACE}, {Lexer::CLOSE_BRACE}, importer.diagnostics))
    return {};
  return FileReader(importer, tokens).readAll();
}

} // namespace parley::kmc
