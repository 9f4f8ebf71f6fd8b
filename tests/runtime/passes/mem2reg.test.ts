import { expect } from "chai";
import { bundledDialects } from "../../support/bundled.js";
import { Context, parseModule, printOperation, verify } from "../../../runtime/index.js";
import { mem2reg } from "../../../runtime/passes/index.js";
import { odsOpt, outputOf } from "../../support/ir-fixtures.js";
import { compileErrors, fixture, generatedProject, write } from "../../support/user-project.js";

const inFunction = (body) => `func.func @f(%a: i32, %b: i32, %c: i1) -> i32 {\n${body}\n}`;
const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");

function promoted(body, dialects = bundledDialects) {
  const module = parseModule(new Context(dialects), inFunction(body));
  mem2reg().run(module.operation, { report: expect.fail, runPasses: expect.fail });
  expect(verify(module).diagnostics).to.deep.equal([]);
  return printOperation(module);
}

describe("mem2reg", () => {
  it("does not recurse over a long chain of blocks", () => {
    const chain = lines(20_000, (n) => `cf.br ^b${n}\n^b${n}:\nmemref.store %b, %p[] : memref<i32>`);
    const text = promoted(`%p = memref.alloca() : memref<i32>\n${chain}
      %x = memref.load %p[] : memref<i32>\nreturn %x : i32`);
    expect(text).to.contain("return %arg1").and.not.to.contain("memref");
  });

  it("follows a long chain of pointers that are stored in slots", () => {
    const slots = lines(51, (n) => `%p${n} = llvm.alloca %a x !llvm.ptr : (i32) -> !llvm.ptr`);
    const stores = lines(50, (n) => `llvm.store %p${n}, %p${n + 1} : !llvm.ptr, !llvm.ptr`);
    const markers = lines(51, (n) => `llvm.intr.lifetime.end %p${n} : !llvm.ptr`);
    expect(promoted(`${slots}\n${stores}\n${markers}\nreturn %a : i32`)).not.to.contain("llvm");
  });

  it("makes poison for a memref slot even if ub is not among the dialects given", () => {
    const body = "%p = memref.alloca() : memref<i32>\n%x = memref.load %p[] : memref<i32>\nreturn %x : i32";
    const dialects = bundledDialects.filter(({ name }) => name !== "ub");
    expect(promoted(body, dialects)).to.contain("ub.poison : i32");
  });
});

describe("mem2reg on a user's dialect", () => {
  const cell = (name) => `${name} = "cells.new"() : () -> index`;
  const indices = (cells) => cells.map(() => "index").join(", ");
  const view = (name, ...cells) => `${name} = "cells.view"(${cells}) : (${indices(cells)}) -> index`;
  const swap = (name, value, ...cells) =>
    `${name} = "cells.swap"(${value}, ${cells}) : (i32, ${indices(cells)}) -> i32`;
  const ZERO = '%zero = "cells.zero"() : () -> i32';
  let project, load;

  before(() => {
    project = generatedProject(
      "cells",
      { inputs: [fixture("dialects/Cells.td")] },
      { "hooks.ts": fixture("dialects/cells-hooks.ts") },
    );
    const logging = `import { calls } from "./hooks.js";
      export { default } from "./hooks.js";
      process.on("exit", () => console.error(calls.join()));`;
    load = `--load=${write(project.folder, "logging.ts", logging)}`;
  });

  /** Gives the calls that the hooks noted. */
  function expectResult(body, expected = body) {
    const run = odsOpt([load, "--mem2reg"], inFunction(body));
    expect(outputOf(run)).to.equal(outputOf(odsOpt([load], inFunction(expected))));
    return run.stderr.trim();
  }

  it("has typed hooks", () => expect(compileErrors(project.files)).to.deep.equal([]));

  it("loads before it stores, builds one default, and tells only of kept arguments", () => {
    const calls = expectResult(
      `${cell("%p")}\ncf.cond_br %c, ^set, ^join\n^set:\n${swap("%x", "%a", "%p")}\ncf.br ^join
      ^join:\ncf.cond_br %c, ^again, ^out(%a : i32)\n^again:\n${swap("%y", "%b", "%p")}\ncf.br ^out(%y : i32)
      ^out(%r: i32):\nreturn %r : i32`,
      `${ZERO}\ncf.cond_br %c, ^set, ^join(%zero : i32)\n^set:\ncf.br ^join(%a : i32)
      ^join(%y: i32):\ncf.cond_br %c, ^again, ^out(%a : i32)\n^again:\ncf.br ^out(%y : i32)
      ^out(%r: i32):\nreturn %r : i32`,
    );
    expect(calls).to.equal("default,argument,complete");
  });

  it("lets a region op rebuild itself, for one slot after another", () => {
    const branches = (set, join) => `({\ncf.cond_br %c, ^set, ^join${set}\n^set:\n${join}\n})`;
    const swaps = `${swap("%x", "%a", "%p")}\n${swap("%y", "%b", "%q")}`;
    expectResult(
      `${cell("%p")}\n${cell("%q")}
      "cells.once"() ${branches("", `${swaps}\ncf.br ^join\n^join:\n"cells.done"() : () -> ()`)} : () -> ()
      ${swap("%u", "%a", "%p")}\n${swap("%v", "%u", "%q")}\n%sum = arith.addi %u, %v : i32\nreturn %sum : i32`,
      `${ZERO.replace("zero", "other")}\n${ZERO}
      %r:2 = "cells.once"() ${branches(
        "(%zero, %other : i32, i32)",
        'cf.br ^join(%a, %b : i32, i32)\n^join(%x: i32, %y: i32):\n"cells.done"(%x, %y) : (i32, i32) -> ()',
      )} : () -> (i32, i32)
      %sum = arith.addi %r#0, %r#1 : i32\nreturn %sum : i32`,
    );
  });

  it("asks definitions before users, so that each op sees all its blocking uses", () => {
    const views = `${view("%q", "%p")}\n${view("%r", "%q")}\n${view("%s", "%p", "%r")}`;
    const calls = expectResult(
      `${cell("%p")}\n${views}\n${swap("%x", "%a", "%s", "%s")}\nreturn %x : i32`,
      `${ZERO}\nreturn %zero : i32`,
    );
    expect(calls).to.equal("view of 1,view of 1,view of 2,default,complete");
  });

  it("refuses an access that names two pointers to the slot, wrapped or not", () => {
    const start = `${cell("%p")}\n${view("%q", "%p")}`;
    const access = swap("%x", "%a", "%p", "%q");
    expectResult(`${start}\n${access}\nreturn %x : i32`);
    expectResult(`${start}\ntest.owning_access {\n${access}\ntest.owning_access_yield\n}\nreturn %a : i32`);
  });
});
