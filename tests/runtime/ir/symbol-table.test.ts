import { expect } from "chai";
import { SymbolRefAttr } from "../../../runtime/core/attributes/index.js";
import { cloneOperation } from "../../../runtime/core/ir/clone.js";
import {
  setSymbolVisibility,
  symbolName,
  SymbolTableCache,
  symbolVisibility,
} from "../../../runtime/core/ir/symbol-table.js";
import { findSymbolUses } from "../../../runtime/core/ir/symbol-uses.js";
import { read } from "../verifier/harness.js";

function program() {
  const module = read(`"t.op"() {sym_name = "f", uses = [{deep = @m::@f}]}
    "builtin.module"() ({
      "t.op"() {sym_name = "f", uses = @f}
    }) {sym_name = "m", t.uses = @f}
    "unknown.op"() ({
      "t.op"()
    })`);
  const [outer, nested, unknown] = module.regions[0].entry.operations;
  const [inner, hidden] = [nested, unknown].map((op) => op.regions[0].entry.operations[0]);
  return { module, outer, nested, inner, hidden, symbols: new SymbolTableCache() };
}

describe("symbol tables", () => {
  it("resolves a reference in the nearest table only", () => {
    const { outer, inner, hidden, symbols } = program();
    expect(symbols.lookup(outer, "f")).to.equal(outer);
    expect(symbols.lookup(inner, "f")).to.equal(inner);
    expect(symbols.lookup(outer, SymbolRefAttr.get("m", ["f"]))).to.equal(inner);
    expect(symbols.lookup(outer, SymbolRefAttr.get("f", ["f"]))).to.equal(undefined);
    expect(symbols.lookup(inner, "m")).to.equal(undefined);
    expect(symbols.lookup(hidden, "f")).to.equal(undefined);
  });

  it("inserts under a name that is free, and erases", () => {
    const { module, outer, symbols } = program();
    const table = symbols.table(module);
    const copy = cloneOperation(outer);
    expect([table.insert(outer), table.insert(copy), symbolName(copy)]).to.eql(["f", "f_0", "f_0"]);
    expect(module.regions[0].entry.last).to.equal(copy);
    expect(table.lookup("f_0")).to.equal(copy);
    table.erase(copy);
    expect([table.lookup("f_0"), copy.block]).to.eql([undefined, undefined]);
  });

  it("stores only a visibility other than public", () => {
    const { outer } = program();
    setSymbolVisibility(outer, "private");
    expect(symbolVisibility(outer)).to.equal("private");
    setSymbolVisibility(outer, "public");
    expect([symbolVisibility(outer), outer.attribute("sym_visibility")]).to.eql(["public", undefined]);
  });

  it("finds uses in nested attributes and nested tables", () => {
    const { module, outer, nested, inner } = program();
    const uses = findSymbolUses(module);
    const usersOf = (symbol: typeof outer) => uses.get(symbol)?.map(({ user }) => user);
    expect(usersOf(outer)).to.have.ordered.members([nested]);
    expect(usersOf(nested)).to.have.ordered.members([outer]);
    expect(usersOf(inner)).to.have.ordered.members([outer, inner]);
  });
});
