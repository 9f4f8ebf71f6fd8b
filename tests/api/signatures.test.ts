import { expect } from "chai";
import { emptyProject, fixture, generatedProject, write } from "../support/user-project.js";
import { entryPoints, programOf } from "./entry-points.js";
import { faultsInSignatures } from "./signatures.js";

describe("the signatures of the package, and of generated modules", () => {
  let faults;

  before(() => {
    const inputs = ["Sampler", "Idioms", "Inferred"].map((name) => fixture(`dialects/${name}.td`));
    const paths = [...entryPoints().map(({ path }) => path), ...generatedProject("signatures", { inputs }).files];
    faults = faultsInSignatures(programOf(paths), paths);
  });

  it("name only types that are exported", () => {
    expect(faults.hidden, faults.hidden.join("\n")).to.eql([]);
  });

  it("never say `any`", () => {
    expect(faults.any).to.eql([]);
  });

  it("would be found wanting if they did", () => {
    const source = "type Inner = any; interface Outer { a: Inner } export declare function f(): Outer;";
    const paths = [write(emptyProject("faulty-signatures"), "a.ts", source)];
    const [inner, outer] = ["Inner", "Outer"].map((name) => `tests/.out/faulty-signatures/a.ts: ${name}`);
    expect(faultsInSignatures(programOf(paths), paths)).to.eql({ hidden: [inner, outer], any: [inner] });
  });
});
