import { expect } from "chai";
import { generate } from "../../../generator/index.js";
import { emptyProject, write } from "../../support/user-project.js";

describe("a dialect that was written without ods-ts in mind", () => {
  function moduleOf(name, text) {
    const path = write(emptyProject("other-preludes"), "d.td", `include "mlir/IR/OpBase.td"\n${text}`);
    const { messages, files } = generate({ inputs: [path] });
    expect(messages).to.equal("");
    return files.find(({ path }) => path === `dialects/${name}.ts`).text;
  }

  for (const [name, namespace] of [
    ["test", "::test"],
    ["ptr", "::acme::ptr"],
  ]) {
    it(`keeps its own hooks though it is called '${name}'`, () => {
      const text = `def D : Dialect { let name = "${name}"; let cppNamespace = "${namespace}"; let hasConstantMaterializer = 1; }
        def MineOp : Op<D, "mine">;`;
      expect(moduleOf(name, text)).to.contain('hooks: ["materializeConstant"]');
    });
  }

  it("does not promise the syntax of an op whose implicit terminator no input declares", () => {
    const text = `include "mlir/IR/OpBase.td" def D : Dialect { let name = "d"; }
      def EndOp : Op<D, "end", [Terminator]>;
      class Scope<string name, string end> : Op<D, name, [SingleBlockImplicitTerminator<end>]> {
        let regions = (region AnyRegion:$body);
        let assemblyFormat = "$body attr-dict";
      }
      def OwnOp : Scope<"own", "EndOp">;
      def LentOp : Scope<"lent", "other::EndOp">;`;
    const { ops } = generate({ inputs: [write(emptyProject("other-preludes"), "d.td", text)] });
    expect(ops.filter(({ syntax }) => !syntax).map(({ name }) => name)).to.eql(["d.lent"]);
  });

  it("has enums where its prelude, as that of MLIR 20, has no EnumInfo", () => {
    const text = `class EnumAttrCaseInfo<string name, int number> { string symbol = name; string str = name; int value = number; }
      class EnumAttrInfo<string name, list<EnumAttrCaseInfo> cases> : Attr<I16Attr.predicate> {
        string className = name;
        list<EnumAttrCaseInfo> enumerants = cases;
        let cppNamespace = "::d";
        let valueType = I16;
      }
      class BitEnumAttr<string name, list<EnumAttrCaseInfo> cases> : EnumAttrInfo<name, cases>;
      def D : Dialect { let name = "d"; }
      def Hue : EnumAttrInfo<"Hue", [EnumAttrCaseInfo<"red", 3>]>;
      def Sides : BitEnumAttr<"Sides", [EnumAttrCaseInfo<"top", 1>]>;
      def PaintOp : Op<D, "paint"> { let arguments = (ins Hue:$hue, Sides:$sides); }`;
    expect(moduleOf("d", text))
      .to.contain('new gen.IntEnum("Hue", [["red", 3n]])')
      .and.match(/new gen.BitEnum\(\s*"Sides".*?quoted: true/s)
      .and.match(/enumCodec\(Hue, .*16/);
  });
});
