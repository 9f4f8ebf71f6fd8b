import { expect } from "chai";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import * as ods from "ods-ts";
import { builtin } from "ods-ts/dialects/builtin";
import { func } from "ods-ts/dialects/func";
import { emptyProject, generatedProject, root, write } from "../../support/user-project.js";

const MAIL = `include "mlir/IR/OpBase.td"
def Mail_Dialect : Dialect {
  let name = "mail";
  let useDefaultTypePrinterParser = 0;
  let useDefaultAttributePrinterParser = 0;
}
def Mail_Parcel : TypeDef<Mail_Dialect, "Parcel"> {
  let mnemonic = "parcel";
  let parameters = (ins "unsigned":$grams);
  let hasCustomAssemblyFormat = 1;
}
def Mail_Express : AttrDef<Mail_Dialect, "Express"> { let mnemonic = "overnight_express"; }
def Mail_PostOp : Op<Mail_Dialect, "post"> {
  let arguments = (ins OptionalAttr<I32Attr>:$stamps);
  let results = (outs Variadic<AnyType>:$sent);
  let extraClassDeclaration = [{ bool isHeavy(); }];
}
def Open_Dialect : Dialect { let name = "open"; let isExtensible = 1; }
def Affine_Dialect : Dialect { let name = "affine"; let cppNamespace = "::mlir::affine"; }
def Affine_OwnOp : Op<Affine_Dialect, "own">;
`;

describe("a misspelt name in a dialect that is partly C++", () => {
  let project, dialects;
  const parse = (text, options = {}) => ods.parseModule(new ods.Context(dialects, options), text);

  before(async () => {
    project = generatedProject("misspelt", { inputs: [write(emptyProject("misspelt-td"), "Mail.td", MAIL)] });
    const { MailDialect } = await project.load("generated/dialects/mail.ts");
    const { OpenDialect } = await project.load("generated/dialects/open.ts");
    const { AffineDialect } = await project.load("generated/dialects/affine.ts");
    dialects = [builtin, func, ...[MailDialect, OpenDialect, AffineDialect].map((each) => each.withSomeHooks({}))];
  });

  for (const [text, message] of [
    ['"mail.psot"() : () -> ()', "has no op 'mail.psot'; did you mean 'mail.post'?"],
    ['"mail.return_to_sender"() : () -> ()', "has no op 'mail.return_to_sender'"],
    ['"open.anything"() : () -> ()', "has no op 'open.anything'"],
    ['"affine.dma_wiat"() : () -> ()', "has no op 'affine.dma_wiat'"],
    ['"mail.post"() <{stamp = 1 : i32}> : () -> ()', "has no property 'stamp'; did you mean 'stamps'?"],
    ['"mail.post"() <{insured}> : () -> ()', "has no property 'insured'"],
    ...["parcell<1>", "parcle<1>", "Parcel<1>", "pacel"].map((name) => [
      `%0 = "mail.post"() : () -> tensor<2x!mail.${name}>`,
      "did you mean 'parcel'?",
    ]),
    ['%0 = "mail.post"() : () -> !mail<parsel 1>', "has no type 'parsel'"],
    ['"mail.post"() {by = #mail.overnigt_expres} : () -> ()', "did you mean 'overnight_express'?"],
  ]) {
    it(`is an error in ${text}`, () => {
      expect(() => parse(text)).to.throw(ods.DiagnosticError, message);
      expect(() => parse(text, { allowUnregistered: true })).to.throw(ods.DiagnosticError, message);
    });
  }

  it("leaves unchecked an op that MLIR is known to have only in C++", () => {
    const { unchecked } = ods.verify(parse('"affine.dma_wait"() : () -> ()'));
    expect(unchecked.map(({ op }) => op.name)).to.eql(["affine.dma_wait"]);
  });

  const KEPT = `func.func private @f(!mail.letter<1>)
    %0:2 = "mail.post"() {by = #mail.pigeon} : () -> (!mail.letter<2>, !mail.parcel<anything at all>)
    %1 = "mail.post"() : () -> !mail.parcel<3>`;

  it("lists each name that was kept as text once", () => {
    const { unchecked } = ods.verify(parse(KEPT));
    expect(unchecked.map(({ keptName }) => keptName)).to.have.members(["!mail.letter", "!mail.parcel", "#mail.pigeon"]);
  });

  it("has ods-opt warn of each once", () => {
    const input = write(project.folder, "kept.mlir", KEPT);
    const args = ["--load", join(project.folder, "generated/index.ts"), input];
    const { status, stderr } = spawnSync(process.execPath, [join(root, "dist/runtime/cli/ods-opt.js"), ...args], {
      encoding: "utf8",
    });
    expect(status, stderr).to.equal(0);
    const named = Array.from(stderr.matchAll(/kept.mlir:\d+:\d+: warning: '(.*?)' is unchecked/g), ([, name]) => name);
    expect(named).to.have.members(["!mail.letter", "!mail.parcel", "#mail.pigeon"]);
  });
});
