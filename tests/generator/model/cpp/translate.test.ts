import { expect } from "chai";
import fc from "fast-check";
import { emitShape, emitValueType, usesBinding } from "../../../../generator/emit/expressions/index.js";
import * as cpp from "../../../../generator/model/cpp/index.js";
import { CppParser } from "../../../../generator/model/cpp/parser.js";
import { ANY_TYPE, BOOL } from "../../../../generator/model/index.js";
import { DiagnosticError } from "../../../../generator/tablegen/index.js";
import { emit, load, newModule } from "./support.js";

describe("the predicate language", () => {
  const { scope } = load();
  const subject = { scope, hookName: "whole", self: ANY_TYPE, variables: [{ name: "n", type: { kind: "size" } }] };
  const typeOf = (text) => cpp.parseCppType(text, scope);
  const translate = (text, type) => cpp.translateExpression({ text }, subject, typeOf(type));

  it("has a grammar that passes Chevrotain's checks", () => {
    expect(() => new CppParser(true)).not.to.throw();
  });

  describe("C++ types", () => {
    for (const [text, output, input = output] of [
      ["unsigned  int", "number"],
      ["std::size_t", "number"],
      ["uint64_t", "bigint", "number | bigint"],
      ["const char *", "string"],
      ["::llvm::ArrayRef<int64_t>", "readonly bigint[]", "readonly (number | bigint)[]"],
      ["SmallVector<SmallVector<bool, 4>>", "readonly (readonly boolean[])[]"],
      ["::llvm::SmallVectorImpl<::mlir::Value> &", "ods.Value[]"],
      ["const SmallVectorImpl<Type> &", "readonly ods.Type[]"],
      ["FailureOr<std::pair<StringRef, Operation *>>", "readonly [string, ods.Operation] | undefined"],
      ["DenseMap<Value, BoxType> &", "Map<ods.Value, BoxType>"],
      ["const SmallPtrSetImpl<OpOperand *> &", "ReadonlySet<ods.Use>"],
      ["function_ref<void(Value, Value v)>", "(value1: ods.Value, value2: ods.Value) => void"],
      ["std::optional<function_ref<bool()>>", "(() => boolean) | undefined"],
      ["TypedValue<MemRefType>", "ods.Value<ods.MemRefType>"],
      ["DenseI64ArrayAttr", 'ods.DenseArrayAttr<ods.IntegerType<64, "signless">>'],
      ["::demo::p::Color", "Color"],
      ["Mode", "readonly Mode[]", "ods.Flags<Mode>"],
      ["other::VectorType", "unknown"],
      ["constructor", "unknown"],
      ["int (*)[3] */", "unknown"],
    ]) {
      it(text, () => {
        expect(emitValueType(typeOf(text), newModule(), "output")).to.equal(output);
        expect(emitValueType(typeOf(text), newModule(), "input")).to.equal(input);
      });
    }
  });

  describe("values", () => {
    for (const [text, type, expected] of [
      ["0x10u + 010 + 1'000", "int", "1024"],
      ["1 + 2 * 3 - 8 / 3 % 5", "int", "5"],
      ["(1 << 40) >> 1", "int64_t", "549755813888n"],
      ["static_cast<uint64_t>(-1)", "uint64_t", "18446744073709551615n"],
      ["BoxType::kUnset", "uint32_t", "4294967295"],
      ["std::numeric_limits<int16_t>::min()", "int", "-32768"],
      ["-std::numeric_limits<double>::infinity()", "double", "-Infinity"],
      ["(int8_t)200", "int", "-56"],
      ["-1.5e1f", "double", "-15"],
      ["n - (n - 1)", "int64_t", "BigInt(n - (n - 1))"],
      ["n < 2 || n > 4", "bool", "n < 2 || n > 4"],
      ['"a\\"`${x}" "\\x41\\n"', "StringRef", '"a\\"`${x}A\\n"'],
      ["{}", "ArrayRef<int>", "[]"],
      ["{}", "SmallVector", "[]"],
      ["{ static_cast<int64_t>(1), 2 }", "ArrayRef<int64_t>", "[1n, 2n]"],
      ["{1, 2}", "DenseI32ArrayAttr", "ods.DenseArrayAttr.get(ods.i32, [1n, 2n])"],
      ["{}", "ArrayAttr", "ods.ArrayAttr.get([])"],
      ["StringAttr()", "std::optional<StringAttr>", "undefined"],
      ["::demo::p::Color::Blue", "Color", '"blue"'],
      ["static_cast<Color>(4)", "Color", '"blue"'],
      ["alias::Color::Red", "Color", '"red"'],
      ["Mode::Write | Mode::Read", "Mode", '["read", "write"]'],
      ["~Mode::Read", "Mode", '["write"]'],
      ["Mode::None", "Mode", "[]"],
      ["$_builder.getI32Type()", "Type", "ods.i32"],
      ["$_builder.getIntegerType(8, /*isSigned=*/false);", "Type", 'ods.IntegerType.get(8, "unsigned")'],
      ["$_builder.getType<Float8E5M2Type>()", "Type", 'ods.FloatType.get("f8E5M2")'],
      ["BoxType::get($_ctxt, $_self, 3)", "Type", "BoxType.get({ content: self, count: 3n })"],
      ["$_builder.getType<BoxType>($_self)", "Type", "BoxType.get({ content: self })"],
    ]) {
      it(`${text} as ${type}`, () => expect(emit(translate(text, type))).to.equal(expected));
    }
  });

  describe("hooks", () => {
    for (const [text, type, name, signature] of [
      ["ns::isFine($_self, n)", "bool", "isFine", "(type: ods.Type, value: number) => boolean"],
      ["isa<ns::OddType>($_self)", "bool", "isOddType", "(type: ods.Type) => boolean"],
      ["cast<OddType>($_self).getDepth() > 2", "bool", "OddType_getDepth", "(type: ods.Type) => number"],
      ["cast<OddType>($_self).getItem().isF32()", "bool", "OddType_getItem", "(type: ods.Type) => ods.Type"],
      ["lookUp($_self).isSet()", "bool", "lookUp_isSet", "(type: ods.Type) => boolean"],
      ["BoxType::get($_ctxt)", "Type", "BoxType_get", "() => BoxType"],
      ["cast<BoxType>($_self).loops()", "bool", "BoxType_loops", "(type: BoxType) => boolean"],
      ["static_cast<Color>(3)", "Color", "whole", "(type: ods.Type, value: number) => Color"],
      ["--n */ `", "int", "whole", "(type: ods.Type, value: number) => number"],
      ["1 / 0", "int", "whole", "(type: ods.Type, value: number) => number"],
    ]) {
      it(`${text} needs ${name}`, () => {
        const [expression, module] = [translate(text, type), newModule()];
        emit(expression, module);
        expect(cpp.hooksIn(expression)).to.deep.equal([name]);
        expect(module.groupHooks).to.deep.equal([{ group: "functions", name, type: signature }]);
        expect(usesBinding(expression, "context")).to.equal(true);
        expect(cpp.tryTranslateExpression({ text }, subject, typeOf(type))).to.equal(undefined);
      });
    }
  });

  it("translates a body only if it changes nothing and needs no hook", () => {
    const body = (text, type) => cpp.tryTranslateBody({ text }, subject, typeOf(type));
    expect(emit(body(" /* nothing */ ", "void"))).to.equal("undefined");
    expect(emit(body("return ::mlir::success();", "LogicalResult"))).to.equal("true");
    expect(emit(body("auto m = n * 2; if (m > 4) { return 4; } return m;", "size_t"))).to.equal(
      "n * 2 > 4 ? 4 : n * 2",
    );
    for (const text of ["", "n = 1; return n;", "return unknown();", "if (n) return 1;"]) {
      expect(body(text, "int"), text).to.equal(undefined);
    }
    expect(body("return erase();", "void")).to.equal(undefined);
  });

  it("asks a hook about an interface that only C++ can have attached", () => {
    const declared = load('def Handle : TypeInterface<"Handle"> { let cppNamespace = "::demo::p"; }').scope;
    const hooksOf = (text, isImplemented) =>
      cpp.hooksIn(
        cpp.translateExpression(
          { text },
          { ...subject, scope: { ...declared, isImplemented: () => isImplemented } },
          BOOL,
        ),
      );
    expect(hooksOf("isa<Handle>($_self)", true)).to.deep.equal([]);
    expect(hooksOf("isa<Handle>($_self)", false)).to.deep.equal(["isHandle"]);
    expect(hooksOf("$_self.hasPromiseOrImplementsInterface<Handle>()", true)).to.deep.equal(["promisesHandle"]);
  });

  it("describes transformers", () => {
    const describeText = (text) => cpp.describeTransform(translate(text, "Type"));
    const i1 = { kind: "builtin", name: "IntegerType", arguments: [1, "signless"] };
    expect(describeText("cast<MemRefType>($_self).getElementType()")).to.deep.equal({ kind: "element" });
    expect(describeText("getElementTypeOrSelf($_self)")).to.deep.equal({ kind: "element" });
    expect(describeText("::getI1SameShape($_self)")).to.deep.equal({ kind: "withElement", element: i1 });
    expect(describeText("cast<ComplexType>($_self).getElementType()")).to.equal(undefined);
    expect(describeText("BoxType::get($_ctxt, $_self)")).to.equal(undefined);
  });

  describe("static types", () => {
    const rows = [
      ["AnyType", "ods.Type"],
      ["AnyI32", "ods.IntegerType<32>"],
      ["AnyTypeOf<[I32, AnySignlessInteger, BoxType]>", 'ods.IntegerType<number, "signless"> | BoxType'],
      ["VectorOfAnyRankOf<[I32, F32]>", 'ods.VectorType<ods.IntegerType<32, "signless"> | ods.FloatType<"f32">>'],
      ["RankedTensorOf<[Complex<F64>]>", 'ods.RankedTensorType<ods.ComplexType<ods.FloatType<"f64">>>'],
      ["FloatLike", "ods.FloatType | ods.VectorType<ods.FloatType> | ods.TensorType<ods.FloatType>"],
      ["Type<Neg<I32.predicate>>", "ods.Type"],
      ['Type<Or<[F32.predicate, CPred<"isOdd($_self)">]>>', "ods.Type"],
      ['Type<And<[F32.predicate, CPred<"isOdd($_self)">]>>', 'ods.FloatType<"f32">'],
    ];
    const loaded = load(rows.map(([type], row) => `def Row${row} : TypeConstraint<${type}.predicate>;`).join("\n"));
    rows.forEach(([type, expected], row) => {
      it(type, () => {
        const { shape } = cpp.translateConstraint(loaded.record(`Row${row}`), { ...subject, scope: loaded.scope });
        expect(emitShape(shape, "type", newModule())).to.equal(expected);
      });
    });
  });

  describe("extreme input", () => {
    const doubling = Array.from({ length: 40 }, (_, step) => `auto x${step + 1} = x${step} + x${step};`).join(" ");
    for (const [name, text] of Object.entries({
      parentheses: `${"(".repeat(20_000)}n${")".repeat(20_000)}`,
      negations: `${"!".repeat(20_000)}n`,
      sums: `n${" + n".repeat(20_000)}`,
      calls: `$_self${".f()".repeat(20_000)}`,
      templates: `${"A<".repeat(20_000)}int${">".repeat(20_000)}()`,
      choices: `${"n ? n : ".repeat(20_000)}n`,
      locals: `[&] { auto x0 = n; ${doubling} return x40; }()`,
      branches: `[&] { ${"if (n) { if (n > 1) return 1; } ".repeat(40)} return 0; }()`,
    })) {
      it(`leaves too many ${name} to a hook`, () => {
        expect(cpp.hooksIn(translate(text, "int"))).to.deep.equal(["whole"]);
      });
    }

    it("refuses a predicate that doubles at each level", () => {
      const levels = Array.from({ length: 60 }, (_, at) => `def L${at + 1} : And<[L${at}, L${at}]>;`).join("\n");
      const { record } = load(`def L0 : CPred<"true">;\n${levels}\ndef Huge : TypeConstraint<L60>;`);
      expect(() => cpp.translateConstraint(record("Huge"), subject)).to.throw(DiagnosticError, "expands to more than");
    });

    it("gives an expression that is valid JavaScript for any run of tokens", () => {
      const atom = fc.constantFrom(
        "$_self",
        "n",
        "1",
        "2.5",
        '"s"',
        "{}",
        "nullptr",
        "Mode::Read",
        "Color::Red",
        "$_builder",
        "f()",
      );
      const functions = [
        "cast<VectorType>",
        "dyn_cast<BoxType>",
        "isa<Odd>",
        "is_contained",
        "VectorType::get",
        "bool",
        "std::max",
        "ArrayRef",
        "SmallVector<int>",
        "all_of",
        "!",
        "-",
        "~",
        "*",
      ];
      const methods = [
        "getShape",
        "size",
        "clone",
        "getValue",
        "back",
        "isInteger",
        "getType",
        "value_or",
        "getCount",
        "getI32ArrayAttr",
      ];
      const { expression } = fc.letrec((tie) => {
        const args = fc.array(tie("expression"), { maxLength: 2 }).map((items) => items.join(", "));
        const operator = fc.constantFrom("==", "<", "+", "/", "&", "&&", "||", "? n :", ")", "::");
        return {
          expression: fc.oneof(
            { maxDepth: 3 },
            atom,
            args.map((items) => `{${items}}`),
            fc.tuple(fc.constantFrom(...functions), args).map(([name, items]) => `${name}(${items})`),
            fc
              .tuple(tie("expression"), fc.constantFrom(...methods), args)
              .map(([owner, name, items]) => `(${owner}).${name}(${items})`),
            fc.tuple(tie("expression"), operator, tie("expression")).map((parts) => `(${parts.join(" ")})`),
          ),
        };
      });
      const types = fc.constantFrom(
        BOOL,
        ANY_TYPE,
        ...["Mode", "int64_t", "ArrayAttr", "std::optional<ArrayRef<int>>"].map(typeOf),
      );
      fc.assert(
        fc.property(expression, types, (text, type) => {
          const code = emit(cpp.translateExpression({ text }, subject, type)).replace(
            /(callHook|assume)<.*?>\(/g,
            "$1(",
          );
          expect(() => new Function(`return ${code}`), code).not.to.throw();
        }),
        { seed: 1, numRuns: 3000 },
      );
    });
  });
});
