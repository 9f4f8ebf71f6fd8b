// LLVM's own constant folder is the judge of sizes, and of what an access finds in memory.
import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { allocationSize, llvm } from "../../runtime/dialects/llvm/index.js";
import { builtin } from "../../runtime/dialects/builtin/index.js";
import { Context, DataLayout, parseModule, parseType } from "../../runtime/index.js";
import { mlirOpt, odsOpt, outputOf } from "../support/ir-fixtures.js";
import { fixture } from "../support/user-project.js";

const tool = (command, args, input) => outputOf(spawnSync(command, args, { input, encoding: "utf8" }));

/** What each function returns, once LLVM has folded it to a constant. */
function foldedResults(module) {
  const translated = tool("mlir-translate-22", ["--mlir-to-llvmir"], module);
  const folded = tool("opt-22", ["-S", "-passes=sroa,instsimplify"], translated);
  return [...folded.matchAll(/ ret i\d+ (.*)/g)].map(([, value]) => value);
}

const under = (layout, body) => `module attributes {llvm.data_layout = "${layout}"} {\n${body}}`;

describe("the data layout, against LLVM", () => {
  const LAYOUTS = [
    "e",
    "e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128",
    "E-p:32:32-f64:32:64-f80:32-f128:64-v128:64:128-a:0:32",
    "e-p:16:8-p270:24:8-i16:8-i32:8-i64:8-f32:8-v96:32-a:32",
  ];
  const SCALARS = ["i1", "i16", "i24", "i64", "i96", "i256", "bf16", "f32", "f64", "f80", "f128", "!llvm.ppc_fp128"];
  const VECTORS = ["vector<8xi1>", "vector<17xi1>", "vector<3xi32>", "vector<4xf32>", "vector<2x!llvm.ptr>"];
  const TYPES = [...SCALARS, ...VECTORS, "!llvm.ptr", "!llvm.ptr<270>", "!llvm.ptr<5>"].flatMap((type) => [
    type,
    `!llvm.array<3 x ${type}>`,
    `!llvm.struct<(i8, ${type}, i8)>`,
    `!llvm.struct<packed (i8, ${type}, struct<(i8)>)>`,
    `!llvm.struct<(i8, struct<(${type})>)>`,
  ]);

  for (const text of LAYOUTS) {
    it(`sizes types under ${text}`, () => {
      const sizeOf = (type, at) => `llvm.func @f${at}() -> i16 {
        %null = llvm.mlir.zero : !llvm.ptr
        %next = llvm.getelementptr %null[1] : (!llvm.ptr) -> !llvm.ptr, ${type}
        %size = llvm.ptrtoint %next : !llvm.ptr to i16
        llvm.return %size : i16
      }\n`;
      const sizes = foldedResults(under(text, TYPES.map(sizeOf).join("")));
      const context = new Context([builtin, llvm]);
      const layout = DataLayout.of(parseModule(context, under(text, "")).operation);
      expect(TYPES.map((type) => `${type}: ${allocationSize(parseType(context, type), layout)}`)).to.eql(
        TYPES.map((type, at) => `${type}: ${sizes[at]}`),
      );
    });
  }

  /** Types that fill whole bytes, with their widths. */
  const WIDTHS = {
    i8: 8,
    i24: 24,
    i64: 64,
    f80: 80,
    "vector<8xi1>": 8,
    "vector<16xi1>": 16,
    "vector<4xi4>": 16,
    "vector<3xi8>": 24,
    "vector<2xi24>": 48,
    "vector<3xi32>": 96,
  };
  const constant = (name, type, pattern) => `
    %${name}_bits = llvm.mlir.constant(${BigInt.asIntN(WIDTHS[type], pattern)} : i${WIDTHS[type]}) : i${WIDTHS[type]}
    %${name} = llvm.bitcast %${name}_bits : i${WIDTHS[type]} to ${type}`;

  for (const order of ["e", "E"]) {
    it(`promotes partial accesses under ${order} to the same values`, () => {
      const types = Object.keys(WIDTHS);
      const functions = types.flatMap((slot) => {
        const narrower = types.filter((type) => WIDTHS[type] <= WIDTHS[slot] && type !== "f80");
        const accesses = narrower.flatMap((type) => [
          [type, slot],
          [slot, type],
        ]);
        return accesses.map(
          ([stored, loaded]) => `() -> i${WIDTHS[loaded]} {
          %one = llvm.mlir.constant(1 : i32) : i32
          %p = llvm.alloca %one x ${slot} : (i32) -> !llvm.ptr
          ${constant("first", slot, 0x0c0b0a99c807060504030291n)}
          ${constant("second", stored, 0x1c2b3a49d867768594a3b2c5n)}
          llvm.store %first, %p : ${slot}, !llvm.ptr
          llvm.store %second, %p : ${stored}, !llvm.ptr
          %v = llvm.load %p : !llvm.ptr -> ${loaded}
          %bits = llvm.bitcast %v : ${loaded} to i${WIDTHS[loaded]}
          llvm.return %bits : i${WIDTHS[loaded]}
        }\n`,
        );
      });
      const module = under(order, functions.map((text, at) => `llvm.func @f${at}${text}`).join(""));
      const promoted = outputOf(odsOpt(["--mem2reg"], module));
      expect(promoted).not.to.include("llvm.alloca");
      // A bitcast means a store and a load, so an integer of its width stands in for each vector, which LLVM folds less.
      const expected = foldedResults(module.replace(/vector<\w+>/g, (type) => `i${WIDTHS[type]}`));
      expect(expected.filter((value) => /^-?\d+$/.test(value))).to.have.length(functions.length);
      expect(foldedResults(promoted)).to.eql(expected);
    });
  }
});

describe("imported LLVM IR", () => {
  for (const name of readdirSync(fixture("llvm-ir"))) {
    it(`prints ${name} as mlir-opt does`, () => {
      const flags = ["--mlir-print-debuginfo"];
      const source = readFileSync(fixture(`llvm-ir/${name}`), "utf8");
      const imported = tool("mlir-translate-22", ["--import-llvm", ...flags], source);
      expect(outputOf(odsOpt(flags, imported))).to.equal(outputOf(mlirOpt(flags, imported)));
    });
  }
});
