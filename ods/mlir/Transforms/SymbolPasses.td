// The passes that work on symbols, calls and locations of every dialect.

#ifndef MLIR_TRANSFORMS_SYMBOLPASSES
#define MLIR_TRANSFORMS_SYMBOLPASSES

include "mlir/Pass/PassBase.td"

def Inliner : Pass<"inline"> {
  let summary = "Replace calls by the bodies of their callees";
  let description = [{
    Works on the dialects that have `InlinerInterface`. It simplifies each
    function before and after calls are inlined into it, and erases the private
    functions that are left without a use. A recursive function is never copied.
  }];
  let options = [
    Option<"defaultPipeline", "default-pipeline", "std::string", "\"canonicalize\"",
           "The passes that simplify a function; empty for none">,
    ListOption<"opPipelines", "op-pipelines", "std::string",
               "Other passes for some kinds of function, as in func.func(cse)">,
    Option<"maxIterations", "max-iterations", "unsigned", "4",
           "How often to inline into a function and simplify it">,
    Option<"inliningThreshold", "inlining-threshold", "int64_t", "-1",
           "How large a callee may be, in percent of its caller; -1 for no limit">,
    Option<"maxGrowth", "max-growth", "int64_t", "20",
           "How many ops may be copied for each op of the input, beyond 50,000; -1 for no limit">,
  ];
}

def SymbolDCE : Pass<"symbol-dce"> {
  let summary = "Erase the symbols that nothing needs";
  let description = [{
    A symbol stays if it can be named from outside, or if an op that stays
    refers to it. So private functions that only call each other go too.
  }];
}

def SymbolPrivatize : Pass<"symbol-privatize"> {
  let summary = "Hide the symbols of a module";
  let description = "Makes each symbol directly inside the op private.";
  let options = [
    ListOption<"exclude", "exclude", "std::string", "The names of symbols to leave as they are">,
  ];
}

def StripDebugInfo : Pass<"strip-debuginfo"> {
  let summary = "Forget all locations";
  let description = "Gives every op and block argument the unknown location.";
}

#endif // MLIR_TRANSFORMS_SYMBOLPASSES
