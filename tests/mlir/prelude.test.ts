// The bundled prelude offers the names, signatures and hierarchy of the one that MLIR 22 installs.
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "chai";
import { generate } from "../../generator/index.js";

const BUNDLED_ROOT = fileURLToPath(new URL("../../ods", import.meta.url));
const FOLDERS = ["mlir/IR", "mlir/Interfaces", "mlir/Pass"];
const filesIn = (root) =>
  FOLDERS.flatMap((folder) =>
    readdirSync(join(root, folder))
      .filter((name) => name.endsWith(".td"))
      .map((name) => `${folder}/${name}`),
  );
const FILES = filesIn(BUNDLED_ROOT);

/** The bytecode files reuse names such as `Type`, so they cannot be included with the rest. */
const COMPATIBLE_FILES = FILES.filter((file) => !file.includes("Bytecode"));

/** What MLIR's files define and ours deliberately do not. */
const OMITTED = new Set([
  // Private helpers, most of which assemble C++.
  "class _bitSymbolsToValue",
  "class _makePropStorage",
  "class _makeStorageWrapperPred",
  "class _namedEnumPropFields",
  "class _snakeCaseHelper",
  "class _symbolToValue",
  "def ElementsAttrInterface.ElementsAttrInterfaceAccessors",
]);

/** Cases that belong to no enum, and parts of single ops or attributes. */
const OMITTED_FROM_DIALECTS =
  /Bad(BinOp)?$|^CConv(AMDGPU_PS|AVR_SIGNAL)$|^(LLVM_TBAAMemberAttrArray|ResultIsDoubleSourceVectorType|SourceVectorEvenElementCount)$/;

/** MLIR's BuiltinOps.td includes this file, of which its ops use nothing. */
const NOT_INCLUDED_BY_BUILTIN_OPS = "mlir/Interfaces/DataLayoutInterfaces.td";

/** The fields by which the generator identifies a record, or which decide what it generates. */
const IDENTIFYING_FIELDS = [
  ...["trait", "cppNamespace", "cppInterfaceName", "cppClassName", "typeName", "attrName", "opName", "effect"],
  ...["resource", "stage", "cppType", "storageType", "returnType", "isOptional", "defaultValue", "bitwidth"],
];

/** Installed dialects that between them use most of the prelude. */
const DIALECTS = [
  "Arith/IR/ArithOps.td",
  "GPU/IR/GPUOps.td",
  "LLVMIR/LLVMOps.td",
  "MemRef/IR/MemRefOps.td",
  "Ptr/IR/PtrOps.td",
  "Tosa/IR/TosaOps.td",
  "Vector/IR/VectorOps.td",
];

/** Installed dialects that between them implement most of the interfaces that are not public. */
const UNBUNDLED_DIALECTS = ["Affine/IR/AffineOps.td", "Tensor/IR/TensorOps.td", "Vector/IR/VectorOps.td"];

