import { expect } from "chai";
import { buildSync } from "esbuild";
import * as ods from "ods-ts";
import { builtin } from "ods-ts/dialects/builtin";
import { func } from "ods-ts/dialects/func";
import { compileErrors, fixture, generatedProject } from "../../../support/user-project.js";

describe("the C++ of MLIR's dialects, in a dialect that loads none of them", () => {
  let project, guest;
  before(async () => {
    project = generatedProject("guest", { inputs: [fixture("dialects/Guest.td")] });
    guest = await project.load("generated/dialects/guest.ts");
  });

  function verdict(op, type, hooks = {}) {
    const context = new ods.Context([builtin, func, guest.GuestDialect.withSomeHooks(hooks)], {
      allowUnregistered: true,
    });
    const text = `func.func @f(%a: ${type}) {\n"guest.${op}"(%a) : (${type}) -> ()\nreturn\n}`;
    const { diagnostics, unchecked } = ods.verify(ods.parseModule(context, text, { verify: false }));
    if (diagnostics.length > 0) return "rejected";
    return unchecked.some((rule) => rule.op.name === `guest.${op}`) ? "undecided" : "accepted";
  }

  it("passes tsc --strict", () => expect(compileErrors(project.files)).to.eql([]));

  for (const [op, type, expected] of [
    ["token", "!gpu.async.token", "accepted"],
    ["token", "!gpu< async.token >", "accepted"],
    ["token", "!gpu.async.tokens", "rejected"],
    ["namesake", "!gpu.async.token", "undecided"],
    ["pointer", "memref<f32>", "accepted"],
    ["pointer", "!llvm.ptr<1>", "accepted"],
    ["pointer", "i32", "rejected"],
    ["pointer", "!guest.handle", "undecided"],
    ["pointer", "!other.ref", "undecided"],
    ["shared", "!spirv.ptr<!spirv.ptr<(i8, i8) -> i8, Uniform>, Workgroup>", "accepted"],
    ["shared", "!spirv.ptr<!spirv.ptr<i8, Workgroup>, // Workgroup,\n Uniform>", "rejected"],
    ["shared", "!spirv.ptr<i8>", "undecided"],
    ["shared", "i8", "rejected"],
    ["floats", "!spirv.array<4 x f32, stride=4>", "accepted"],
    ["floats", "!spirv.array<4xf64>", "rejected"],
    ["floats", "!spirv.array<4 x nonsense>", "undecided"],
    ["wide", "!emitc.ptrdiff_t", "accepted"],
    ["wide", "index", "rejected"],
    ["c_type", "!emitc.ptr<!emitc.array<2xf32>>", "accepted"],
    ["c_type", "!emitc.ptr<!emitc.ptr<i3>>", "rejected"],
    ["dense", 'tensor<4xf32, "plain">', "accepted"],
    ["dense", "tensor<4xf32, #sparse_tensor.encoding<{ map = (d) -> (d : compressed) }>>", "rejected"],
  ]) {
    it(`${op} of ${JSON.stringify(type)} is ${expected}`, () => expect(verdict(op, type)).to.equal(expected));
  }

  it("leaves a check undecided where text is nested too deeply to follow", () => {
    expect(verdict("c_type", `${"!emitc.ptr<".repeat(20_000)}i8${">".repeat(20_000)}`)).to.equal("undecided");
  });

  it("lets a hook attach an interface to more types", () => {
    const hooks = { functions: { isPointerLikeType: (type) => type === ods.i32 } };
    const verdicts = ["i32", "memref<f32>", "!guest.handle"].map((type) => verdict("pointer", type, hooks));
    expect(verdicts).to.eql(["accepted", "accepted", "rejected"]);
  });

  it("reports a constraint as lacking where a declared type would need a hook", () => {
    const lacking = project.generation.ops.filter(({ constraints }) => !constraints).map(({ name }) => name);
    expect(lacking).to.have.members(["guest.namesake", "guest.pointer"]);
  });

  it("is bundled only with ops that use some of it", () => {
    const bundled = (name) => {
      const contents = `export { ${name} } from "./generated/dialects/guest.ts";`;
      const stdin = { contents, resolveDir: project.folder };
      return buildSync({ stdin, tsconfigRaw: {}, bundle: true, format: "esm", write: false, logLevel: "error" })
        .outputFiles[0].text;
    };
    expect(bundled("CTypeOp")).to.contain("function isEmitCType").and.contain("function typeInText");
    expect(bundled("NamesakeOp")).not.to.match(/function (isEmitCType|typeInText|sparseEncoding|wordInText)/);
  });
});
