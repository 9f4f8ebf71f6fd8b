// The jobs of the playground's worker, without a browser.
import { expect } from "chai";
import { readFileSync } from "node:fs";
import { build } from "esbuild";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { processInput } from "ods-ts/driver";
import { MAX_DRAWN_OPS, MAX_PRINTED_LENGTH } from "../../tools/playground/limits.js";
import { packageFilesLiteral } from "../../scripts/package-files.js";
import { emptyProject, root } from "../support/user-project.js";

/** Bundled as the site is, so that what is imported on demand shares one runtime with the rest. */
async function importJobs() {
  const outfile = join(emptyProject("playground"), "jobs.js");
  const contents = ["draw", "open-file", "run", "steps"].map((name) => `export * from "./${name}.js";`).join("");
  await build({
    stdin: { contents, resolveDir: join(root, "tools/playground/worker") },
    outfile,
    bundle: true,
    format: "esm",
    external: ["ts-morph", "handlebars", "@viz-js/viz"],
    define: { PACKAGE_FILES: packageFilesLiteral() },
  });
  return import(pathToFileURL(outfile).href);
}

const program = (ir: string, ...names: string[]) => ({
  dialect: "",
  ir,
  passes: names.map((name) => ({ name, options: "" })),
});

describe("the playground's jobs", () => {
  let draw, openFile, run, stepThrough;
  before(async () => ({ draw, openFile, run, stepThrough } = await importJobs()));

  it("passes on a flood of output in few pieces, up to a limit", async () => {
    const ir = `func.func @f(%from: index, %to: index, %by: index) {
      scf.for %i = %from to %to step %by { vector.print str "." }
      return
    }`;
    for (const count of [5000, 2 * MAX_PRINTED_LENGTH]) {
      const pieces: string[] = [];
      await run(program(ir), { entry: "f", args: ["0", `${count}`, "1"] }, (piece) => pieces.push(piece));
      const rest = count > MAX_PRINTED_LENGTH ? "\n… and more, which is not shown\n" : "";
      expect(pieces.join("")).to.equal(".".repeat(Math.min(count, MAX_PRINTED_LENGTH)) + rest);
      expect(pieces.length).to.be.below(2500);
    }
  });

  describe("patterns", () => {
    const dialect = (result: string): string => `include "mlir/Dialect/Arith/IR/ArithOps.td"
include "mlir/IR/PatternBase.td"
def D : Dialect { let name = "d"; }
def BothOp : Op<D, "both", [Pure, SameOperandsAndResultType]> {
  let arguments = (ins I8:$a, I8:$b);
  let results = (outs I8:$result);
}
def Choose : NativeCodeCall<"pick($0, $1)">;
def : Pat<(BothOp $a, $b), ${result}>;`;
    const ir = 'func.func @f(%a: i8, %b: i8) -> i8 {\n %c = "d.both"(%a, %b) : (i8, i8) -> i8\n return %c : i8\n}';
    const call = (result: string) =>
      run({ ...program(ir), dialect: dialect(result) }, { entry: "f", args: ["12", "10"] }, () => {});

    it("are applied before a run, if their ops are left", async () =>
      expect((await call("(Arith_AndIOp $a, $b)")).value[0].text).to.equal("8"));

    it("say which hook they lack", async () => {
      const [{ message, place }] = (await call("(Choose $a, $b)")).problems;
      expect(message).to.contain("it needs the hook 'Choose', and the playground has no hooks");
      expect(place.line).to.equal(2);
    });
  });

  describe("arguments", () => {
    async function echo(type: string, text: string): Promise<string> {
      const ir = `func.func @f(%a: ${type}) -> ${type} { return %a : ${type} }`;
      const { value, problems } = await run(program(ir), { entry: "f", args: [text] }, () => {});
      return value?.[0].text ?? problems[0].message.replace(`argument 0, of type ${type}: `, "");
    }

    for (const [type, text, expected] of [
      ["i1", "true", "true"],
      ["i8", "255", "-1"],
      ["i64", "9007199254740993", "9007199254740993"],
      ["index", "0x10", "16"],
      ["f32", "-inf", "-inf"],
      ["complex<f32>", "(1, -2.5)", "(1, -2.5)"],
      ["tensor<2xcomplex<f64>>", "[(1, 2), 3]", "[(1, 2), (3, 0)]"],
      ["tensor<2x2xi64>", "7", "[[7, 7],\n [7, 7]]"],
      ["tensor<?xf16>", "[0.1, 1e2, nan]", "[0.1, 100, nan]"],
      ["tensor<0xf32>", "[]", "[]"],
      ["tensor<f32>", "2", "2"],
      ["vector<2xi1>", "[true, 0]", "[true, false]"],
      ["i32", "1.5", "'1.5' is not an integer"],
      ["i32", "[1]", "write one number, not a list"],
      ["tensor<2xi8>", "[1, 300]", "300 is out of the range of i8"],
      ["tensor<2x2xi8>", "[[1, 2], [3]]", "its lists differ in length"],
      ["tensor<2x2xi8>", "[1, [2, 3]]", "its lists differ in length"],
      ["tensor<2xi8>", "[1 2", "write a number, or lists such as [[1, 2], [3, 4]]"],
      ["tensor<10000x10000xi8>", "1", "it has more than 67108864 elements"],
    ])
      it(`${text} as ${type}`, async () => expect(await echo(type, text)).to.equal(expected));
  });

  it("shows what a function stored to a memref, and where it went out of bounds", async () => {
    const ir = `func.func @f(%m: memref<2xi8>, %i: index, %v: i8) {
      memref.store %v, %m[%i] : memref<2xi8>
      return
    }`;
    const call = (index: string) => run(program(ir), { entry: "f", args: ["0", index, "5"] }, () => {});
    expect((await call("1")).value).to.eql([{ label: "Argument 0 afterwards", type: "memref<2xi8>", text: "[0, 5]" }]);
    expect((await call("2")).problems[0].place).to.eql({ file: "input.mlir", line: 2, column: 7, source: "ir" });
  });

  it("counts the column of an error in characters", async () => {
    const ir = 'func.func @"größe"() { return %lost : i8 }';
    const [{ problems }] = await stepThrough(program(ir));
    expect(problems[0].place?.column).to.equal(ir.indexOf("%lost") + 1);
  });

  it("takes the good parts of a split file through the passes", async () => {
    const steps = await stepThrough(program("nonsense\n// -----\n%a = arith.constant 1 : i8", "canonicalize", "cs"));
    expect(steps.map(({ opCount }) => opCount)).to.eql([1, 0, 0]);
    expect(steps.map(({ problems }) => problems.length)).to.eql([1, 1, 2]);
    expect(steps[2].text).to.equal(undefined);
    expect(steps[2].problems[1].message).to.contain("did you mean 'cse'?");
  });

  describe("graphs", () => {
    const count = (svg: string, kind: string): number => svg.split(`class="node ${kind}`).length - 1;

    it("divide a long function, and lose no op", async () => {
      const body = Array.from({ length: MAX_DRAWN_OPS + 9 }, (_, n) => `%v${n + 1} = math.sin %v${n} : f32`);
      const long = program(`func.func @f(%v0: f32) {\n${body.join("\n")}\nreturn\n}`);
      const { value } = await draw(long, "@f (2 of 2)");
      expect(value?.parts).to.eql(["@f (1 of 2)", "@f (2 of 2)"]);
      expect(count(value.svg, "op")).to.equal(10);
      expect(value.svg).to.contain("from math.sin");
    });

    it("repeat a constant that has many uses", async () => {
      const uses = Array.from({ length: 4 }, (_, n) => `%v${n} = math.sin %c : f32`);
      const { value } = await draw(program(`%c = arith.constant 2.0 : f32\n${uses.join("\n")}`), "");
      expect(count(value.svg, "constant")).to.equal(4);
    });

    it("show what can be read of a text with errors", async () => {
      const { value, problems } = await draw(program("%a = mystery.op [1]\n%b = arith.cmpi slt, %a, %a : i32"), "");
      expect(problems[0].place?.line).to.equal(1);
      expect(value?.svg).to.contain("mystery.op").and.contain("predicate = slt");
    });
  });

  describe("files", () => {
    const open = async (content: string | Uint8Array) => (await openFile(new File([content], "a"), "")).value;
    const bytecodeOf = async (text: string) =>
      (await processInput({ name: "a", text }, { emitBytecode: true, allowUnregisteredDialect: true })).bytecode;
    const hex = "01".repeat(4000);

    it("lose their hex constants and resources, and can still be read", async () => {
      const text = `%a = arith.constant dense<"0x${hex.replace("01", "02")}"> : tensor<4000xi8>
%b = arith.constant dense_resource<blob> : tensor<4000xi8>
{-#
  dialect_resources: { builtin: { blob: "0x01000000${hex}" } }
#-}`;
      for (const content of [text, await bytecodeOf(text)]) {
        const opened = await open(content);
        expect(opened.isElided).to.equal(true);
        expect(opened.text).to.contain("dense_resource<__elided__>").and.not.contain('"0x');
        expect((await stepThrough(program(opened.text)))[0]).to.deep.include({ opCount: 2, problems: [] });
      }
    });

    it("keep their lines, even with errors", async () => {
      const { text } = await open(`%a = what dense<[${"1,\n".repeat(1000)}1]> : tensor<1001xi8>\nlast`);
      expect(text.split("\n")).to.have.length(1002).and.include("%a = what dense_resource<__elided__>");
    });

    it("may have ops of dialects that are not known", async () => {
      const text = '"far.away"() : () -> ()';
      for (const content of [text, await bytecodeOf(text)])
        expect((await stepThrough(program((await open(content)).text)))[0]).to.deep.include({
          opCount: 1,
          problems: [],
        });
    });

    it("may be what JAX serializes, which opens on the function and not on its gradient", async () => {
      const { text } = await open(readFileSync("tests/fixtures/bytecode/line.with-gradient.jax"));
      expect(text).to.contain("stablehlo.add").and.contain("@main(%arg0: tensor<3xf32>) ->");
    });
  });
});
