import { expect } from "chai";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { disk } from "../../../generator/cli/files.js";
import { configJsonSchema, readConfig } from "../../../generator/driver/config.js";
import { formatDiagnostics } from "../../../generator/tablegen/index.js";
import { contentsOf, odsGenSucceeds, toyDialect, toyOp } from "../../support/ods-gen.js";
import { emptyProject, root, write } from "../../support/user-project.js";

describe("ods.config.json", () => {
  it("has a published schema that is current; `npm run schema` writes it", () => {
    expect(JSON.parse(readFileSync(join(root, "ods.config.schema.json"), "utf8"))).to.eql(configJsonSchema());
  });

  it("gives the same output from any folder, and with a byte order mark, CRLF and backslashes", () => {
    const folder = emptyProject("config");
    const config = { inputs: ["td/toy.td"], includes: ["inc"], macros: ["MORE"], output: "out/ts", docs: "out/md" };
    const text = JSON.stringify(config, undefined, "\t");
    const saved = `\uFEFF${text.replaceAll("\n", "\r\n").replaceAll("/", "\\\\")}`;
    for (const [project, configText] of Object.entries({ plain: text, "мой проект": saved })) {
      write(folder, `${project}/ods.config.json`, configText);
      write(folder, `${project}/td/toy.td`, toyDialect('#ifdef MORE\ninclude "a.td"\ninclude "b.td"\n#endif\n'));
      write(folder, `${project}/inc/a.td`, toyOp("A"));
      write(folder, `${project}/b.td`, toyOp("B"));
    }
    write(folder, "b.td", toyOp("FromTheWorkingFolder"));
    odsGenSucceeds(join(folder, "plain"));
    odsGenSucceeds(folder, "--config", "мой проект/ods.config.json");
    const output = contentsOf(join(folder, "plain/out"));
    expect(output["ts/dialects/toy.ts"]).to.contain("ops: { AOp, BOp }");
    expect(output["md/toy.md"]).to.contain("toy.b");
    expect(contentsOf(join(folder, "мой проект/out"))).to.eql(output);
  });

  for (const [text, message] of [
    ['{\r\n  "input": []\r\n}', `2:3: error: unknown key "input"; did you mean 'inputs'?`],
    ['{ "inputs": ["a"], "__proto__": 1 }', '1:20: error: unknown key "__proto__"'],
    ["{}", '1:1: error: "inputs" is missing'],
    ['{ "inputs": [] }', '1:13: error: "inputs" must name at least one .td file'],
    ['{ "inputs": ["a", 1] }', '1:19: error: an item of "inputs" must be a path'],
    ['{ "inputs": ["a"], "macros": ["A=1"] }', '1:31: error: an item of "macros" must be a name'],
    ['{ "inputs": ["a"],\n}', "2:1: error: this is not valid JSON: the last item has a comma after it"],
    ["{ // none\n}", "1:3: error: this is not valid JSON: invalid comment token"],
    ["", "1:1: error: this is not valid JSON: value expected"],
    ["[]", "1:1: error: expected a JSON object"],
    ["[".repeat(100_000), "1:1: error: this JSON nests too deeply"],
  ]) {
    it(`reports ${message}`, () => {
      const path = write(emptyProject("bad config"), "ods.config.json", text);
      expect(() => readConfig(disk, path))
        .to.throw()
        .that.satisfies(({ diagnostic }) => formatDiagnostics([diagnostic]).startsWith(`${path}:${message}`));
    });
  }
});
