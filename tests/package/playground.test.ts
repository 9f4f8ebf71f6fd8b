import { expect } from "chai";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { once } from "node:events";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import type { Browser, BrowserContext, Page } from "playwright-core";
import { buildSite } from "../../tools/playground/cli/build.js";
import { serveSite } from "../../tools/playground/cli/serve.js";
import { root, write } from "../support/user-project.js";
import { launchChromium, Playground } from "./playground-page.js";
import { run, temporaryFolder } from "./support.js";

const example = (name: string): string => readFileSync(join("tools/playground/examples", name), "utf8");

const WIDE = { width: 1400, height: 1000 };

const ENDLESS = `func.func @main() {
  vector.print str "begun"
  cf.br ^again
^again:
  vector.print str "."
  cf.br ^again
}`;

const WEIGHTS = Array.from({ length: 600 }, (_, n) => `${n}.0`).join(", ");
/** Its result is 599 * 600 / 2. */
const MODEL = `func.func @main() -> tensor<f32> {
  %weights = stablehlo.constant dense<[${WEIGHTS}]> : tensor<600xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sum = stablehlo.reduce(%weights init: %zero) applies stablehlo.add across dimensions = [0]
    : (tensor<600xf32>, tensor<f32>) -> tensor<f32>
  return %sum : tensor<f32>
}`;

