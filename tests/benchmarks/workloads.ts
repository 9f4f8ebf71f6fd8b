// Deterministic modules for the benchmarks.
const kernel = (n) => `func.func @kernel${n}(%rows: index, %scale: f32, %flag: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cols = arith.constant ${8 + (n % 24)} : index
  %zero = arith.constant 0.0 : f32
  %bias = arith.constant ${n % 97}.5 : f32
  %seed = arith.constant ${n} : i32
  %none = arith.constant 0 : i32
  %grid = memref.alloc(%rows) : memref<?x${8 + (n % 24)}xf32>
  %total = memref.alloca() : memref<f32>
  memref.store %zero, %total[] : memref<f32>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %cols step %c1 {
      %sum = arith.addi %i, %j : index
      %int = arith.index_cast %sum : index to i32
      %same = arith.addi %int, %none : i32
      %mixed = arith.xori %same, %seed : i32
      %real = arith.sitofp %mixed : i32 to f32
      %scaled = arith.mulf %real, %scale : f32
      memref.store %scaled, %grid[%i, %j] : memref<?x${8 + (n % 24)}xf32>
    }
  }
  %trace = scf.for %i = %c0 to %rows step %c1 iter_args(%acc = %zero) -> (f32) {
    %j = arith.remui %i, %cols : index
    %cell = memref.load %grid[%i, %j] : memref<?x${8 + (n % 24)}xf32>
    %above = arith.cmpf ogt, %cell, %bias : f32
    %kept = arith.select %above, %cell, %bias : f32
    %next = arith.addf %acc, %kept : f32
    scf.yield %next : f32
  }
  cf.cond_br %flag, ^keep, ^done
^keep:
  %old = memref.load %total[] : memref<f32>
  %new = arith.addf %old, %trace : f32
  memref.store %new, %total[] : memref<f32>
  cf.br ^done
^done:
  %result = memref.load %total[] : memref<f32>
  memref.dealloc %grid : memref<?x${8 + (n % 24)}xf32>
  return %result : f32
}
`;

const link = (n) => `  %k${n} = arith.constant ${n % 1000} : i32
  %a${n} = arith.xori %v${n}, %k${n} : i32
  memref.store %a${n}, %slot[] : memref<i32>
  %v${n + 1} = memref.load %slot[] : memref<i32>
`;

const diamond = (n) => `  cf.cond_br %flag, ^then${n}, ^join${n}
^then${n}:
  %old${n} = memref.load %slot[] : memref<i32>
  %new${n} = arith.muli %old${n}, %v0 : i32
  memref.store %new${n}, %slot[] : memref<i32>
  cf.br ^join${n}
^join${n}:
`;

function layer(n) {
  const bytes = Buffer.from(Float32Array.from({ length: 2 ** 17 }, (_, at) => Math.cos(at * n)).buffer);
  return `memref.global constant @layer${n} : memref<131072xf32> = dense<"0x${bytes.toString("hex").toUpperCase()}">\n`;
}

const repeat = (count, piece) => Array.from({ length: count }, (_, n) => piece(n)).join("");

const oneFunction = (body) => `func.func @main(%v0: i32, %flag: i1) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %v0, %slot[] : memref<i32>
${body}  %result = memref.load %slot[] : memref<i32>
  return %result : i32
}
`;

export const workloads = {
  /** `count` functions of 37 ops each: loops, branches, heap and stack memory. */
  wide: (count) => repeat(count, kernel),
  /** One function with a single block of about four times `count` ops. */
  long: (count) => oneFunction(repeat(count, link)),
  /** One function with `count` chained diamonds that all update one stack slot. */
  cfg: (count) => oneFunction(repeat(count, diamond)),
  /** `count` constants of 1 MB of text each. */
  weights: (count) => repeat(count, (n) => layer(n + 1)),
};

/** A dialect of ten ops. A new `revision` changes the generated code, as a user's edit would. */
export function smallDialect(revision) {
  const op = (n) => `def Small_Op${n}Op : Op<Small_Dialect, "op${n}", [Pure, SameOperandsAndResultType]> {
  let summary = "operation ${n}";
  let arguments = (ins AnyInteger:$lhs, AnyInteger:$rhs, OptionalAttr<I64Attr>:$weight${revision});
  let results = (outs AnyInteger:$result);
  let assemblyFormat = "$lhs \`,\` $rhs attr-dict \`:\` type($result)";
}
`;
  return `include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Small_Dialect : Dialect { let name = "small"; }
${repeat(10, op)}`;
}

export const smallProgram = `func.func @f(%a: i32, %v0: i32) -> i32 {
${repeat(10, (n) => `  %v${n + 1} = small.op${n} %a, %v${n} : i32\n`)}  return %v10 : i32
}
`;
