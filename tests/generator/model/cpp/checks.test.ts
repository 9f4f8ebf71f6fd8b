// Generates one op for each predicate, and has the verifier judge IR with it.
import { expect } from "chai";
import { Context, parseModule, verify } from "ods-ts";
import { compileErrors, emptyProject, generatedProject, write } from "../../../support/user-project.js";
import { DECLARATIONS } from "./support.js";

const c = (code) => `CPred<[{${code}}]>`;
const ODD = c("isOdd($_self)");
const BROKEN = c("sizeof $_self");
const [I32, F32] = ["I32.predicate", "F32.predicate"];

/** A predicate, and what it accepts, rejects and leaves undecided. */
const ON_TYPES = [
  ["SignlessIntegerLike.predicate", ["i1", "vector<2xi8>", "tensor<*xi8>"], ["si8", "memref<2xi8>", "tensor<2xf32>"]],
  ["VectorOfLength<[4, 6]>.predicate", ["vector<2x3xf32>"], ["vector<5xf32>", "tensor<4xf32>"]],
  ["MemRefRankOf<[F32], [0, 2]>.predicate", ["memref<f32>", "memref<?x1xf32>"], ["memref<1xf32>", "memref<*xf32>"]],
  ["NestedTupleOf<[I32]>.predicate", ["tuple<>", "tuple<i32, tuple<i32>>"], ["tuple<tuple<f32>>", "i32"]],
  [c("isa<ScalableVectorType>($_self)"), ["vector<2x[2]xf32>"], ["vector<2xf32>", "f32"]],
  [c("cast<VectorType>($_self).getShape() == ArrayRef<int64_t>({2, 3})"), ["vector<2x3xi1>"], ["vector<2xi1>", "i1"]],
  [c("cast<ShapedType>($_self).getDimSize(1) != 2"), ["tensor<1x?xi1>"], ["tensor<1x2xi1>", "tensor<1xi1>", "i1"]],
  [
    c("ShapedType::isDynamic(cast<ShapedType>($_self).getShape().back())"),
    ["tensor<?xi1>"],
    ["tensor<1xi1>", "tensor<i1>"],
  ],
  [c("$_self.getIntOrFloatBitWidth() % 8 == 0"), ["i16", "f32"], ["i7", "index"]],
  [
    c("cast<BoxType>($_self).holdsAny<IndexType, FloatType>()"),
    ["!p.box<f32, 1>", "!p.box<index, 1>"],
    ["!p.box<i1, 1>"],
  ],
  [c("cast<BoxType>($_self).holdsBoxOf<IndexType>()"), ["!p.box<!p.box<index, 1>, 1>"], ["!p.box<index, 1>"]],
  [c("isa<::demo::p::P>($_self.getDialect())"), ["!p.box<i1, 1>"], ["i1"]],
  [c('$_self.getDialect().getNamespace() == "builtin"'), ["i1"], ["!p.box<i1, 1>"]],
  [c("verifyCompatibleShape($_self, $_self).succeeded() && $_self.isF32()"), ["f32"], ["i1"]],
  [c("cast<BoxType>($_self).isSingle()"), ["!p.box<i1, 1>"], ["!p.box<i1, 2>", "i1"]],
  [
    c("[&] { auto box = dyn_cast<BoxType>($_self); return !box || box.getContent().isF32(); }()"),
    ["i1", "!p.box<f32, 1>"],
    ["!p.box<i1, 1>"],
  ],
  [
    c("LLVM::isCompatibleVectorType($_self)"),
    ["vector<2xi8>", "vector<[2]xf16>"],
    ["vector<2xindex>", "vector<2x2xf32>", "f32"],
  ],
  [
    c("LLVM::isCompatibleOuterType($_self)"),
    ["i7", "f80", "vector<2xindex>"],
    ["si32", "index", "tf32", "vector<f32>"],
  ],
  [`Or<[${c("cast<VectorType>($_self).getRank() == 1")}, ${I32}]>`, ["i32", "vector<1xf32>"], ["f32"]],
  // The compiler rejects such tests where it can see through them.
  [c("isa<VectorType>($_self) && isa<MemRefType>($_self) && isa<TensorType>($_self)"), [], ["vector<1xf32>"]],
  [
    c("!isa<IntegerType>($_self) || isa<FloatType>($_self) && cast<FloatType>($_self).getWidth() == 8"),
    ["f32"],
    ["i8"],
  ],
  [
    c(
      "[](VectorType v) { return v.getRank() == 2 && (v.getRank() == 1 || v.getRank() == 2); }(cast<VectorType>($_self))",
    ),
    ["vector<1x1xi1>"],
    ["vector<1xi1>"],
  ],
  [`Or<[${ODD}, ${I32}]>`, ["i32"], [], ["f32"]],
  [`And<[${ODD}, ${I32}]>`, [], ["f32"], ["i32"]],
  [`Neg<And<[${BROKEN}, ${I32}]>>`, ["f32"], [], ["i32"]],
  [`Neg<Or<[${ODD}, ${F32}]>>`, [], ["f32"], ["i32"]],
  [`And<[Or<[${ODD}, ${F32}]>, And<[Neg<Or<[${BROKEN}, ${I32}]>>]>]>`, [], ["i32"], ["f32"]],
  [`TupleOf<[Type<And<[${ODD}, ${I32}]>>]>.predicate`, ["tuple<>"], ["tuple<i32, f32>"], ["tuple<i32>"]],
];

