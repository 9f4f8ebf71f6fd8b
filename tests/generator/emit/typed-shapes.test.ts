import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import * as ods from "ods-ts";
import { AddFOp, arith } from "ods-ts/dialects/arith";
import { func, FuncOp } from "ods-ts/dialects/func";
import { LoadOp, memref } from "ods-ts/dialects/memref";
import { fixture, generatedProject, root, write } from "../../support/user-project.js";
import { refusesOnlyWrongLines } from "../../support/wrong-lines.js";

describe("shapes, passes and adaptors in the static types", () => {
  const path = fixture("typed-shapes.ts");
  let project, loom, passes;
  before(async () => {
    project = generatedProject("typed-shapes", { inputs: [fixture("dialects/Loom.td")] }, { "typed-shapes.ts": path });
    loom = await project.load("generated/dialects/loom.ts");
    passes = await project.load("generated/passes.ts");
  });
  const parse = (text) => ods.parseModule(new ods.Context([arith, func, memref, loom.LoomDialect.withHooks({})]), text);

  function errorsOf(compiler) {
    const compilerOptions = {
      strict: true,
      skipLibCheck: true,
      noEmit: true,
      module: "nodenext",
      target: "es2022",
      types: [],
    };
    const config = write(project.folder, "tsconfig.json", JSON.stringify({ compilerOptions, files: project.files }));
    const command = [join(root, "node_modules", compiler, "bin/tsc"), "-p", config, "--pretty", "false"];
    const { stdout } = spawnSync(process.execPath, command, { encoding: "utf8" });
    return stdout.split(/\n(?=\S)/).flatMap((message) => {
      const [, file = "", line] = /^(.*?)\((\d+),\d+\)/.exec(message) ?? [];
      return message.trim() ? { file, line: Number(line), message } : [];
    });
  }

  for (const compiler of ["typescript", "typescript-5.4", "typescript-7"])
    describe(`with ${compiler}`, () => refusesOnlyWrongLines(path, () => errorsOf(compiler)));

  it("says how many indices an op has where a rule wants one for each dimension", () => {
    const text = `func.func @f(%t: tensor<2x3xf32>, %i: index) {
      "loom.pick"(%t, %i) : (tensor<2x3xf32>, index) -> ()
      return
    }`;
    expect(() => parse(text)).to.throw("'at' names one thread, but there is 1 for 'tensor<2x3xf32>'");
  });

  it("gives a pass its op as the class or interface that it is declared for", () => {
    const module = parse(`"loom.room"() <{sym_name = "attic"}> : () -> ()  func.func private @f()`);
    const seen = (definition, read) => {
      const found = [];
      new ods.PassManager()
        .add(definition.implement((op, _options, run) => found.push(read(run.op, op)))())
        .run(module);
      return found;
    };
    const named = (Class) => (view, op) => [view instanceof Class && view.operation === op, view.sym_name];
    expect(seen(passes.Sweep, named(loom.RoomOp))).to.eql([[true, "attic"]]);
    expect(seen(passes.Inspect, named(FuncOp))).to.eql([[true, "f"]]);
    expect(seen(passes.Label, (view, op) => view !== op && view.operation === op)).to.eql([true]);
    expect(seen(passes.Air, (given, op) => given === op)).to.eql([true]);
  });

  describe("a conversion pattern that states the types of its operands", () => {
    /** Whether the pattern is applied where `f32` becomes `converted`. */
    function applies(makePattern, root, operands, converted) {
      const module = parse(`func.func @f(%x: f32, %m: memref<2x2xf32>, %i: index) {
        %sum = arith.addf %x, %x : f32
        %item = memref.load %m[%i, %i] : memref<2x2xf32>
        return
      }`);
      const typeConverter = new ods.TypeConverter([{ convert: (type) => (type === ods.f32 ? converted : type) }]);
      const erase = (op, _adaptor, rewriter) => (rewriter.eraseOp(op), true);
      const patterns = [makePattern(root, erase, { operands })];
      ods.applyPartialConversion(module, { target: new ods.ConversionTarget(), patterns, typeConverter });
      return module.operation.findAll(root).length === 0;
    }
    const { conversionPattern: one, oneToManyPattern: many, f32, f64, i32 } = ods;

    for (const [title, expected, ...given] of [
      ["that type", true, one, AddFOp, { rhs: f64 }, f64],
      ["another type", false, one, AddFOp, { rhs: f32 }, f64],
      ["a type of that class", true, one, AddFOp, { lhs: ods.FloatType }, f64],
      ["a type that the guard refuses", false, one, AddFOp, { lhs: ods.isSignlessInteger }, f64],
      ["an unchanged type", true, one, AddFOp, { lhs: "unchanged" }, f32],
      ["a changed type", false, one, AddFOp, { lhs: "unchanged" }, f64],
      ["a list of that type", true, one, LoadOp, { indices: ods.index }, f32],
      ["a list of another type", false, one, LoadOp, { memref: "unchanged", indices: i32 }, f32],
      ["several values of that type", true, many, AddFOp, { lhs: i32 }, [i32, i32]],
      ["several values, one of another type", false, many, AddFOp, { lhs: i32 }, [i32, f64]],
      ["several values where it must be unchanged", false, many, AddFOp, { lhs: "unchanged" }, [f32, f32]],
    ])
      it(`${expected ? "takes" : "refuses"} ${title}`, () => expect(applies(...given)).to.equal(expected));
  });
});
