import { expect } from "chai";
import fc from "fast-check";
import { spawnSync } from "node:child_process";
import { fileCheckCases, verdict } from "../support/file-check-cases.js";
import { emptyProject, write } from "../support/user-project.js";

describe("fileCheck beside FileCheck-22", () => {
  let folder;
  before(() => (folder = emptyProject("file-check")));
  function passesTheirs(checks, input, flags) {
    const args = [write(folder, "checks", `${checks}\n`), "--input-file", write(folder, "input", input), ...flags];
    const { error, status } = spawnSync("FileCheck-22", args);
    if (error) throw error;
    return status === 0;
  }

  it("agrees on the written cases", () => {
    const differing = fileCheckCases.filter(
      ({ checks, input, flags, expected }) => passesTheirs(checks, input, flags) !== (expected === "passes"),
    );
    expect(differing).to.eql([]);
  });

  it("agrees on random checks", () => {
    const joined = (items, separator, minLength, maxLength) =>
      fc.array(items, { minLength, maxLength, size: "max" }).map((list) => list.join(separator));
    const blocks = ["{{a|ab}}", "{{b+}}", "{{.*}}", "{{^}}", "{{$}}", "[[V:[ab]+]]", "[[V]]", "[[#]]"];
    const pattern = joined(fc.constantFrom("a", "b", "a", "b", "1", "a b", ...blocks), "", 1, 2);
    const suffix = fc.constantFrom("", "", "-NEXT", "-SAME", "-NOT", "-DAG", "-DAG", "-LABEL", "-COUNT-2");
    const directive = fc.oneof(
      { weight: 12, arbitrary: fc.tuple(suffix, pattern).map(([kind, text]) => `CHECK${kind}: ${text}`) },
      fc.constant("CHECK-EMPTY:"),
    );
    const cases = fc.tuple(
      joined(directive, "\n", 1, 4).map((checks) => `CHECK: a\n${checks}`),
      joined(fc.constantFrom("a", "b", "a", "b", "1", " ", "\n"), "", 5, 30),
      fc.constantFrom([], [], [], ["--enable-var-scope"], ["--implicit-check-not=11"]),
    );
    const samples = fc.sample(cases, { seed: 1, numRuns: 600 });
    let passing = 0;
    for (const [checks, input, flags] of samples) {
      const theirs = passesTheirs(checks, input, ["-DV=b", ...flags]);
      expect(verdict(checks, input, ["-DV=b", ...flags]) === "passes", JSON.stringify([checks, input, flags])).to.equal(
        theirs,
      );
      if (theirs) passing++;
    }
    expect(passing).to.be.within(60, 540);
  });
});
