#include "backend/export/Exporter.h"

#include "backend/draw/Text.h"
#include "backend/graphs/Analyses.h"
#include "ir/support/Text.h"

namespace parley::exporting {

Exporter::Exporter(ObjectId id, llvm::StringRef format, const Query &query,
                   Diagnostics &diagnostics)
    : query(query), vocabulary(query.vocabulary()), object(query.module()[id]),
      graph(object.as<Graph>()), isSafe(!hazardOf(id, query)), format(format),
      diagnostics(diagnostics) {
  llvm::StringSet<> takenByProcesses;
  llvm::StringSet<> takenByMessages;
  llvm::StringSet<> takenByActions;
  for (const Node &node : graph.nodes)
    for (const Occurrence &occurrence : node.occurrences) {
      const Event &event = vocabulary.events[occurrence.event];
      for (ProcessId process : {event.process, event.peer})
        if (process && !processNames.contains(process)) {
          processNames[process] =
              claim(vocabulary.spell(process), occurrence.loc, takenByProcesses);
          processes.push_back(process);
        }
      if (!labelNames.contains(event.label))
        labelNames[event.label] = claim(vocabulary.spell(event.label), occurrence.loc,
                                        event.isAction() ? takenByActions : takenByMessages);
    }
  llvm::sort(processes);
}

std::string Exporter::title() const { return toName(draw::bare(object.name)); }

std::string Exporter::claim(llvm::StringRef spelling, Loc loc, llvm::StringSet<> &taken) {
  std::string exact = draw::bare(spelling.str());
  std::string name = toName(exact);
  if (name.empty())
    name = "unnamed";
  // Primes keep it apart from a name that differs only in its spaces or backticks.
  while (!taken.insert(name).second)
    name += '\'';
  if (name != exact)
    lose(loc, "a name that is empty, has extra spaces or looks like another", "it is changed");
  return name;
}

void Exporter::lose(Loc loc, const llvm::Twine &what, llvm::StringRef instead) {
  if (reported.insert(what.str()).second)
    diagnostics.report(Code::LossyExport, loc ? loc : object.loc,
                       format + " cannot say " + what + ", so " + instead);
}

} // namespace parley::exporting
