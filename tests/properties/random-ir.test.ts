import { expect } from "chai";
import fc from "fast-check";
import { bundledDialects } from "../support/bundled.js";
import * as ods from "../../runtime/index.js";
import { randomModule } from "../support/random-programs.js";
import { expectSameIR } from "../support/same-ir.js";

const few = (item, minLength = 0) => fc.array(item, { minLength, maxLength: 3 });
const text = fc.oneof(fc.string({ unit: "grapheme", maxLength: 4 }), fc.string({ unit: "binary-ascii", maxLength: 6 }));
const name = fc.oneof(fc.constantFrom("a", "b.c", "__proto__", "loc", "true", "0"), text).filter(Boolean);
const made = (make, ...parts) => fc.tuple(...parts).map((values) => make(...values));

const integer = made(
  ods.IntegerType.get,
  fc.integer({ min: 1, max: 130 }),
  fc.constantFrom("signless", "signed", "unsigned"),
);
const float = fc.constantFrom("f16", "bf16", "f32", "f64", "f80", "f128", "f8E5M2", "tf32").map(ods.FloatType.get);
const scalar = fc.oneof(integer, float, fc.constant(ods.index));
const shape = few(fc.constantFrom(0, 1, 7, 2 ** 40, ods.DYNAMIC));
const bitsOf = (type, bits) => BigInt.asUintN(type.width ?? 64, bits);
const bits = fc.bigInt(0n, 2n ** 130n);

function dense(element, extents, values) {
  const count = extents.reduce((product, extent) => product * extent, 1);
  const elements = Array.from({ length: count }, (_, index) => bitsOf(element, values[index % values.length]));
  return ods.DenseElementsAttr.fromBits(ods.RankedTensorType.get(extents, element), elements);
}

const { type, attribute, location } = fc.letrec((tie) => ({
  type: fc.oneof(
    { maxDepth: 2 },
    scalar,
    fc.constant(ods.none),
    made(ods.ComplexType.get, float),
    made(ods.VectorType.get, few(fc.integer({ min: 1, max: 9 })), scalar),
    made(ods.MemRefType.get, shape, scalar),
    made(
      (...[extents, element, encoding]) => ods.RankedTensorType.get(extents, element, { encoding }),
      shape,
      scalar,
      tie("attribute"),
    ),
    made(ods.TupleType.get, few(tie("type"))),
    made(ods.FunctionType.get, few(tie("type")), few(tie("type"))),
  ),
  attribute: fc.oneof(
    { maxDepth: 2 },
    made(ods.StringAttr.get, text),
    fc.constant(ods.UnitAttr.get()),
    made(
      (of, value) =>
        ods.IntegerAttr.get(of, of.signedness === "signed" ? BigInt.asIntN(of.width, value) : bitsOf(of, value)),
      integer,
      bits,
    ),
    made(
      (of, value) => ods.FloatAttr.fromBits(of, bitsOf(of, value)),
      float.filter(({ width }) => width !== 80),
      bits,
    ),
    made(ods.FloatAttr.get, float, fc.double()),
    made(dense, fc.oneof(integer, fc.constantFrom(ods.f16, ods.f64)), few(fc.constantFrom(1, 2, 6)), few(bits, 1)),
    made(ods.SymbolRefAttr.get, name, few(name)),
    made(ods.TypeAttr.get, tie("type")),
    made(ods.LocationAttr.get, tie("location")),
    made(ods.ArrayAttr.get, few(tie("attribute"))),
    few(fc.tuple(name, tie("attribute"))).map((entries) => ods.DictionaryAttr.get(new Map(entries))),
  ),
  location: fc.oneof(
    { maxDepth: 2 },
    fc.constant(ods.unknownLocation),
    made((...parts) => new ods.FileLineColLoc(...parts), text, fc.nat(), fc.nat()),
    made((...parts) => new ods.NameLoc(...parts), text, tie("location")),
    made((...parts) => new ods.CallSiteLoc(...parts), tie("location"), tie("location")),
    made(ods.FusedLoc.get, few(tie("location"))),
  ),
}));

const { op } = fc.letrec((tie) => ({
  op: fc.record({
    location,
    operands: few(fc.nat()),
    resultTypes: few(type),
    attributes: few(fc.tuple(name, attribute)),
    successors: few(fc.nat()),
    regions: fc.oneof({ maxDepth: 2 }, fc.constant([]), few(few(fc.tuple(few(type), few(tie("op"), 1))))),
  }),
}));

/** Operands are picked among the values that dominate the op, and successors among `targets`. */
function append(context, block, plans, outer, targets) {
  const values = [...outer, ...block.arguments];
  for (const plan of plans) {
    const pick = (choices, items) => (items.length > 0 ? choices.map((choice) => items[choice % items.length]) : []);
    const state = new ods.OperationState(context, "x.op", plan.location);
    state.operands = pick(plan.operands, values);
    state.resultTypes = plan.resultTypes;
    state.successors = plan === plans.at(-1) ? pick(plan.successors, targets) : [];
    for (const [key, value] of plan.attributes) state.setAttribute(key, value);
    state.regions = plan.regions.map((blockPlans) => {
      const region = new ods.Region();
      for (const [types] of blockPlans) region.insert(new ods.Block(types));
      const { blocks } = region;
      blocks.forEach((each, index) => append(context, each, blockPlans[index][1], values, blocks.slice(1)));
      return region;
    });
    block.insert(state.create());
    values.push(...block.last.results);
  }
}

function locationsIn(root) {
  const found = [];
  root.walk((each) => void found.push(String(each.location)));
  return found;
}

describe("printing and then parsing", () => {
  const newContext = () => new ods.Context(bundledDialects, { allowUnregistered: true });
  const MODES = [{}, { generic: true }, { debugInfo: true }, { debugInfo: true, localScope: true }];

  function expectIdentity(module) {
    for (const mode of MODES) {
      const printed = ods.printOperation(module, mode);
      const copy = ods.parseModule(module.context, printed).operation;
      expectSameIR(copy, module, printed);
      if (mode.debugInfo) expect(locationsIn(copy), printed).to.eql(locationsIn(module));
    }
  }

  it("gives back random ops, types, attributes and locations that were built through the API", () => {
    const property = fc.property(few(op), (plans) => {
      const module = ods.parseModule(newContext(), "module {}").operation;
      append(module.context, module.regions[0].entry, plans, [], []);
      expectIdentity(module);
    });
    fc.assert(property, { seed: 1, numRuns: 150, endOnFailure: true });
  });

  it("gives back random programs in the bundled dialects", () => {
    expectIdentity(ods.parseModule(newContext(), randomModule(1, 10)).operation);
  });
});
