// Whatever format an op has, what is printed for it is read back as the same op.
import { expect } from "chai";
import fc from "fast-check";
import * as ods from "ods-ts";
import { generate } from "../../generator/index.js";
import { expectSameIR } from "../support/same-ir.js";
import { emptyProject, generatedProject, write } from "../support/user-project.js";

const SEED = Number(process.env.FUZZ_SEED ?? 1);
const FORMAT_COUNT = 120;
const MODULE_COUNT = 500;

const PRELUDE = `include "mlir/IR/OpBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
def Z : Dialect { let name = "z"; let cppNamespace = "::z"; }
def Way : I32EnumAttr<"Way", "way", [I32EnumAttrCase<"up", 0>, I32EnumAttrCase<"to", 1>, I32EnumAttrCase<"a", 2, "a b">]> { let cppNamespace = "::z"; }
def Tag : AttrDef<Z, "Tag"> { let mnemonic = "tag"; let parameters = (ins "int":$n); let assemblyFormat = "\`<\` $n \`>\`"; }
def ScopeOp : Op<Z, "scope", [OpAsmOpInterface, NoTerminator, SingleBlock]> { let regions = (region AnyRegion:$body); let assemblyFormat = "$body attr-dict"; let extraClassDeclaration = [{ static ::llvm::StringRef getDefaultDialect() { return "z"; } }]; }
def UpOp : Op<Z, "up"> { let assemblyFormat = "attr-dict"; }
def PlainOp : Op<Z, "plain">;
`;

const ANY_ATTRIBUTES = ["1 : i8", "-2.5 : f32", '"s"', "@f", "[1]", "{k}", "unit", "i32", "(i1) -> i1", "#z.tag<1>"];
// What a member is, how it is declared, and the values that it may have. `undefined` leaves it out.
const MEMBERS = [
  ["operand", "I32", [1]],
  ["operand", "Optional<I32>", [0, 1]],
  ["operand", "Variadic<I32>", [0, 1, 2]],
  ["typed operand", "Optional<AnyType>", [0, 1]],
  ["typed operand", "Variadic<AnyType>", [0, 1, 2]],
  ["result", "Optional<AnyType>", [0, 1]],
  ["result", "Variadic<AnyType>", [0, 1, 2]],
  ["region", "AnyRegion", ["{}", "{ ^b: }", "{ z.up }", "{ ^b(%b: i1): }"]],
  ["attribute", "I32Attr", ["1 : i32", "-1 : i32"]],
  ["attribute", "AnyAttr", [...ANY_ATTRIBUTES, "affine_map<() -> ()>"]],
  ["attribute", "OptionalAttr<AnyAttr>", [undefined, undefined, ...ANY_ATTRIBUTES]],
  ["attribute", "OptionalAttr<I32Attr>", [undefined, "2 : i32"]],
  ["attribute", 'DefaultValuedAttr<I64Attr, "3">', ["3", "4"]],
  ["attribute", "OptionalAttr<StrAttr>", [undefined, '"s"']],
  ["attribute", "OptionalAttr<SymbolNameAttr>", [undefined, '"s"']],
  ["attribute", "OptionalAttr<SymbolRefAttr>", [undefined, "@a", "@a::@b"]],
  ["attribute", "OptionalAttr<TypeAttr>", [undefined, "f32", "() -> ()"]],
  ["attribute", "OptionalAttr<DictionaryAttr>", [undefined, "{}", "{k}"]],
  ["attribute", "OptionalAttr<DenseI32ArrayAttr>", [undefined, "array<i32>", "array<i32: 1>"]],
  ["attribute", "OptionalAttr<Way>", [undefined, "0 : i32", "1 : i32", "2 : i32"]],
  ["attribute", "OptionalAttr<Tag>", [undefined, "#z.tag<2>"]],
  ["attribute", "UnitAttr", [undefined, "unit"]],
  ["attribute", 'DefaultValuedProp<I32Prop, "0">', ["0 : i32", "5 : i32"]],
  ["attribute", "OptionalProp<I64Prop>", ["[]", "[6]"]],
];
const LITERALS = [",", ",", ":", "(", ")", "[", "<", "{", "->", "=", "up", "to", "loc", "attributes", ""];

const literal = fc.constantFrom(...LITERALS).map((text) => `\`${text}\``);
const part = fc.record({
  member: fc.constantFrom(...MEMBERS),
  before: fc.array(literal, { maxLength: 2 }),
  place: fc.constantFrom("bare", "bare", "group", "group", "else", "clause", "beside the anchor", "left out"),
});
const shape = fc.record({
  parts: fc.array(part, { minLength: 1, maxLength: 3 }),
  dictionary: fc.constantFrom("attr-dict", "attr-dict", "attr-dict-with-keyword", "prop-dict attr-dict"),
  dictionaryAt: fc.nat(3),
});

