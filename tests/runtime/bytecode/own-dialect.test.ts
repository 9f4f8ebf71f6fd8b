import { expect } from "chai";
import { attachInterface, Context, DiagnosticError, parseModule, printOperation, StringAttr } from "ods-ts";
import { BytecodeInterface, encoded, field } from "ods-ts/authoring";
import { readBytecode, writeBytecode } from "ods-ts/bytecode";
import { emptyProject, generatedProject, write } from "../../support/user-project.js";

const DECLARATIONS = `
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
def Farm : Dialect { let name = "farm"; let cppNamespace = "::farm"; let useDefaultTypePrinterParser = 1; }
def Farm_Pen : TypeDef<Farm, "Pen"> {
  let mnemonic = "pen";
  let parameters = (ins "unsigned":$size);
  let assemblyFormat = "\`<\` $size \`>\`";
}
def Farm_Tally : Property<"int64_t"> {
  let writeToMlirBytecode = writeMlirBytecodeWithConvertToAttribute;
  let readFromMlirBytecode = readMlirBytecodeUsingConvertFromAttribute;
}
def Farm_CountOp : Op<Farm, "count"> {
  let arguments = (ins I32Prop:$z, OptionalAttr<StrAttr>:$b, UnitProp:$on, StrAttr:$a,
                       ArrayProp<OptionalProp<I64Prop>>:$list, StringProp:$text, Farm_Tally:$tally);
}
def Farm_BuildOp : Op<Farm, "build"> { let results = (outs Farm_Pen); }
def Farm_NameOp : Op<Farm, "name"> { let arguments = (ins StrAttr:$name); }
`;

const includes = (bytes, part) => Buffer.from(bytes).includes(Buffer.from(part));

describe("a user's dialect in bytecode", () => {
  let dialects, PenType;
  before(async () => {
    const inputs = [write(emptyProject("bytecode-farm-td"), "Farm.td", DECLARATIONS)];
    const project = generatedProject("bytecode-farm", { inputs });
    dialects = (await project.load("generated/index.ts")).default;
    ({ PenType } = await project.load("generated/dialects/farm.ts"));
  });

  const contextWith = (encoding) =>
    new Context([...dialects, ...(encoding ? [attachInterface(BytecodeInterface, "farm", encoding)] : [])]);

  function roundTrip(text, encoding) {
    const module = parseModule(contextWith(encoding), text);
    const bytes = writeBytecode(module);
    expect(printOperation(readBytecode(contextWith(encoding), bytes))).to.equal(printOperation(module));
    return bytes;
  }

  it("has its attributes by name, and then its native properties as they are declared", () => {
    const bytes = roundTrip(
      '"farm.count"() <{z = -1 : i32, on, a = "x", list = [[5], []], text = "t", tally = 3}> : () -> ()',
    );
    const [a, absent, z, on] = [[3], [1], [0, ...new Array(8).fill(255)], [1]];
    const [list, text, tally] = [[5, 1, 11, 0], [1], [5]];
    expect([...bytes.subarray(-18)]).to.eql([a, absent, z, on, list, text, tally].flat());
  });

  it("has its types as text, or in the encoding that it gives", () => {
    const text = '%pen = "farm.build"() : () -> !farm.pen<12>';
    expect(includes(roundTrip(text), "!farm.pen<12>\0")).to.equal(true);
    const bytes = roundTrip(text, { types: () => [encoded(4, PenType, { size: field.varInt })] });
    expect([includes(bytes, "pen<"), includes(bytes, [9, 25])]).to.eql([false, true]);
    expect(() => readBytecode(contextWith(), bytes)).to.throw(
      DiagnosticError,
      "'farm', which has no BytecodeInterface",
    );
  });

  it("reads an older version of itself, and upgrades it", () => {
    const ofVersion = (version) => ({
      writeVersion: (writer) => writer.writeVarInt(version),
      readVersion: (reader) => reader.readVarInt(),
    });
    const older = { ...ofVersion(1), types: () => [encoded(0, PenType, { size: field.varInt })] };
    const bytes = roundTrip('%pen = "farm.build"() : () -> !farm.pen<12>', older);
    const newer = {
      ...ofVersion(2),
      types: () => [
        { code: 0, read: (reader) => PenType.get({ size: reader.readVarInt() + reader.dialectVersion("farm") }) },
      ],
      upgrade: (root, version) => root.setAttribute("farm.from", StringAttr.get(`version ${version}`)),
    };
    const text = printOperation(readBytecode(contextWith(newer), bytes));
    expect(text).to.contain("!farm.pen<13>").and.contain('farm.from = "version 1"');
  });

  it("can store an op's properties in a way of its own", () => {
    const name = {
      read: (reader) => [["name", StringAttr.get(Buffer.from(reader.readBlob()).toString())]],
      write: (writer, op) => writer.writeBlob(Buffer.from(op.attribute("name").value)),
    };
    const bytes = roundTrip('"farm.name"() <{name = "Daisy"}> : () -> ()', { properties: { "farm.name": name } });
    expect(includes(bytes, "\x0bDaisy")).to.equal(true);
  });
});
