import { expect } from "chai";
import * as ods from "ods-ts";
import { builtin } from "ods-ts/dialects/builtin";
import { generate } from "../../../generator/index.js";
import { UNSUPPORTED_FIELDS } from "../../../generator/model/core/unsupported-fields.js";
import { compileErrors, emptyProject, generatedProject, write } from "../../support/user-project.js";

const INCLUDES = ["IR/EnumAttr", "IR/OpBase", "IR/PatternBase", "Interfaces/SideEffectInterfaces", "Pass/PassBase"]
  .map((name) => `include "mlir/${name}.td"`)
  .join(" ");
const PRELUDE = `${INCLUDES} def D : Dialect { let name = "d"; let cppNamespace = "::d"; }\n`;
const inputOf = (text) => write(emptyProject("field-effects-td"), "d.td", PRELUDE + text);

/** Each as `column: severity: message`. */
function diagnosticsOf(line) {
  const { messages } = generate({ inputs: [inputOf(line)] });
  return Array.from(messages.matchAll(/d\.td:2:(\d+: (?:warning|error): .*)/g), ([, diagnostic]) => diagnostic);
}

describe("a field that generated code cannot follow", () => {
  const type = (body) => `def T : TypeDef<D, "T"> { let mnemonic = "t"; ${body} }`;
  const CASES = {
    hasOperationInterfaceFallback: 'def E : Dialect { let name = "e"; let hasOperationInterfaceFallback = 1; }',
    extraClassOf: 'def I : OpInterface<"I"> { let extraClassOf = "return false;"; }',
    skipDefaultBuilders: type("let skipDefaultBuilders = 1;"),
    comparator: 'def P : AttrOrTypeParameter<"int", ""> { let comparator = "$_lhs % 2 == $_rhs % 2"; }',
    convertToAttribute: 'def P : Property<"int"> { let convertToAttribute = "return spell($_storage);"; }',
    convertFromAttribute: 'def P : Property<"int"> { let convertFromAttribute = "return read($_attr);"; }',
    writeToMlirBytecode: 'def P : Property<"int"> { let writeToMlirBytecode = "$_writer.writeVarInt(~$_storage);"; }',
    useCustomPropertiesEncoding: 'def O : Op<D, "o"> { let useCustomPropertiesEncoding = 1; }',
    interfaceTrait: `def I : EffectOpInterfaceBase<"I", "Noise">; def Loud : SideEffect<I, "Loud", DefaultResource, 0, PartialEffect>;`,
    statistics: 'def P : Pass<"p"> { let statistics = [Statistic<"count", "count", "">]; }',
  };

  for (const { field } of UNSUPPORTED_FIELDS) {
    it(`gives a warning: ${field}`, () => {
      expect(diagnosticsOf(CASES[field]).join("\n")).to.match(
        new RegExp(`^\\d+: warning: '${field}' has no effect: .*$`),
      );
    });
  }

  it("gives none for a property that bytecode holds as its attribute", () => {
    const line = 'def P : Property<"int"> { let writeToMlirBytecode = writeMlirBytecodeWithConvertToAttribute; }';
    expect(diagnosticsOf(line)).to.eql([]);
  });

  it("gives none where the prelude sets it", () => {
    const parameters = '(ins APIntParameter<"">:$a, OptionalArrayRefParameter<"int">:$b)';
    const op = 'def O : Op<D, "o", [MemoryEffects<[MemRead]>]> { let arguments = (ins OptionalProp<I32Prop>:$p); }';
    expect(diagnosticsOf(op + type(`let parameters = ${parameters}; let hasCustomAssemblyFormat = 1;`))).to.eql([]);
  });
});

describe("a use of a Deprecated record", () => {
  const OLD = 'def Old : I<7>, Deprecated<"take I8">; class OldOf<int n> : I<n>, Deprecated<"take I">;';
  const OLD_OP = 'def A : Op<D, "a">, Deprecated<"take B">; def B : Op<D, "b">;';
  for (const [line, message] of [
    [`${OLD} def O : Op<D, "o"> { let arguments = (ins I1:$a, ^Old:$b); }`, "'Old' is deprecated: take I8"],
    [`${OLD} def O : Op<D, "o"> { let results = (outs ^Variadic<AnyTypeOf<[Old]>>); }`, "'Old' is deprecated: take I8"],
    [`${OLD} def O : Op<D, "o"> { let arguments = (ins ^OldOf<3>:$a); }`, "'OldOf' is deprecated: take I"],
    [`${OLD_OP} def : Pat<^(A), (B)>;`, "'A' is deprecated: take B"],
    [
      'def O : Op<D, "o"> { let arguments = (ins ^I32Property:$a); }',
      "'I32Property' is deprecated: write I32Prop instead",
    ],
  ]) {
    it(`is warned of in ${line.slice(line.lastIndexOf("def "))}`, () => {
      expect(diagnosticsOf(line.replace("^", ""))).to.eql([`${line.indexOf("^") + 1}: warning: ${message}`]);
    });
  }

  it("is not a definition of one", () => expect(diagnosticsOf(OLD + OLD_OP)).to.eql([]));
});

describe("an interface's second method of one name", () => {
  it("is warned of", () => {
    const methods = '[InterfaceMethod<"", "int", "size">, InterfaceMethod<"", "int", "size", (ins "int":$axis)>]';
    expect(diagnosticsOf(`def I : OpInterface<"I"> { let methods = ${methods}; }`).join()).to.match(
      /^\d+: warning: only the first method named 'size' is generated$/,
    );
  });
});

