import { expect } from "chai";
import { build } from "esbuild";
import { root } from "../support/user-project.js";

describe("a user's bundle", () => {
  it("leaves out the bundled ops that it does not import", async () => {
    const { outputFiles } = await build({
      stdin: { contents: 'export { AddOp } from "ods-ts/dialects/llvm";', resolveDir: root },
      bundle: true,
      write: false,
      format: "esm",
      logLevel: "error",
      // Without our tsconfig's paths, "ods-ts" is found through the package's exports.
      tsconfigRaw: {},
    });
    const names = [...outputFiles[0].text.matchAll(/operationName = "(llvm\.[\w.]+)"/g)].map(([, name]) => name);
    expect(names).to.include("llvm.add").and.have.length.below(20);
  });
});
