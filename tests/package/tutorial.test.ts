import { expect } from "chai";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";
import { filesAfter, startProject, tutorialSteps, writeAndGenerate } from "../support/tutorial.js";
import { OFFLINE, run } from "./support.js";

describe("the tutorial's language", function () {
  this.timeout(600_000);

  it("runs in Chromium, and prints what it prints in Node.js", async () => {
    const steps = tutorialSteps();
    const folder = startProject("tutorial in a browser");
    expect(writeAndGenerate(folder, filesAfter(steps))).to.equal("");
    const [{ program, printed }] = steps.at(-1).runs;
    // Without our tsconfig's paths, "ods-ts" is found through the package's exports.
    const options = { bundle: true, format: "esm", write: false, tsconfigRaw: {} } as const;
    const [bundle] = buildSync({ ...options, entryPoints: [program], absWorkingDir: folder }).outputFiles;

    const executablePath = run(folder, "which", "chromium").trim();
    const browser = await chromium.launch({ executablePath, args: OFFLINE });
    try {
      const page = await browser.newPage();
      const logged = new Promise((resolve, reject) => {
        page.on("console", (message) => resolve(message.text())).on("pageerror", reject);
      });
      const [line] = await Promise.all([logged, page.addScriptTag({ content: bundle.text, type: "module" })]);
      expect(line).to.equal(printed.trimEnd());
    } finally {
      await browser.close();
    }
  });
});
