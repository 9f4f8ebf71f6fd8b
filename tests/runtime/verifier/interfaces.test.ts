import { expect } from "chai";
import * as interfaces from "../../../generated/interfaces.js";
import type { DenseArrayAttr, SymbolRefAttr, TypeAttr } from "../../../runtime/core/attributes/index.js";
import type { RegionBranchPoint, RegionSuccessor } from "../../../runtime/core/ir/interface-values.js";
import type { OpSpec } from "../../../runtime/core/ir/op-spec.js";
import type { OpView } from "../../../runtime/core/ir/op-view.js";
import { OperandRange } from "../../../runtime/core/ir/operand-range.js";
import type { Operation } from "../../../runtime/core/ir/operation.js";
import type { SymbolTableCache } from "../../../runtime/core/ir/symbol-table.js";
import { DYNAMIC, type FunctionType, type Type } from "../../../runtime/core/types/index.js";
import { anyValues, applied, contextWith, errorsIn } from "./harness.js";

const body = [{ key: "body" }];
const specs: Record<string, OpSpec> = {
  symbol: { ...anyValues, interfaces: [interfaces.SymbolOpInterface] },
  user: { interfaces: [interfaces.SymbolUserOpInterface] },
  func: { regions: body, interfaces: [interfaces.FunctionOpInterface] },
  cast: { ...anyValues, interfaces: [interfaces.CastOpInterface] },
  br: {
    ...anyValues,
    successors: [{ key: "to" }],
    traits: ["IsTerminator"],
    interfaces: [interfaces.BranchOpInterface, interfaces.WeightedBranchOpInterface],
  },
  once: { ...anyValues, regions: body, interfaces: [interfaces.RegionBranchOpInterface] },
  yield: {
    ...anyValues,
    traits: ["IsTerminator", "ReturnLike"],
    interfaces: [interfaces.RegionBranchTerminatorOpInterface],
  },
  slice: { ...anyValues, interfaces: [interfaces.OffsetSizeAndStrideOpInterface] },
  alias: { interfaces: [interfaces.PromotableAliaserInterface] },
};
const typeOf = ({ operation }: OpView) => (operation.attribute("function_type") as TypeAttr<FunctionType>).value;
const hooks = {
  symbol: { isDeclaration: ({ operation }: OpView) => operation.attributes.has("external") },
  user: {
    verifySymbolUses: ({ operation }: OpView, symbols: SymbolTableCache) =>
      symbols.lookup(operation, operation.attribute("to") as SymbolRefAttr)?.attributes.has("callable") ?? false,
  },
  func: { getArgumentTypes: (op: OpView) => typeOf(op).inputs, getResultTypes: (op: OpView) => typeOf(op).results },
  cast: { areCastCompatible: (inputs: Type[], outputs: Type[]) => inputs[0] !== outputs[0] },
  br: {
    getSuccessorOperands: ({ operation }: OpView) => ({
      forwarded: OperandRange.all(operation),
      producedCount: operation.attributes.has("produces") ? 1 : 0,
    }),
  },
  once: {
    getSuccessorRegions: ({ operation }: OpView, point: RegionBranchPoint, found: RegionSuccessor[]) =>
      found.push(point === "parent" ? operation.regions[0] : "parent"),
    getEntrySuccessorOperands: ({ operation }: OpView) => operation.operands,
    getSuccessorInputs: ({ operation }: OpView, to: RegionSuccessor) =>
      to === "parent" ? operation.results : to.entry.arguments,
  },
  slice: {
    getArrayAttrMaxRanks: () => [1, 1, 1],
    getStaticOffsets: () => [0n],
    getStaticSizes: ({ operation }: OpView) => (operation.attribute("sizes") as DenseArrayAttr).bigints,
    getStaticStrides: () => [-1n],
    getOffsets: () => [],
    getSizes: ({ operation }: OpView) => operation.operands,
    getStrides: () => [],
  },
  verifyRegionResultAttribute(op: Operation, region: number, index: number, name: string) {
    throw op.error(`${name} on ${region}:${index}`);
  },
};
const errors = (...lines: string[]) => errorsIn(lines.join("\n"), contextWith(specs, hooks)).join();