function run(command, args, input = "") {
  return execFileSync(command, args, { input, encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" });
}

function tblgen(root, source, action) {
  return run("llvm-tblgen-22", [action, "-I", root], source);
}

const include = (file) => `include "${file}"\n`;

/** Each class and named def, with its template parameters, superclasses and fields. */
function declarations(root, file) {
  const found = new Map();
  const printed = tblgen(root, include(file), "--print-records");
  const records = /^(class|def) (\w+)(?:<([^]*?)>)? \{(?:\t\/\/ (.*))?\n([^]*?)^\}$/gm;
  for (const [, kind, name, parameters = "", parents = "", body] of printed.matchAll(records)) {
    if (name.startsWith("anonymous_")) continue;
    const parameter = new RegExp(`(?:^|, )(\\S+) ${name}:(\\w+) = (\\?)?`, "g");
    found.set(`${kind} ${name}`, {
      parameters: [...parameters.matchAll(parameter)].map(([, type, id, required]) => ({
        type: type === "code" ? "string" : type,
        id,
        required: required !== undefined,
      })),
      parents: parents.split(" ").filter(Boolean),
      fields: [...body.matchAll(/^ {2}(?:bit|bits<\d+>|int|string|code|dag|list<\S+>|[A-Z]\w*) (\w+) = /gm)].map(
        ([, field]) => field,
      ),
    });
  }
  return found;
}

describe("the bundled prelude", () => {
  let installedRoot;
  before(() => {
    installedRoot = join(run("llvm-config-22", ["--prefix"]).trim(), "include");
  });

  it("has every file that MLIR's has", () => {
    expect(FILES).to.have.members(filesIn(installedRoot));
  });

  for (const file of FILES) {
    it(`${file} stands alone and declares what MLIR's does`, () => {
      const ours = declarations(BUNDLED_ROOT, file);
      const theirs = declarations(installedRoot, file);
      expect(theirs.size).to.be.greaterThan(0);
      if (file.endsWith("/BuiltinOps.td")) {
        for (const key of declarations(installedRoot, NOT_INCLUDED_BY_BUILTIN_OPS).keys()) {
          if (!ours.has(key)) theirs.delete(key);
        }
      }
      for (const [key, wanted] of theirs) {
        if (OMITTED.has(key)) continue;
        const actual = ours.get(key);
        expect(actual, key).not.to.equal(undefined);
        expect(actual.parameters, key).to.deep.equal(wanted.parameters);
        expect(actual.parents, key).to.include.members(wanted.parents);
        expect(actual.fields, key).to.include.members(wanted.fields.filter((name) => !OMITTED.has(`${key}.${name}`)));
      }
    });
  }

  it("gives its defs the identities that they have in MLIR", () => {
    const source = COMPATIBLE_FILES.map(include).join("");
    const [ours, theirs] = [BUNDLED_ROOT, installedRoot].map((root) => JSON.parse(tblgen(root, source, "--dump-json")));
    const identity = (record) => IDENTIFYING_FIELDS.map((field) => `${field}: ${String(record[field]).trim()}`);
    const shared = Object.keys(ours).filter((name) => ours[name]["!anonymous"] === false && name in theirs);
    expect(shared).to.include.members(["I32Attr", "Terminator", "MemRead", "Builtin_MemRef"]);
    for (const name of shared) expect(identity(ours[name]), name).to.deep.equal(identity(theirs[name]));
  });

  it("leaks no private name into a predicate or summary", () => {
    // `"text" # variable` pastes the name of a global variable, not its value.
    const printed = tblgen(BUNDLED_ROOT, COMPATIBLE_FILES.map(include).join(""), "--print-records");
    const strings = printed.match(/"(?:\\.|[^"\\\n])*"/g) ?? [];
    expect(strings).to.include('"::mlir::Type"');
    expect(strings.filter((text) => text.includes("_Ods"))).to.deep.equal([]);
  });

  it("computes names and enum values from their text", () => {
    const source = `${include("mlir/IR/EnumAttr.td")}
      def Flags : I32BitEnumAttr<"Flags", "", [I32BitEnumAttrCaseBit<"A", 0, "a">, I32BitEnumAttrCaseBit<"B", 2, "b">]>;
      def Both : ConstantEnumCase<Flags, "b|a">;
      def Camel : snakeCaseToCamelCase<"true_dest_2">;`;
    const records = JSON.parse(tblgen(BUNDLED_ROOT, source, "--dump-json"));
    expect(records.Flags.validBits).to.equal(5);
    expect(records.Both.value).to.equal("::Flags::B|::Flags::A");
    expect(records.Camel.ret).to.equal("TrueDest2");
  });

  const mistakes = [
    ['def A : I8BitEnumCaseBit<"A", 8>;', "an enum of 8 bits has no bit 8"],
    ['def A : I8BitEnum<"A", "", []> { let separator = ";"; }', "the separator of a bit enum"],
    ['def A : ConstantEnumCase<I32EnumAttr<"E", "", [I32EnumAttrCase<"x", 0>]>, "y">;', "E has no case 'y'"],
    ['def A : OptionalProp<I32Prop> { let defaultValue = "1"; }', "needs canDelegateParsing = 0"],
    ['def A : InputMatchesTypes<["a"], [I32, F32]>;', "expected one type for each of 'a'"],
  ];
  for (const [text, message] of mistakes) {
    it(`rejects ${text}`, () => {
      const source = include("mlir/IR/OpBase.td") + include("mlir/IR/EnumAttr.td") + text;
      expect(() => tblgen(BUNDLED_ROOT, source, "--null-backend")).to.throw(message);
    });
  }

  describe("the files of dialects that others include", () => {
    const dialectFiles = readdirSync(join(BUNDLED_ROOT, "mlir/Dialect"), { recursive: true })
      .filter((path) => path.endsWith(".td"))
      .map((path) => `mlir/Dialect/${path}`);

    for (const file of dialectFiles) {
      it(`${file} stands alone, and has the defs and enum cases of MLIR's file of that name`, () => {
        const recordsUnder = (root) =>
          JSON.parse(tblgen(root, include("mlir/IR/OpBase.td") + include(file), "--dump-json"));
        if (!existsSync(join(installedRoot, file))) {
          // A part of ours, which one of MLIR's names must lead to.
          const mentions = (other) => readFileSync(join(BUNDLED_ROOT, other), "utf8").includes(`"${file}"`);
          expect(file.endsWith("Canonicalization.td") || dialectFiles.some(mentions)).to.equal(true);
          return;
        }
        const [ours, theirs] = [BUNDLED_ROOT, installedRoot].map(recordsUnder);
        const wanted = Object.keys(theirs).filter((name) => theirs[name]["!anonymous"] === false);
        expect(wanted.filter((name) => !(name in ours) && !OMITTED_FROM_DIALECTS.test(name))).to.eql([]);
        const facts = (record) => [record.symbol, record.str, record.value];
        for (const name of wanted.filter((each) => each in ours && theirs[each]["!superclasses"].includes("EnumCase")))
          expect(facts(ours[name]), name).to.eql(facts(theirs[name]));
      });
    }
  });

  describe("with the bundled dialects", () => {
    // The installed dialects, less the files that we have too.
    let others;
    before(() => {
      others = mkdtempSync(join(tmpdir(), "ods-dialects-"));
      const isOurs = (path) => existsSync(join(BUNDLED_ROOT, relative(installedRoot, path)));
      cpSync(join(installedRoot, "mlir/Dialect"), join(others, "mlir/Dialect"), {
        recursive: true,
        filter: (path) => (path.endsWith(".td") ? !isOurs(path) : !path.includes(".", installedRoot.length)),
      });
    });
    after(() => rmSync(others, { recursive: true }));

    for (const dialect of ["AMX/AMX.td", "ArmNeon/ArmNeon.td", "LLVMIR/NVVMOps.td", "LLVMIR/ROCDLOps.td"]) {
      it(`gives the ops of ${dialect} the arguments and results that they have in MLIR`, () => {
        const signatures = (...roots) => {
          const flags = ["--dump-json", ...roots.flatMap((root) => ["-I", root])];
          const records = JSON.parse(run("llvm-tblgen-22", flags, include(`mlir/Dialect/${dialect}`)));
          const names = ({ args }) => args.map(([, name]) => name);
          return records["!instanceof"].Op.map((op) => [op, names(records[op].arguments), names(records[op].results)]);
        };
        expect(signatures(others, BUNDLED_ROOT)).to.deep.equal(signatures(installedRoot)).and.not.to.deep.equal([]);
      });
    }
  });

  describe("in place of MLIR's", () => {
    // A copy without the bundled dialects, which would hide the installed ones.
    let preludeOnly;
    before(() => {
      preludeOnly = mkdtempSync(join(tmpdir(), "ods-prelude-"));
      for (const folder of FOLDERS) cpSync(join(BUNDLED_ROOT, folder), join(preludeOnly, folder), { recursive: true });
    });
    after(() => rmSync(preludeOnly, { recursive: true }));

    it("lets mlir-tblgen define attributes with wide integer parameters", () => {
      const flags = ["-gen-attrdef-defs", "-attrdefs-dialect=ptr", "-I", preludeOnly, "-I", installedRoot];
      expect(run("mlir-tblgen-22", flags, include("mlir/Dialect/Ptr/IR/PtrAttrDefs.td"))).to.include("AddressAttr");
    });

    for (const dialect of DIALECTS) {
      it(`lets mlir-tblgen declare the same ops from ${dialect}`, () => {
        const classes = (...roots) => {
          const flags = ["-gen-op-decls", ...roots.flatMap((root) => ["-I", root])];
          return run("mlir-tblgen-22", flags, include(`mlir/Dialect/${dialect}`)).match(/^class \w+;$/gm);
        };
        expect(classes(preludeOnly, installedRoot)).to.deep.equal(classes(installedRoot)).and.not.to.equal(null);
      });
    }

    for (const dialect of UNBUNDLED_DIALECTS) {
      it(`gives the same syntax and asks for the same hooks for ${dialect}`, () => {
        const outcome = (...includes) => {
          const { ok, messages, ops, files } = generate({
            inputs: [join(installedRoot, "mlir/Dialect", dialect)],
            includes,
          });
          expect(ok, messages).to.equal(true);
          return {
            ops: ops.map((op) => ({ ...op, missing: [...op.missing].sort() })),
            syntax: files.flatMap(({ text }) => text.match(/^function (parse|print).*\{\n[^]*?^\}/gm) ?? []),
          };
        };
        const theirs = outcome(installedRoot);
        expect(theirs.syntax).not.to.deep.equal([]);
        expect(outcome(preludeOnly, installedRoot)).to.deep.equal(theirs);
      });
    }
  });
});
