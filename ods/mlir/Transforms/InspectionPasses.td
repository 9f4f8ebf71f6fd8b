// The passes that describe the IR and leave it as it is.

#ifndef MLIR_TRANSFORMS_INSPECTION_PASSES
#define MLIR_TRANSFORMS_INSPECTION_PASSES

include "mlir/Pass/PassBase.td"

def PrintOpStats : Pass<"print-op-stats"> {
  let summary = "Count the ops of each name";
  let description = [{
    Logs how many ops of each name there are, the op that it runs on included.
  }];
  let options = [
    Option<"printAsJSON", "json", "bool", "false", "Give a JSON object in place of a table">,
  ];
}

def ViewOpGraph : Pass<"view-op-graph"> {
  let summary = "Draw the IR as a Graphviz graph";
  let description = [{
    Logs a graph in the DOT language. Each op and block argument is a node, and
    each block is a box inside the box of its op.
  }];
  let options = [
    Option<"maxLabelLen", "max-label-len", "unsigned", "20",
           "How many characters of a type or an attribute to show">,
    Option<"printAttrs", "print-attrs", "bool", "true", "Show each op's attributes">,
    Option<"printControlFlowEdges", "print-control-flow-edges", "bool", "false",
           "Draw a dashed edge to the op that runs next">,
    Option<"printDataFlowEdges", "print-data-flow-edges", "bool", "true",
           "Draw an edge from each value to each of its uses">,
    Option<"printResultTypes", "print-result-types", "bool", "true", "Show the types of values">,
  ];
}

#endif // MLIR_TRANSFORMS_INSPECTION_PASSES