describe("the dependentTraits of an interface", () => {
  const INTERFACES = 'def J : OpInterface<"J">; def I : OpInterface<"I"> { let dependentTraits = [J]; }';

  it("must be listed", () => {
    expect(diagnosticsOf(`${INTERFACES} def O : Op<D, "o", [I]>;`).join()).to.contain("'I' needs the trait 'J'");
  });

  it("may be listed with their methods", () => {
    expect(diagnosticsOf(`${INTERFACES} def O : Op<D, "o", [DeclareOpInterfaceMethods<J>, I]>;`)).to.eql([]);
  });
});

describe("generated code", () => {
  const TEXT = `
    def Plain : Dialect { let name = "plain"; let usePropertiesForAttributes = 0; }
    def Plain_MixOp : Op<Plain, "mix", [AttrSizedOperandSegments]> {
      let arguments = (ins Variadic<I1>:$a, Variadic<I1>:$b, I32Attr:$n, DefaultValuedAttr<I32Attr, "3">:$k);
    }
    def Plain_DictOp : Op<Plain, "dict"> { let arguments = (ins I32Attr:$n); let assemblyFormat = "prop-dict attr-dict"; }
    def Plain_HeldOp : Op<Plain, "held"> { let arguments = (ins I32Attr:$n, I64Prop:$p); }
    def D_Pipe : TypeDef<D, "Pipe">, CppDeprecated<"ends */ soon"> {
      let mnemonic = "pipe";
      let parameters = (ins DefaultValuedAttr<I32Attr, "3">:$bore, OptionalAttr<StrAttr>:$label,
        DefaultValuedAttr<I64ArrayAttr, "{}">:$bends, DefaultValuedOptionalAttr<F32Attr, "0.5">:$slope);
      let assemblyFormat = "\`<\` struct(params) \`>\`";
    }
    def D_PairOp : Op<D, "pair">, Deprecated<"take d.many"> {
      let results = (outs Variadic<I1>:$both);
    }
    def Early : OpInterface<"Early"> { let verify = "check"; }
    def Late : OpInterface<"Late"> { let verify = "check"; let verifyWithRegions = 1; }
    def D_BoxOp : Op<D, "box", [Late, Early]> { let hasVerifier = 1; }
    def TwoOrMore : Variadic<I1> { let minSize = 2; }
    def D_ManyOp : Op<D, "many"> { let results = (outs TwoOrMore:$flags); }`;
  let project, d, context;
  const reprint = (text, options = {}) =>
    ods.printOperation(ods.parseModule(context, text), options).split("\n")[1].trim();

  before(async () => {
    project = generatedProject("field-effects", { inputs: [inputOf(TEXT)] });
    d = await project.load("generated/dialects/d.ts");
    const { PlainDialect } = await project.load("generated/dialects/plain.ts");
    context = new ods.Context([builtin, d.DDialect.withSomeHooks({}), PlainDialect.withHooks({})]);
  });

  it("compiles", () => expect(compileErrors(project.files)).to.eql([]));

  it("keeps attributes out of <...> under usePropertiesForAttributes = 0", () => {
    const expected = '"plain.mix"() {k = 3 : i32, m, n = 1 : i32, operandSegmentSizes = array<i32: 0, 0>} : () -> ()';
    expect(reprint(expected)).to.equal(expected);
    expect(reprint('"plain.mix"() <{n = 1 : i32}> {m} : () -> ()')).to.equal(expected);
    expect(reprint('"plain.dict"() {n = 1 : i32} : () -> ()')).to.match(/^plain.dict +\{n = 1 : i32\}$/);
    expect(reprint("plain.dict {n = 1 : i32}", { generic: true })).to.equal('"plain.dict"() {n = 1 : i32} : () -> ()');
  });

  it("keeps them in it for an op that has a property", () => {
    const text = '"plain.held"() <{n = 1 : i32, p = 2 : i64}> : () -> ()';
    expect(reprint(text)).to.equal(text);
  });

  it("gives a parameter the default of its attribute", () => {
    const pipe = ods.parseType(context, "!d.pipe<>");
    expect([pipe.bore, pipe.label, pipe.bends, pipe.slope].map(String)).to.eql([
      "3 : i32",
      "undefined",
      "[]",
      "5.000000e-01 : f32",
    ]);
    expect(d.PipeType.get()).to.equal(pipe);
    expect(String(ods.parseType(context, '!d.pipe<label = "hot", bore = 3 : i32>'))).to.equal('!d.pipe<label = "hot">');
    expect(String(ods.parseType(context, "!d.pipe<bore = 4 : i32>"))).to.equal("!d.pipe<bore = 4 : i32>");
  });

  it("orders an interface's check by verifyWithRegions", () => {
    const order = [];
    const noting = (name) => ({ verify: () => void order.push(name) });
    const hooks = { BoxOp: noting("op"), interfaces: { Early: noting("early"), Late: noting("late") } };
    ods.parseModule(new ods.Context([builtin, d.DDialect.withHooks(hooks)]), '"d.box"() : () -> ()');
    expect(order).to.eql(["early", "op", "late"]);
  });

  it("checks a minSize", () => {
    expect(() => reprint('%0 = "d.many"() : () -> i1')).to.throw("'flags' has at least 2 values");
    expect(reprint('%0:2 = "d.many"() : () -> (i1, i1)')).to.contain("d.many");
  });

  it("tags what is deprecated", () => {
    const { text } = project.generation.files.find(({ path }) => path.endsWith("dialects/d.ts"));
    expect(text).to.match(/@deprecated take d.many\s+\*\/\s+export class PairOp/);
    expect(text).to.match(/@deprecated ends \*\\\/ soon\s+\*\/\s+export class PipeType/);
  });
});
