// Generates a dialect and its reference from memory. The browser test runs it both in Node.js and in Chromium.
import { generate, memoryFileSystem } from "ods-ts/generator";

const TOY = `include "mlir/IR/OpBase.td"
include "mlir/Dialect/Arith/IR/ArithBase.td"
include "base.td"
def Toy_ScaleOp : Op<Toy_Dialect, "scale"> {
  let summary = !substr("Größe ändern", !find("Größe ändern", "ä"));
  let arguments = (ins F32:$input, Arith_FastMathAttr:$flags);
  let assemblyFormat = "$input $flags attr-dict";
}`;

const fileSystem = memoryFileSystem({
  "toy.td": new TextEncoder().encode(TOY),
  "base.td": 'def Toy_Dialect : Dialect { let name = "toy"; }',
  "bad.td": "def A : Dialect;",
});

export function compile(): string {
  const { files, docs, messages } = generate({ inputs: ["toy.td"], docs: true, fileSystem });
  const failure = generate({ inputs: ["bad.td"], fileSystem });
  return [messages, ...[...files, ...docs].map(({ text }) => text), failure.messages].join("\n");
}
