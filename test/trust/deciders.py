"""Which twins judge which decider.

There is a row for each function in ir/checks/Operations.def. It matches the names of the twins
that put every one of their models to that function.
"""

GRAPH_COMPARISONS = r"graphs/Scenarios\.(Comparisons|Of.*(Pars|Loops))"
BOUNDS = r"graphs/Scenarios\.(Bounds|Of.*(Pars|Loops))"
SYSTEM_COMPARISONS = r"systems/Comparisons\."
PROJECTIONS = r"systems/Projection\."
LIVENESS = r"systems/States\.(Progress|MessagesWithLocks|Shared)"
SYSTEM_SCENARIOS = r"conversions/Scenarios\.Of(Machines|Threads)"
LOCKS = r"locks/Locks\."
PATTERNS = r"networks/Patterns\.Over"
NETWORKS = r"networks/Networks\.Verdicts"

TWINS_OF = {
    "decideSafe": r"graphs/Scenarios\.Safety",
    "decideCanFinish": r"graphs/Shape\.CanFinish",
    "decideCooperative": r"graphs/Shape\.Cooperative",
    "decideExistsBounded": BOUNDS,
    "decideNoDivergence": r"graphs/Shape\.Divergence",
    "decideForallBounded": rf"{BOUNDS}|graphs/DeadEnds\.",
    "decideLocalChoice": r"graphs/(Shape\.LocalChoice|Choices\.)|products/Products\.LocalChoice",
    "decideChartRaces": r"graphs/Scenarios\.(Races|Of.*(Pars|Loops))",
    "decideGraphInclusion": GRAPH_COMPARISONS,
    "decideGraphEquality": GRAPH_COMPARISONS,
    "decideGraphDisjointness": GRAPH_COMPARISONS,
    "buildProduct": r"products/.*AgreeWithBruteForce",
    "decideDeadlockFreedom": rf"systems/States\.(Deadlocks|MessagesWithLocks|Shared)|{LOCKS}",
    "decideProgress": LIVENESS,
    "decideDelivery": LIVENESS,
    "decideConformance": r"systems/Comparisons\.OfGraphs",
    "decideRealizability": PROJECTIONS,
    "decideInclusion": SYSTEM_COMPARISONS,
    "decideEquality": SYSTEM_COMPARISONS,
    "decideDisjointness": SYSTEM_COMPARISONS,
    "deriveProjection": PROJECTIONS,
    "buildImplementation": r"implement/",
    "buildSystemScenarios": SYSTEM_SCENARIOS,
    "buildFormulaScenarios": r"conversions/Scenarios\.OfFormulas",
    "buildSchedules": rf"conversions/Schedules\.|{SYSTEM_SCENARIOS}",
    "buildSentence": r"conversions/Sentence\.",
    "decideSatisfies": r"logic/(Graphs|Systems)\.(Formulas(Agree|On|WithTags)|BottomUp)",
    "decideNever": r"logic/(Graphs\.(Layers|AnyPattern)|Systems\.Patterns)",
    "decideContextual": r"locks/Contextual\.",
    "decideUnreachable": LOCKS,
    "decideDataRaces": rf"systems/States\.(Deadlocks|MessagesWithLocks)|{LOCKS}",
    "decidePatternIncluded": PATTERNS,
    "decidePatternsEqual": PATTERNS,
    "decidePatternsDisjoint": PATTERNS,
    "decideAlphabetic": r"networks/Patterns\.Alphabetic",
    "decideNetworkNever": NETWORKS,
    "decideNetworkDeadlockFree": NETWORKS,
    "buildReachable": r"networks/Networks\.(Closures|ReachableSets)",
    "buildIntersection": PATTERNS,
    "buildRotations": r"networks/Patterns\.OverSymbols",
}