const ON_ATTRIBUTES = [
  [
    c("all_of(cast<ArrayAttr>($_self).getAsRange<TypeAttr>(), [](auto a) { return a.getValue().isFloat8E5M2(); })"),
    ["[f8E5M2]"],
    ["[f32]", "[1]"],
  ],
  ["ConfinedAttr<I8Attr, [IntMinValue<0>]>.predicate", ["127 : i8"], ["255 : i8", "1 : i16", '"1"']],
  ["ConfinedAttr<I8Attr, [IntPowerOf2]>.predicate", ["64 : i8", "128 : i8"], ["0 : i8", "3 : i8"]],
  [c("cast<IntegerAttr>($_self).getValue().getZExtValue() == 255"), ["-1 : i8"], ["-1 : i16"]],
  [c("cast<IntegerAttr>($_self).getValue() == 255"), ["-1 : i8"], ["-1 : i16"]],
  [c("cast<IntegerAttr>($_self).getInt() == 9007199254740993"), ["9007199254740993"], ["9007199254740992"]],
  [c("llvm::is_contained({1, 2}, cast<IntegerAttr>($_self).getInt())"), ["2"], ["3", "unit"]],
  [c("cast<BoolAttr>($_self).getValue()"), ["true"], ["false"]],
  [c("cast<StringAttr>($_self).getValue().size() == 2"), ['"ab"', '"é"'], ['"a"']],
  [
    "ConfinedAttr<DenseI64ArrayAttr, [DenseArrayStrictlySorted<DenseI64ArrayAttr>]>.predicate",
    ["array<i64: 2, 10>"],
    ["array<i64: 2, 2>", "array<i64: 3, 2>", "array<i32: 1>"],
  ],
  ["I64ArrayAttr.predicate", ["[]", "[1]"], ["[1, 1 : i32]", "1"]],
  [
    "IndexElementsAttr.predicate",
    ["dense<1> : tensor<2xindex>"],
    ["dense<1> : tensor<2xi64>", "dense<1.0> : tensor<2xf32>"],
  ],
];

