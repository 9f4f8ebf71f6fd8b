import { expect } from "chai";
import { readFileSync } from "node:fs";
import { Context, DiagnosticError, parseModule, parseOperation, printOperation } from "ods-ts";
import { inspectBytecode, readBytecode, readBytecodeOperation, writeBytecode } from "ods-ts/bytecode";
import { func } from "ods-ts/dialects/func";
import { processInput } from "ods-ts/driver";
import { exactText, newContext, parsed, storedBytes } from "../../support/bytecode.js";
import { irFixtures } from "../../support/ir-fixtures.js";
import { fixture } from "../../support/user-project.js";

const sample = readFileSync(fixture("bytecode/sample.mlir"), "utf8");
const reread = (module) => readBytecode(newContext(), writeBytecode(module));

function expectKept(text) {
  const module = parsed(text);
  expect(exactText(reread(module))).to.equal(exactText(module));
}

describe("bytecode", () => {
  for (const version of [0, 1, 2, 3, 4, 5, 6]) {
    it(`of version ${version} from mlir-opt is read as the text that it was made from`, () => {
      const bytes = storedBytes(`sample.v${version}.mlirbc`);
      expect(inspectBytecode(bytes).version).to.equal(version);
      expect(exactText(readBytecode(newContext(), bytes))).to.equal(exactText(parsed(sample)));
    });
  }

  it("keeps every builtin, llvm and quant entry, and the resources", () => expectKept(sample));

  it("keeps the valid fixtures of every dialect", async () => {
    for (const { name, text, flags } of irFixtures("valid")) {
      const options = {
        splitInputFile: true,
        allowUnregisteredDialect: flags.includes("--allow-unregistered-dialect"),
      };
      const printOptions = { generic: true, debugInfo: true };
      const { bytecode } = await processInput({ name, text }, { ...options, emitBytecode: true });
      const read = await processInput({ name, bytes: bytecode }, { ...options, printOptions });
      const direct = await processInput({ name, text }, { ...options, printOptions });
      expect(read.output, `${name} ${read.diagnostics[0]?.message}`).to.equal(direct.output).and.not.equal("");
    }
  });

  it("keeps the properties of unregistered ops, and names with no dot", () => {
    expectKept('"my.op"() <{a = 1}> : () -> ()  "my.op"() <[1]> : () -> ()  "bare"() : () -> ()');
  });

  it("keeps which distinct attributes are the same, also inside the text of others", () => {
    const scope = (id) => `#llvm.alias_scope<id = distinct[${id}]<>, domain = <id = distinct[0]<>>>`;
    expectKept(`module attributes {my.a = ${scope(1)}, my.b = ${scope(2)}, my.c = distinct[1]<>} {}`);
  });

  it("keeps a field that the dialect's encoding has no place for", () => {
    const fields = 'id = distinct[0]<>, sourceLanguage = DW_LANG_C, file = <"a" in "b">, isOptimized = false';
    expectKept(
      `module attributes {my.a = #llvm.di_compile_unit<${fields}, emissionKind = None, splitDebugFilename = "a.dwo">} {}`,
    );
  });

  it("puts a resource at a multiple of its alignment", () => {
    const bytes = writeBytecode(parsed(sample));
    const elements = readBytecode(newContext(), bytes, { share: true }).operation.attribute("my.elements").elements;
    const { blob } = elements.find((element) => element.resource?.name === "weights").resource;
    expect([blob.alignment, blob.bytes.byteOffset % 64, blob.bytes.buffer === bytes.buffer]).to.eql([64, 0, true]);
  });

  it("holds any op at the top", () => {
    const op = parseOperation(new Context([func]), "func.func @f() { return }");
    const bytes = writeBytecode(op);
    expect(printOperation(readBytecodeOperation(new Context([func]), bytes))).to.equal(printOperation(op));
    expect(readBytecode(new Context([func]), bytes).operation.name).to.equal("builtin.module");
    expect(inspectBytecode(bytes)).to.eql({ version: 6, producer: "ods-ts", dialects: ["builtin", "func"] });
  });

  it("refuses to write an op that uses a value from outside", () => {
    const module = parsed('%a = "my.a"() : () -> i32  "my.b"() ({ "my.c"(%a) : (i32) -> () }) : () -> ()');
    const inner = module.operation.regions[0].entry.last;
    expect(() => writeBytecode(inner)).to.throw(
      DiagnosticError,
      "'my.c' op cannot be written as bytecode: its operand #0",
    );
  });

  it("says which dialect must be loaded", () => {
    const bytes = writeBytecode(parsed("func.func private @f()"));
    expect(() => readBytecode(new Context(), bytes)).to.throw("the op 'func.func' belongs to no loaded dialect");
    expect(() => readBytecode(new Context([], { allowUnregistered: true }), bytes)).to.throw(
      "the properties of 'func.func' are stored without their names, so its dialect must be loaded",
    );
  });

  it("is verified unless that is turned off", () => {
    const invalid = parseModule(newContext(), "func.func @f() -> i32 { return }", { verify: false });
    expect(() => writeBytecode(invalid)).to.throw("'func.return' op has 0 operand(s)");
    const bytes = writeBytecode(invalid, { verify: false });
    expect(() => readBytecode(newContext(), bytes)).to.throw(DiagnosticError, "'func.return' op");
    expect(readBytecode(newContext(), bytes, { verify: false }).operation.name).to.equal("builtin.module");
  });
});
