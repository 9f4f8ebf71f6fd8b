import { expect } from "chai";
import fc from "fast-check";
import { affineSize, evaluateAffine, simplifyAffine } from "../../../runtime/authoring/index.js";
import * as affine from "../../../runtime/dialects/affine/index.js";
import { buildFunc } from "../../../runtime/dialects/func/index.js";
import * as ods from "../../../runtime/index.js";
import { LoopLikeOpInterface } from "../../../runtime/interfaces/index.js";
import { canonicalize } from "../../../runtime/passes/index.js";
import { bundledDialects } from "../../support/bundled.js";

const { term } = affine;
const { f32, index } = ods;
const context = new ods.Context(bundledDialects);
const parse = (text) => ods.parseModule(context, text).operation;

describe("affine expressions", () => {
  const { expr } = fc.letrec((tie) => {
    const constant = (min, max) => fc.integer({ min, max }).map(ods.affineConstant);
    const divisor = fc.oneof(constant(1, 12), constant(1, 4), fc.constant(ods.affineSymbol(0)));
    const apply = (operators, rhs) =>
      fc.tuple(fc.constantFrom(...operators), tie("expr"), rhs).map(([f, x, y]) => f(x, y));
    return {
      expr: fc.oneof(
        { maxDepth: 5 },
        fc.oneof(fc.constantFrom(ods.affineDim(0), ods.affineDim(1), ods.affineSymbol(0)), constant(-12, 12)),
        apply([ods.affineAdd, ods.affineSub], tie("expr")),
        apply([ods.affineMul], constant(-6, 6)),
        apply([ods.affineFloorDiv, ods.affineCeilDiv, ods.affineMod], divisor),
      ),
    };
  });

  /** Small numbers, so that JavaScript's own arithmetic is exact. */
  function valueOf(node, dims, symbol) {
    if (node.kind === "constant") return Number(node.value);
    if (!node.lhs) return node.kind === "dim" ? dims[node.position] : symbol;
    const [x, y] = [node.lhs, node.rhs].map((side) => valueOf(side, dims, symbol));
    const floor = Math.floor(x / y);
    return { add: x + y, mul: x * y, floordiv: floor, ceildiv: Math.ceil(x / y), mod: x - floor * y }[node.kind];
  }

  it("keep their values when they are simplified", () => {
    const small = fc.integer({ min: -40, max: 40 });
    const property = fc.property(expr, fc.tuple(small, small), fc.integer({ min: 1, max: 9 }), (each, dims, symbol) => {
      const value = evaluateAffine(simplifyAffine(each), dims.map(BigInt), [BigInt(symbol)]);
      expect(value).to.equal(BigInt(valueOf(each, dims, symbol)));
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it("have no value where they divide by zero", () => {
    expect(evaluateAffine(ods.affineFloorDiv(ods.affineDim(0), ods.affineSymbol(0)), [1n], [0n])).to.equal(undefined);
  });

  it("stop growing when a chain of applies is composed", () => {
    const step = "affine.apply affine_map<(d0) -> (d0 floordiv 3 + d0 mod 5 * 7)>";
    const chain = Array.from({ length: 60 }, (_, n) => `%v${n + 1} = ${step}(%v${n})`).join("\n");
    const module = parse(`func.func @f(%v0: index) -> index { ${chain} return %v60 : index }`);
    expect(new ods.PassManager().add(canonicalize()).run(module)).to.eql([]);
    const sizes = module.findAll(affine.AffineApplyOp).map(({ map }) => affineSize(map.results[0]));
    expect(sizes.length).to.be.within(2, 30);
    expect(Math.max(...sizes)).to.be.at.most(256);
  });
});

describe("affine builders", () => {
  const grid = ods.MemRefType.get([8, 8], f32);
  const build = (body) => buildFunc(new ods.Builder(context), { name: "f", inputs: [grid, index] }, body).operation;

  it("tell symbols from dimensions, and take in constants and applies", () => {
    const built = build((b, m, n) => {
      affine.buildAffineFor(b, { lowerBound: [term(n).minus(8), 0], upperBound: n, step: 2 }, (b, i) => {
        const next = affine.buildAffineValue(b, term(n).times(i).plus(1));
        expect(affine.buildAffineValue(b, term(i).plus(n).minus(n))).to.equal(i);
        const x = affine.buildAffineLoad(b, m, [term(next).mod(8), term(i).ceilDiv(n)]);
        affine.buildAffineIf(b, {
          conditions: [term(i).above(2), term(i).atMost(n), term(n).equals(6)],
          then: (b) => affine.buildAffineStore(b, x, m, [0, term(i).floorDiv(2)]),
        });
        affine.buildAffineMin(b, [i, 4]);
      });
    });
    expect(ods.verify(built).diagnostics).to.eql([]);
    const expected = parse(`func.func @f(%m: memref<8x8xf32>, %n: index) {
      affine.for %i = max affine_map<()[s0] -> (s0 - 8, 0)>()[%n] to %n step 2 {
        %next = affine.apply affine_map<(d0)[s0] -> (d0 * s0 + 1)>(%i)[%n]
        %x = affine.load %m[(%i * symbol(%n) + 1) mod 8, %i ceildiv symbol(%n)] : memref<8x8xf32>
        affine.if affine_set<(d0)[s0] : (d0 - 3 >= 0, -d0 + s0 >= 0, s0 - 6 == 0)>(%i)[%n] {
          affine.store %x, %m[0, %i floordiv 2] : memref<8x8xf32>
        }
        %least = affine.min affine_map<(d0) -> (d0, 4)>(%i)
      }
      return
    }`).regions[0].entry.first;
    expect(ods.printOperation(built, { localScope: true })).to.equal(
      ods.printOperation(expected, { localScope: true }),
    );
  });

  it("refuse a product of two counters", () => {
    const square = (b, m) =>
      affine.buildAffineFor(b, { upperBound: 3 }, (b, i) => void affine.buildAffineLoad(b, m, [term(i).times(i), 0]));
    expect(() => build(square)).to.throw("is not affine");
  });
});

describe("affine.for as a loop", () => {
  const loopOver = (range) =>
    parse(
      `func.func @f(%n: index) { affine.for %i = ${range} { "arith.addi"(%i, %i) : (index, index) -> index } return }`,
    ).findAll(LoopLikeOpInterface)[0];
  const shifted = (by) => `affine_map<()[s0] -> (s0 + ${by})>()[%n]`;

  it("counts its iterations where the bounds differ by a constant", () => {
    const ranges = ["0 to 10 step 3", "5 to 2", `%n to ${shifted(4)}`, "0 to %n"];
    expect(ranges.map((range) => loopOver(range).getStaticTripCount())).to.eql([4n, 0n, 4n, undefined]);
  });

  it("puts the body in place of one iteration", () => {
    const loop = loopOver(`${shifted(2)} to ${shifted(3)}`);
    const { block } = loop.operation;
    expect(loop.promoteIfSingleIteration(new ods.Rewriter(context))).to.equal(true);
    expect(block.operations.map(({ name }) => name)).to.eql(["affine.apply", "arith.addi", "func.return"]);
  });
});

describe("a subscript that was found valid", () => {
  it("is judged again once what it is computed from has changed", () => {
    const text = `func.func @f(%m: memref<?xindex>) {
      affine.for %i = 0 to 9 {
        %loaded = affine.load %m[%i] : memref<?xindex>
        %next = affine.apply affine_map<(d) -> (d + 1)>(%i)
        %item = affine.load %m[%next] : memref<?xindex>
      }
      return
    }`;
    const { operation } = ods.parseModule(new ods.Context(bundledDialects), text);
    const [apply] = operation.findAll(affine.AffineApplyOp);
    apply.operation.operandUses[0].set(apply.operation.previous.results[0]);
    expect(ods.verify(operation).diagnostics[0].message).to.include("varies only with the counters of affine loops");
  });
});