describe("the playground", function () {
  this.timeout(600_000);
  const folder = temporaryFolder();
  const requests: string[] = [];
  const errors: string[] = [];
  let site: { url: string; close(): Promise<void> };
  let browser: Browser;
  let context: BrowserContext;
  let page: Page;
  let user: Playground;

  before(async () => {
    await buildSite(folder.path);
    site = await serveSite(folder.path);
    browser = await launchChromium();
    context = await browser.newContext({ viewport: WIDE, colorScheme: "light" });
    context.setDefaultTimeout(120_000);
    context.on("request", (request) => requests.push(request.url()));
    context.on("weberror", (error) => errors.push(String(error.error())));
    user = new Playground((page = await context.newPage()));
    await page.goto(site.url);
    await user.settle();
  });

  after(async () => {
    await browser?.close();
    await site?.close();
  });

  afterEach("nothing is thrown, and no other host is asked", () => {
    expect(errors.splice(0)).to.eql([]);
    expect(requests).to.include(`${site.url}job-worker.js`);
    expect(requests.filter((url) => !url.replace(/^blob:/, "").startsWith(site.url))).to.eql([]);
  });

  it("opens on the work of a dialect's patterns, as a diff", async () => {
    const { removed, added } = await user.diff();
    expect(removed[0]).to.equal("%y = curve.bend %hand to %ground towards %sky at %t : f32");
    expect(added).to.have.length(10).and.include("%0 = arith.subf %sky, %hand : f32");
  });

  describe("with a dialect of one's own", () => {
    beforeEach(() => user.choose("A dialect of your own"));

    it("draws the IR at the chosen step", async () => {
      await user.show("Graph");
      expect((await user.texts(".node text")).filter((text) => text === "arith.mulf")).to.have.length(3);
      await page.getByRole("radio", { name: "input" }).click();
      await user.settle();
      expect(await user.texts(".node.op text")).to.eql(["curve.bend", "f32", "func.return"]);
      expect(await user.texts(".edge")).to.have.length(5);
    });

    it("runs a function, and names an argument that is wrong", async () => {
      const [flight] = await user.run();
      expect(flight.split("\n")[8]).to.equal(`${".".repeat(34)}o`);
      await page.getByLabel("Function").selectOption("@height");
      await page.getByLabel("Argument 0").fill("0.5");
      expect(await user.run()).to.eql(["34.25"]);
      await page.getByLabel("Argument 0").fill("half");
      expect(await user.run()).to.eql([]);
      expect(await user.texts(".problem .message")).to.eql(["argument 0, of type f32: 'half' is not a number"]);
    });

    it("carries an edit of the .td to its TypeScript, its reference and the IR", async () => {
      await user.write("Dialect.td", example("curve.td").replace('"bend"', '"arc"'));
      await user.show("Reference");
      expect(await user.texts("article h3")).to.eql(["curve.arc", "curve.mix"]);
      await user.show("TypeScript");
      expect(await user.texts(".view .cm-line")).to.include('  static readonly operationName = "curve.mix";');
      await page.locator(".ir .cm-lintRange-error").waitFor();
      expect((await user.texts(".ir .cm-lintRange-error")).join("")).to.equal("curve.bend");
    });

    it("leads from an error in the .td to its place", async () => {
      await user.write("Dialect.td", "// é\ndef Lost : Missing;");
      await user.button("Dialect.td:2:12").click();
      await page.keyboard.press("Shift+End");
      expect(await page.evaluate(() => String(getSelection()))).to.equal("Missing;");
    });

    it("has the language server's hover, definitions, renaming and completion", async () => {
      await user.pointAt("input.mlir", "curve.bend");
      await page.keyboard.press("F1");
      await page.locator(".help").getByText("a point on a quadratic Bézier curve").waitFor();
      await page.keyboard.press("F12");
      await page.locator(".dialect .cm-focused").waitFor();
      expect(await user.texts(".dialect .cm-activeLineGutter")).to.eql(["21"]);

      await user.pointAt("input.mlir", "arith.constant");
      await page.keyboard.press("F12");
      await page.getByRole("dialog").getByText("def Arith_ConstantOp").waitFor();
      await page.keyboard.press("Escape");

      await user.pointAt("input.mlir", "%sky");
      await page.keyboard.press("F2");
      await page.getByLabel("New name").fill("cloud");
      await page.keyboard.press("Enter");
      await user.editor("input.mlir").getByText("towards %cloud at").waitFor();

      await user.write("input.mlir", "%a = ");
      await page.keyboard.type("curve.m");
      await page.locator(".cm-completionInfo").getByText("a point on a straight line").waitFor();
      expect((await user.texts(".cm-completionLabel"))[0]).to.equal("curve.mix");
    });

    it("keeps markup in a description, a name or an output as text", async () => {
      const markup = "<img src=x onerror=alert(1)><b>bold</b> [link](/away) ![picture](/away.png) tensor<f32>";
      await user.write("Dialect.td", example("curve.td").replace(/"The curve goes.*"/, `"${markup}"`));
      await user.show("Reference");
      expect(await user.texts("article p")).to.include(markup);
      await user.pointAt("input.mlir", "curve.bend");
      await page.keyboard.press("F1");
      await page.locator(".help").getByText(markup).waitFor();
      expect(await page.locator(".prose :is(a, b, img)").count()).to.equal(0);

      await user.write("input.mlir", `func.func @"<a>&lt;\\\\N"() {\n vector.print str "<b>x</b>"\n return\n}`);
      await user.show("Graph");
      expect(await user.texts(".cluster text")).to.eql(["func.func @<a>&lt;\\N"]);
      expect(await user.run()).to.eql(["<b>x</b>"]);
    });
  });

  describe("has examples", () => {
    it("of mem2reg through an owning wrapper", async () => {
      await user.choose("mem2reg through an owning wrapper");
      const { removed, added } = await user.diff();
      expect(removed).to.include("%so_far = test.owning_access {");
      expect(added[0]).to.contain("iter_args");
      expect(await user.run()).to.eql(["5050"]);
      await user.write("input.mlir", example("owning-wrapper.mlir").replace("= test.owning_access", "$& disown"));
      await user.show("Passes");
      expect(await user.texts(".toolbar .badge")).to.eql(["no change"]);
    });

    it("of the ptr_add fold", async () => {
      await user.choose("The ptr_add fold");
      const { removed, added } = await user.diff();
      expect(removed.filter((line) => line.includes("ptr_add"))).to.have.length(1);
      expect(added).to.eql(["return %start : !ptr.ptr<#ptr.generic_space>"]);
    });

    it("of the lowering of dealloc", async () => {
      await user.choose("Lowering dealloc");
      const casts = (await user.diff()).added.filter((line) => line.includes("addrspacecast"));
      expect(casts).to.eql(["%2 = llvm.addrspacecast %1 : !llvm.ptr<3> to !llvm.ptr"]);
    });

    it("of linalg and StableHLO, which give the same before and after their passes", async () => {
      const odds = [1, 2, 0].map(Math.exp);
      const chances = odds.map((each) => each / (odds[0] + odds[1] + odds[2]));
      for (const [title, expected] of [
        ["From linalg to loops", [31, 302, 64, 605]],
        ["A StableHLO classifier", chances],
      ] as const) {
        await user.choose(title);
        for (const step of [page.getByRole("radio").first(), page.getByRole("radio").last()]) {
          await step.click();
          const values = JSON.parse((await user.run())[0]).flat();
          expected.forEach((value, n) => expect(values[n]).to.be.closeTo(value, 1e-6));
        }
      }
    });
  });

  it("works from the keyboard", async () => {
    await user.choose("A blank page");
    await user.write(
      "input.mlir",
      "func.func @main() -> i8 {\n %a = arith.constant 3 : i8\n %b = arith.muli %a, %a : i8\n return %b : i8\n}",
    );
    const press = async (...keys: string[]): Promise<void> => {
      for (const key of keys) await page.keyboard.press(key);
      await user.settle();
    };
    // From the editor, past the tabs and the steps.
    await press("Tab", "Tab", "Tab", "Enter");
    await page.getByRole("option", { name: "canonicalize" }).waitFor();
    await page.keyboard.type("canon");
    await press("Enter");
    expect((await user.diff()).added).to.eql(["%c9_i8 = arith.constant 9 : i8", "return %c9_i8 : i8"]);
    await press("Shift+Tab", "ArrowLeft");
    expect(await user.texts(".toolbar .badge")).to.eql(["4 ops"]);
    await press("Shift+Tab", "ArrowRight", "ArrowRight");
    expect(await user.texts("[role=tab][aria-selected=true]")).to.eql(["Run"]);
    expect(await user.run()).to.eql(["9"]);
  });

  it("moves and removes passes, and gives them options", async () => {
    await user.choose("mem2reg through an owning wrapper");
    await page.getByLabel("Options of the pass").fill("regoin-simplify=false");
    await page.keyboard.press("Enter");
    await user.settle();
    expect((await user.texts(".problem .message"))[0]).to.contain("regoin-simplify");
    await user.button("Later").click();
    expect(await user.texts("[role=radio]")).to.eql(["input", "convert-scf-to-cf", "mem2reg"]);
    await user.button("Remove").click();
    await user.settle();
    expect(await user.texts(".problem")).to.eql([]);
    expect((await user.diff()).added.join()).to.contain("cf.cond_br");
  });

  it("stops an endless loop, and works on", async () => {
    await user.choose("A blank page");
    await user.write("input.mlir", ENDLESS);
    await page.keyboard.press("ControlOrMeta+Enter");
    await page.locator(".printed").getByText("which is not shown").waitFor();
    await user.button("Stop").click();
    await user.settle();
    expect(await user.texts(".output .state")).to.eql(["@main was stopped."]);
    await user.write("input.mlir", ENDLESS.replace(/cf\.br \^again\n}/, "return\n}"));
    expect(await user.run()).to.eql(["begun."]);
  });

  it("ends a language server that is stuck, and starts another", async () => {
    await user.choose("A blank page");
    const names = await Promise.all(page.workers().map((worker) => worker.evaluate("name")));
    const server = page.workers()[names.indexOf("language-worker")];
    await server.evaluate("void setTimeout(() => { for (;;); })");
    await Promise.all([server.waitForEvent("close"), page.keyboard.press("ControlOrMeta+.")]);
    await user.write("input.mlir", "lost.op");
    await user.button("1 error").waitFor();
  });

  describe("opens a dropped file", () => {
    beforeEach(() => user.choose("A blank page"));

    it("of text, with CRLF and a byte order mark", async () => {
      await user.drop("model.mlir", `\uFEFF// Größe\r\n${MODEL.replaceAll("\n", "\r\n")}`);
      await page.getByText("model.mlir, with large constants elided").waitFor();
      expect((await user.texts(".ir .cm-line")).slice(0, 3)).to.eql([
        "// Größe",
        "func.func @main() -> tensor<f32> {",
        "  %weights = stablehlo.constant dense_resource<__elided__> : tensor<600xf32>",
      ]);
      expect(await user.run()).to.eql(["179700"]);
    });

    it("of bytecode, whose constants outlast a reload", async () => {
      const [text, bytecode] = [write(folder.path, "model.mlir", MODEL), join(folder.path, "model.mlirbc")];
      run(root, "node", "dist/runtime/cli/ods-opt.js", text, "--emit-portable-artifact", "-o", bytecode);
      await user.drop("model.mlirbc", readFileSync(bytecode));
      await page.locator(".canvas").getByText("{ stablehlo.add }").waitFor();
      await page.reload();
      await page.getByText("model.mlirbc, with large constants elided").waitFor();
      expect(await user.run()).to.eql(["179700"]);
    });

    it("that is large, a function at a time", async () => {
      const body = Array.from({ length: 50 }, (_, n) => `%v${n + 1} = math.sin %v${n} : f32`).join("\n");
      const function_ = (name: string): string => `func.func @${name}(%v0: f32) {\n${body}\nreturn\n}\n`;
      await user.drop("two.mlir", function_("first") + function_("second"));
      await page.getByLabel("Part to draw").selectOption("@second");
      await user.settle();
      expect(await page.getByLabel("Part to draw").locator("option").allTextContents()).to.eql(["@first", "@second"]);
      expect(await user.texts(".cluster text")).to.eql(["func.func @second"]);
    });

    it("or says why it cannot", async () => {
      await user.drop("<b>.png", Uint8Array.of(0x89, 0x50, 0, 0));
      await page.getByText("Cannot open <b>.png: it is neither UTF-8 text nor MLIR bytecode.").waitFor();
      await user.button("Dismiss").click();
    });
  });

  it("keeps work over a reload, and gives back what an example replaced", async () => {
    await user.choose("The ptr_add fold");
    await user.write("input.mlir", "// mine ✓");
    await page.reload();
    await user.settle();
    expect(await user.texts(".ir .cm-line")).to.eql(["// mine ✓"]);
    expect(await user.texts("[role=radio][aria-checked=true]")).to.eql(["canonicalize"]);
    await user.choose("Lowering dealloc");
    await user.choose("Your earlier work");
    expect(await user.texts(".ir .cm-line")).to.eql(["// mine ✓"]);
  });

  it("shares work in a link, which runs nothing until asked", async () => {
    await user.choose("From linalg to loops");
    await user.show("Run");
    await user.button("Share").click();
    const link = await page.getByLabel("Link").inputValue();
    await page.keyboard.press("Escape");
    await user.write("input.mlir", "// my own");

    const reader = new Playground(await context.newPage());
    let workerCount = 0;
    reader.page.on("worker", () => workerCount++);
    await reader.page.goto(link);
    await reader.page.getByText("This work came from a link").waitFor();
    await reader.page.getByRole("radio", { name: "input" }).click();
    await reader.editor("input.mlir").getByText("linalg.matmul").hover();
    expect(await reader.run()).to.eql([]);
    await reader.page.reload();
    await reader.button("Start working on it").waitFor();
    expect(workerCount).to.equal(0);

    await reader.button("Start working on it").click();
    expect(await reader.run()).to.eql(["[[31, 302],\n [64, 605]]"]);
    expect(workerCount).to.equal(2);
    await reader.choose("Your earlier work");
    expect(await reader.texts(".ir .cm-line")).to.eql(["// my own"]);
    await reader.page.close();
  });

  it("refuses a link that is damaged, or that unpacks to too much", async () => {
    await user.choose("A blank page");
    const work = { dialect: "", passes: [], step: 0, view: "Run", part: "", entry: "", args: [] };
    const packed = (ir: unknown): string => deflateSync(JSON.stringify({ ...work, ir })).toString("base64url");
    for (const [fragment, message] of [
      [packed(""), "This work came from a link"],
      [packed("").slice(0, -9), "The link is cut short or damaged"],
      [packed(7), "The link is cut short or damaged"],
      [packed(" ".repeat(2 ** 24)), "The link is cut short or damaged"],
    ]) {
      const other = await context.newPage();
      await other.goto(`${site.url}#work=${fragment}`);
      await other.getByText(message).waitFor();
      await other.close();
    }
  });

  it("is light or dark, and fits a narrow window", async () => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).to.not.equal(light);
    await user.button("Switch between light and dark").click();
    expect(await background()).to.equal(light);

    await page.setViewportSize({ width: 360, height: 700 });
    await user.choose("From linalg to loops");
    for (const tab of ["Passes", "Graph", "Run", "TypeScript", "Reference"]) {
      await user.show(tab);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), tab).to.equal(360);
    }
    await page.setViewportSize(WIDE);
  });

  it("has a policy that keeps the page and its workers from another server", async () => {
    let hits = 0;
    const server = createServer((_, response) => response.end(String(++hits))).listen(0, "127.0.0.1");
    await once(server, "listening");
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    try {
      expect(page.workers()).to.have.length(2);
      for (const scope of [page, ...page.workers()])
        expect(
          await scope.evaluate(`fetch("${url}", { mode: "no-cors" }).then(() => "sent", () => "refused")`),
        ).to.equal("refused");
      expect(hits).to.equal(0);
    } finally {
      server.close();
    }
  });
});