function declare({ parts, dictionary, dictionaryAt }, index) {
  const elements = parts.map(({ member: [kind], before, place }, n) => {
    const variable = kind === "result" ? `type($m${n})` : `$m${n}`;
    const [lead, rest] = [before.join(" "), kind === "typed operand" ? `\`:\` type($m${n})` : ""];
    return {
      bare: `${lead} ${variable} ${rest}`,
      group: `(${lead} ${variable}^ ${rest})?`,
      else: `(${lead} ${variable}^ ${rest}) : (\`to\`)?`,
      clause: `oilist(\`key${n}\` ${variable} ${rest})`,
      "beside the anchor": `(\`on\` $anchor${n}^ ${lead} ${variable} ${rest})?`,
      "left out": kind === "attribute" ? "" : `${variable} ${rest}`,
    }[place];
  });
  elements.splice(dictionaryAt, 0, dictionary);
  const members = (...kinds) =>
    parts.flatMap(({ member: [kind, type] }, n) => (kinds.includes(kind) ? `${type}:$m${n}` : []));
  const anchors = parts.flatMap(({ place }, n) => (place === "beside the anchor" ? `UnitAttr:$anchor${n}` : []));
  const traits = [
    "NoTerminator",
    ...(members("operand", "typed operand").length > 1 ? ["AttrSizedOperandSegments"] : []),
    ...(members("result").length > 1 ? ["AttrSizedResultSegments"] : []),
    "SingleBlock",
  ];
  return (
    `def Op${index} : Op<Z, "op${index}", [${traits}]> { ` +
    `let arguments = (ins ${[...members("operand", "typed operand", "attribute"), ...anchors]}); ` +
    `let results = (outs ${members("result")}); let regions = (region ${members("region")}); ` +
    `let assemblyFormat = "${elements.join(" ")}"; }`
  );
}

/** The generic form of some op of a shape. */
function instanceOf({ parts }, index) {
  const choices = parts.map(({ member }) => fc.tuple(fc.constantFrom(...member[2]), fc.boolean()));
  return fc.tuple(fc.tuple(...choices), fc.constantFrom("", "", "{note}")).map(([chosen, note]) => {
    const values = (...kinds) => chosen.flatMap(([value], n) => (kinds.includes(parts[n].member[0]) ? [value] : []));
    const [operands, results, regions] = [values("operand", "typed operand"), values("result"), values("region")];
    const properties = [
      ...chosen.flatMap(([value], n) => (parts[n].member[0] === "attribute" && value ? `m${n} = ${value}` : [])),
      ...chosen.flatMap(([, isOn], n) => (isOn && parts[n].place === "beside the anchor" ? `anchor${n}` : [])),
      ...(operands.length > 1 ? [`operandSegmentSizes = array<i32: ${operands}>`] : []),
      ...(results.length > 1 ? [`resultSegmentSizes = array<i32: ${results}>`] : []),
    ];
    const repeat = (text, counts) => counts.flatMap((count) => Array(count).fill(text));
    return (
      `"z.op${index}"(${repeat("%x", operands)}) ${properties.length > 0 ? `<{${properties}}>` : ""} ` +
      `${regions.length > 0 ? `(${regions})` : ""} ${note} : (${repeat("i32", operands)}) -> (${repeat("i32", results)})`
    );
  });
}

/** The shapes whose formats the generator takes, with their numbers. */
function acceptedShapes(folder) {
  let shapes = fc.sample(shape, { seed: SEED, numRuns: FORMAT_COUNT }).map((each, index) => [each, index]);
  const firstLine = PRELUDE.split("\n").length;
  for (;;) {
    const input = write(folder, "Z.td", PRELUDE + shapes.map((each) => declare(...each)).join("\n"));
    const { ok, messages } = generate({ inputs: [input] });
    if (ok) return { shapes, input };
    const refused = new Set([...messages.matchAll(/Z\.td:(\d+):\d+: error/g)].map(([, line]) => line - firstLine));
    const left = shapes.filter((_, position) => !refused.has(position));
    expect(left.length, messages).to.be.below(shapes.length);
    shapes = left;
  }
}

describe("ops with random formats", () => {
  it("are read back as they were printed", async () => {
    const { shapes, input } = acceptedShapes(emptyProject("random-formats-td"));
    expect(shapes.length).to.be.above(FORMAT_COUNT / 3);
    const project = generatedProject("random-formats", { inputs: [input] });
    const context = new ods.Context((await project.load("generated/index.ts")).default);
    const op = fc.oneof(
      { weight: 4, arbitrary: fc.oneof(...shapes.map((each) => instanceOf(...each))) },
      { weight: 1, arbitrary: fc.constantFrom("z.up", '"z.plain"() : () -> ()') },
    );
    const counts = { custom: 0, generic: 0 };
    const roundTrip = (ops, isInScope, debugInfo) => {
      const body = isInScope ? `z.scope {\n${ops.join("\n")}\n}` : ops.join("\n");
      const module = ods.parseModule(context, `%x = builtin.unrealized_conversion_cast to i32\n${body}`);
      const text = ods.printOperation(module, { debugInfo });
      expectSameIR(ods.parseModule(context, text).operation, module.operation, text);
      counts.generic += text.match(/"z\.op\d/g)?.length ?? 0;
      counts.custom += text.match(/ (z\.)?op\d/g)?.length ?? 0;
    };
    const ops = fc.array(op, { minLength: 1, maxLength: 8 });
    fc.assert(fc.property(ops, fc.boolean(), fc.boolean(), roundTrip), { seed: SEED, numRuns: MODULE_COUNT });
    // Both outcomes must be common, or the generic form alone would pass.
    expect(counts.generic).to.be.above(MODULE_COUNT / 10);
    expect(counts.custom).to.be.above(counts.generic);
  });
});
