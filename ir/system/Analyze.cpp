// Works out which variables are live where, and gives them their slots.

#include "ir/support/Digraph.h"
#include "ir/system/System.h"

#include <map>
#include <queue>

namespace parley {
namespace {

using Kind = Instruction::Kind;

/// The instructions that use a variable's value, that replace all of it, and that name it at all.
struct Mentions {
  std::vector<PointId> uses;
  std::vector<PointId> settings;
  PointId first;
  PointId last = Body::entry;

  void cover(PointId point) {
    first = std::min(first, point);
    last = std::max(last, point);
  }
};

class BodyAnalysis {
public:
  BodyAnalysis(System &system, BodyId id) : system(system), body(system.bodies[id]) {}

  void run(llvm::ArrayRef<VariableId> namedByFinal, const Budget &budget) {
    std::vector<Digraph::Arc> backwards;
    for (PointId point : body.code.ids()) {
      body.code[point].live.clear();
      noteMentions(point);
      system.receives |= body.code[point].kind == Kind::Receive;
      if (body.code[point].kind == Kind::End)
        for (VariableId variable : namedByFinal)
          mentions[variable].uses.push_back(point);
      for (PointId successor : system.successors(body.code[point]))
        backwards.emplace_back(successor.index, point.index);
    }
    for (VariableId variable : llvm::concat<const VariableId>(body.parameters, namedByFinal))
      mentions[variable].cover(Body::entry);
    markAtomicBlocks();
    Digraph predecessors(body.code.size(), backwards);
    for (auto &[variable, places] : mentions) {
      budget.check();
      spreadLiveness(variable, places, predecessors);
    }
    assignSlots();
  }

private:
  void noteMentions(PointId point) {
    Instruction &instruction = body.code[point];
    bool assigns = instruction.kind == Kind::Assign || instruction.kind == Kind::Call;
    const Term *target =
        assigns && instruction.subject ? &system.terms[instruction.subject] : nullptr;
    auto note = [&](VariableId variable, bool sets) {
      Mentions &places = mentions[variable];
      (sets ? places.settings : places.uses).push_back(point);
      places.cover(point);
    };
    system.walk(instruction, [&](const Term &term) {
      if (!term.variable)
        return;
      if (system.variables[term.variable].isShared())
        instruction.touchesShared = true;
      else
        note(term.variable, term.kind == Term::Kind::Bind ||
                                (&term == target && term.kind == Term::Kind::Variable));
    });
    if (instruction.handle)
      note(instruction.handle, instruction.kind == Kind::Spawn);
  }

  void markAtomicBlocks() {
    for (Instruction &instruction : body.code) {
      if (instruction.kind != Kind::Atomic)
        continue;
      const CodeBlock &block = instruction.blocks[0];
      for (uint32_t index = block.begin.index; index < block.end.index; ++index)
        instruction.touchesShared |= body.code[PointId(index)].touchesShared;
    }
  }

  /// Variables come in order, so one is live at a point if it is the last one there.
  void spreadLiveness(VariableId variable, Mentions &places, const Digraph &predecessors) {
    std::vector<PointId> pending = places.uses;
    while (!pending.empty()) {
      PointId point = pending.back();
      pending.pop_back();
      std::vector<VariableId> &live = body.code[point].live;
      if (!live.empty() && live.back() == variable)
        continue;
      live.push_back(variable);
      places.cover(point);
      for (uint32_t index : predecessors.successors(point.index)) {
        PointId before(index);
        const Instruction &instruction = body.code[before];
        // A call that ends the thread assigns nothing.
        bool unwinds = instruction.kind == Kind::Call && instruction.otherwise == point;
        if (unwinds || !llvm::binary_search(places.settings, before))
          pending.push_back(before);
      }
    }
  }

  /// A linear scan, in which a slot passes on to a later variable of the same length.
  void assignSlots() {
    std::vector<std::pair<PointId, VariableId>> byFirst;
    byFirst.reserve(mentions.size());
    for (const auto &[variable, places] : mentions)
      byFirst.emplace_back(places.first, variable);
    llvm::sort(byFirst);

    using Lease = std::pair<PointId, uint32_t>;
    std::map<uint32_t, std::priority_queue<Lease, std::vector<Lease>, std::greater<>>> byLength;
    body.frameSize = 0;
    for (auto [first, id] : byFirst) {
      Variable &variable = system.variables[id];
      auto &leases = byLength[variable.length];
      if (!leases.empty() && leases.top().first < first) {
        variable.slot = leases.top().second;
        leases.pop();
      } else {
        variable.slot = body.frameSize;
        body.frameSize += variable.length;
      }
      leases.emplace(mentions[id].last, variable.slot);
    }
  }

  System &system;
  Body &body;
  std::map<VariableId, Mentions> mentions;
};

} // namespace

void analyze(System &system, const Budget &budget) {
  system.sharedSize = 0;
  for (Variable &variable : system.variables) {
    if (!variable.isShared())
      continue;
    variable.slot = system.sharedSize;
    system.sharedSize += variable.length;
  }

  Store<BodyId, std::vector<VariableId>> namedByFinal(system.bodies.size());
  system.walk(system.final, [&](const Term &term) {
    if (term.variable && !system.variables[term.variable].isShared())
      namedByFinal[system.variables[term.variable].body].push_back(term.variable);
  });
  for (BodyId body : system.bodies.ids())
    BodyAnalysis(system, body).run(namedByFinal[body], budget);
}

} // namespace parley
