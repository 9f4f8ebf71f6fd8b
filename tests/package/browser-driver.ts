// Does what ods-opt does with a split file. The browser test runs it both in Node.js and in Chromium.
import { formatDiagnostics } from "ods-ts";
import { buildPipeline, processInput } from "ods-ts/driver";

const text = `func.func @root(%x: f32) -> f32 { %0 = math.sqrt %x : f32  return %0 : f32 }
// -----
memref.lod`;

export async function compile() {
  const pipeline = await buildPipeline([{ name: "lower-to-llvm" }]);
  const { output, diagnostics } = await processInput({ name: "in.mlir", text }, { pipeline, splitInputFile: true });
  return output + formatDiagnostics(diagnostics);
}