/** The op has an operand `a`, an optional one `b`, and an optional attribute `n`. A case gives all three. */
const ON_OPS = [
  [c("$a.getType() == $b.getType()"), [["i1", "i1"], ["i1"]], [["i1", "i8"]]],
  [`Neg<${c("$a.getType() == $b.getType()")}>`, [["i1", "i8"]], [["i1", "i1"]]],
  [c("bool(getB()) == getN().has_value()"), [["i1"], ["i1", "i1", "n = 1"]], [["i1", "i1"]]],
  [
    c("!getNAttr() || *$n < cast<ShapedType>(getA().getType()).getRank()"),
    [["i1"], ["tensor<1xi1>", "i1", "n = 0"]],
    [["tensor<1xi1>", "i1", "n = 1"]],
  ],
  [c("$_op.getOperand(1).getType().isIndex()"), [["i1", "index"]], [["index"]]],
  [
    c("OpTrait::util::getBroadcastedType($a.getType(), $b.getType())"),
    [
      ["tensor<2x1xi1>", "tensor<?xi1>"],
      ["i1", "vector<2xi1>"],
    ],
    [
      ["tensor<2xi1>", "tensor<3xi1>"],
      ["i1", "i8"],
    ],
  ],
];

const GROUPS = {
  type: {
    rows: ON_TYPES,
    declare: (predicate) => `> { let results = (outs Type<${predicate}, "fitting">:$r); }`,
    use: (name, type) => `"${name}"() : () -> (${type})`,
  },
  attribute: {
    rows: ON_ATTRIBUTES,
    declare: (predicate) => `> { let arguments = (ins Attr<${predicate}, "fitting">:$a); }`,
    use: (name, attribute) => `"${name}"() <{a = ${attribute}}> : () -> ()`,
  },
  op: {
    rows: ON_OPS,
    declare: (predicate) =>
      `, [PredOpTrait<"fitting", ${predicate}>]> { let arguments = (ins AnyType:$a, Optional<AnyType>:$b, OptionalAttr<I64Attr>:$n); }`,
    use: (name, [a, b, properties = ""]) =>
      `%v:2 = "builtin.unrealized_conversion_cast"() : () -> (${a}, ${b ?? a})
       "${name}"(%v#0${b ? ", %v#1" : ""}) <{${properties}}> : (${b ? `${a}, ${b}` : a}) -> ()`,
  },
};

describe("translated checks", () => {
  let project;
  let definition;

  before(async () => {
    const ops = Object.entries(GROUPS).flatMap(([kind, { rows, declare }]) =>
      rows.map(([predicate], row) => `def P_${kind}${row} : Op<P, "${kind}${row}"${declare(predicate)}`),
    );
    const input = write(emptyProject("checks-input"), "P.td", DECLARATIONS + ops.join("\n"));
    project = generatedProject("checks", { inputs: [input] });
    definition = (await project.load("generated/dialects/p.ts")).PDialect;
  });

  function verdict(text, functions = {}) {
    const context = new Context([definition.withSomeHooks({ functions })]);
    const { diagnostics: errors, unchecked } = verify(parseModule(context, text, { verify: false }));
    if (errors.length > 0) expect(errors[0].message).to.contain("fitting");
    return errors.length > 0 ? "rejected" : unchecked.length > 0 ? "undecided" : "accepted";
  }

  it("compile", () => expect(compileErrors(project.files)).to.deep.equal([]));

  for (const [kind, { rows, use }] of Object.entries(GROUPS)) {
    rows.forEach(([predicate, accepted, rejected, undecided = []], row) => {
      it(predicate, () => {
        for (const [expected, cases] of Object.entries({ accepted, rejected, undecided })) {
          for (const given of cases) expect(verdict(use(`p.${kind}${row}`, given)), String(given)).to.equal(expected);
        }
      });
    });
  }

  it("ask a hook once it is supplied", () => {
    const name = `p.type${ON_TYPES.findIndex(([predicate]) => predicate.includes("isOdd"))}`;
    const functions = { isOdd: (type) => type.width % 2 === 1 };
    expect(verdict(GROUPS.type.use(name, "i7"), functions)).to.equal("accepted");
    expect(verdict(GROUPS.type.use(name, "i8"), functions)).to.equal("rejected");
  });
});