describe("verifying interfaces", () => {
  const symbol = (attributes = "") => `"t.symbol"() {sym_name = "s"${attributes}}`;

  it("checks symbols", () => {
    expect(errors(symbol(', external, sym_visibility = "nested"'))).to.equal("");
    expect(errors(`"t.symbol"()`)).to.contain("'sym_name'");
    expect(errors(symbol(', sym_visibility = "secret"'))).to.contain('"public", "private" or "nested"');
    expect(errors(symbol(", external"))).to.contain("cannot be public");
    expect(errors(`${symbol()} : () -> i1`)).to.contain("cannot have results");
    expect(errors(`"t.scope"() ({`, symbol(), `"t.end"()`, "})")).to.contain("inside a symbol table");
    expect(errors(symbol(), `"unknown.op"() {sym_name = "s"}`)).to.equal(`'unknown.op' op redefines the symbol "s"`);
  });

  it("checks the users of symbols, unless the symbol is bad", () => {
    const user = `"t.user"() {to = @s}`;
    expect(errors(user, symbol(", callable"))).to.equal("");
    expect(errors(user, symbol())).to.contain("'t.user' op refers to a symbol");
    expect(errors(user, symbol(", external")))
      .to.contain("cannot be public")
      .and.not.contain("t.user");
  });

  it("checks functions, in part even without their hooks", () => {
    const func = (entry: string, attributes = "") =>
      `"t.func"() ({\n^b(${entry}):\n"t.end"()\n}) {function_type = (i1) -> i8${attributes}} : () -> ()`;
    expect(errors(func("%a: i1", ", arg_attrs = [{x.y}]"))).to.equal("");
    expect(errors(func("%a: i8"))).to.contain("takes (i8), but its type says (i1)");
    expect(errors(func("%a: i1, %b: i1"))).to.contain("takes (i1, i1)");
    expect(errors(func("%a: i1", ", arg_attrs = []"))).to.contain("'arg_attrs' must be an array of as many");
    expect(errors(func("%a: i1", ", arg_attrs = [{y}]"))).to.contain("needs a dialect prefix");
    expect(errors(func("%a: i1", ", res_attrs = [{t.y}]"))).to.contain("t.y on 0:0");
    expect(errorsIn(func("%a: i8"), contextWith(specs))).to.have.length(1);
    expect(errorsIn(func("%a: i1, %b: i1"), contextWith(specs))).to.be.empty;
  });

  it("checks casts", () => {
    expect(errors(applied("t.cast", ["i1"], ["i8"]))).to.equal("");
    expect(errors(applied("t.cast", ["i1"], ["i1"]))).to.contain("cannot cast (i1) to (i1)");
    expect(errors(applied("t.cast", ["i1"]))).to.contain("at least one result");
  });

  it("checks branches and their weights", () => {
    const branch = (target: string, attributes = "") =>
      errors(
        `"t.scope"() ({`,
        "^a(%v: i1):",
        `"t.br"(%v)[^b] {${attributes}} : (i1) -> ()`,
        `^b(${target}):`,
        `"t.end"()`,
        "})",
      );
    expect(branch("%x: i1", "branch_weights = array<i32: 1>") + branch("%w: f32, %x: i1", "produces")).to.equal("");
    expect(branch("")).to.contain("passes 1 value in place of 0 to successor #0");
    expect(branch("%x: i8")).to.contain("passes 'i1' in place of 'i8'");
    expect(branch("%x: i1", "branch_weights = array<i32: 1, 2>")).to.contain("2 weights");
    expect(branch("%x: i1", "branch_weights = array<i32: 0>")).to.contain("other than zero");
  });

  it("checks the edges into and out of regions", () => {
    const once = (inner: string, result: string) =>
      errors(
        `%v = "t.op"() : () -> i1`,
        `"t.once"(%v) ({`,
        `^a(%w: ${inner}):`,
        `"t.yield"(%w) : (${inner}) -> ()`,
        `}) : (i1) -> (${result})`,
      );
    expect(once("i1", "i1")).to.equal("");
    expect(once("i8", "i8")).to.contain("from its operands to region #0");
    expect(once("i1", "")).to.contain("from 't.yield' to its results");
  });

  it("checks slices", () => {
    const slice = (operands: string[], sizes: unknown) =>
      errors(applied("t.slice", operands, [], `sizes = array<i64: ${sizes}>`));
    expect(slice([], 4) + slice(["index"], BigInt(DYNAMIC))).to.equal("");
    expect(slice([], BigInt(DYNAMIC))).to.contain("1 dynamic size, but 0 operands");
    expect(slice([], -4)).to.contain("negative size -4");
    expect(slice([], "4, 4")).to.contain("as many offsets and strides as sizes");
  });

  it("wants an aliaser to be promotable", () => {
    expect(errors(`"t.alias"()`)).to.contain("needs PromotableOpInterface");
  });
});
