import { expect } from "chai";
import { generate } from "../../../generator/index.js";
import { compileErrors, emptyProject, generatedProject, write } from "../../support/user-project.js";

const source = (text) => write(emptyProject("passes-td"), "Passes.td", `include "mlir/Pass/PassBase.td"\n${text}`);

describe("a Pass record", () => {
  it("gives typed options with their defaults", async () => {
    const input = source(`
      def Object : Pass<"tile", "func::FuncOp"> {
        let summary = "Ends */ no comment";
        let options = [
          Option<"size", "size", "unsigned long", "0x10u", "">,
          Option<"width", "width", "unsigned", "kFromLayout", "">,
          Option<"ratio", "ratio", "double", "0.5f", "">,
          Option<"quick", "quick", "bool", "", "">,
          Option<"__proto__", "name", "std::string", [{"a\\"" "b"}], "">,
          Option<"mode", "mode", "my::Mode", "Mode::Fast", "", [{llvm::cl::values(
            clEnumValN(my::Mode::Slow, "slow", "One, " "two"), clEnumValN(my::Mode::Fast, "fast", ""))}]>,
          ListOption<"sizes", "sizes", "int64_t", "">
        ];
      }
      def : InterfacePass<"on-functions", "FunctionOpInterface">;`);
    const { folder, files, load } = generatedProject("passes", { inputs: [input, input] });
    const { Object2, OnFunctions } = await load("generated/passes.ts");
    let seen;
    const tile = Object2.implement((_, options) => (seen = options));
    tile({ quick: true }).run();
    expect(Object.entries(seen)).to.eql(
      Object.entries({
        size: 16,
        width: undefined,
        ratio: 0.5,
        quick: true,
        ["__proto__"]: 'a"b',
        mode: "fast",
        sizes: [],
      }),
    );
    expect(tile.definition.anchor).to.equal("func.func");
    expect(tile.definition.options[5].cases[0]).to.eql({ name: "slow", description: "One, two" });
    expect(OnFunctions.implement(() => {}).definition.anchorInterface).to.equal("mlir::FunctionOpInterface");

    const use = `import { Object2 } from "./generated/passes.js";
      const tile = Object2.implement((_, { size, sizes }) => void (size + sizes[0]));
      tile({ mode: "slow" });
      tile({ mode: "slower" });`;
    expect(compileErrors([...files, write(folder, "use.ts", use)]).map(({ line }) => line)).to.eql([4]);
  });

  it("is kept, with a warning, if it runs on an op that no input declares", () => {
    const { ok, messages, files } = generate({ inputs: [source('def A : Pass<"a", "chip::CoreOp">;')] });
    expect(ok).to.equal(true);
    expect(messages).to.match(/Passes.td:2:5: warning: 'chip::CoreOp' is not the C\+\+ class of a known op/);
    expect(files[0].text).to.contain("export const A").and.not.contain("anchor");
  });

  it("finds its op in a namespace that the C++ opens", () => {
    const text = `include "mlir/IR/OpBase.td"
      def Chip : Dialect { let name = "chip"; let cppNamespace = "::acme::chip"; }
      def CoreOp : Op<Chip, "core">;
      def A : Pass<"a", "chip::CoreOp">;`;
    const { messages, files } = generate({ inputs: [source(text)] });
    expect(messages).to.equal("");
    expect(files.find(({ path }) => path === "passes.ts").text).to.contain('anchor: "chip.core"');
  });

  for (const [text, message] of [
    ['def A : Pass<"two words">;', "'two words' cannot name a pass"],
    ['foreach i = [1, 2] in def A # i : Pass<"a">;', "the pass 'a' is defined twice"],
    ['def A : Pass<"a">; def B : Pass<"a">;', "the pass 'a' is defined twice"],
    [
      'def A : Pass<"a"> { let options = [ListOption<"x", "n", "int", "">, ListOption<"y", "n", "int", "">]; }',
      "called 'n'",
    ],
  ]) {
    it(`is refused: ${text}`, () => {
      const { ok, messages } = generate({ inputs: [source(text)] });
      expect(ok).to.equal(false);
      expect(messages)
        .to.match(/Passes.td:2:\d+: error/)
        .and.contain(message);
    });
  }
});
