import { expect } from "chai";
import { readdirSync } from "node:fs";
import { format } from "prettier";
import { layOut } from "../../../generator/emit/layout/index.js";
import { generate } from "../../../generator/index.js";
import { fixture } from "../../support/user-project.js";

const prettier = (text) => format(text, { parser: "typescript", printWidth: 120 });

/** `X` stands for a name of any length. */
const SHAPES = {
  "a constraint":
    'const isX: gen.Constraint<ods.Type> = { summary: "X", test: (self) => gen.a(self, X) || (X && !(b || X)) };',
  operators: "const a = (X + (b * X)) - (c % X) === (X & 3) && (X && (d ?? X)) && -(-X) < (X << 2);",
  conditions: "const a = { key: (self) => (X ? gen.first(X) : X > 1 ? gen.second(X, X) : undefined) };",
  "a condition as an operand": "const a = gen.f((X ? b : c).name, (X ? X : c) ? d : e, !(X instanceof X));",
  "a last argument": "gen.all(X, (item) => gen.holds(() => gen.equal(item.X, X))); gen.f(X, { X, b: [X] });",
  "several functions": "gen.allOf(() => X, () => X); gen.f(X, gen.holds(() => X));",
  chains: "const a = gen.cast(X, b).X.first(X).second((item) => item.X).third(); X.first(1).second(X).X.X;",
  accesses: "const a = { result: gen.operand(X, 0).type.X.X[0].X, b: X.X.X(), c: X[X.length - 1] };",
  lists: 'const a = [["X", 0n], ["b", 1n]]; const c = gen.f(X, [1000000, -2000000, 3000000, 1e+21]);',
  quotes: `const a = { summary: "X \\"X\\" \\\\", other: "X's \\"X", wide: "漢字X漢字X" };`,
  statements:
    "function f(X: number, b: X): X { if (!(X && X) || X) g(X); else if (X) { return X || X || X; } for (const a of X) h(X, X); }",
  "a class":
    "export class X<T extends X = X> extends ods.OpView { static get(parameters: { X?: X } = {}): X<T> { return X; } }",
  "a union": 'export type A = "X" | "X_" | readonly (X | X[])[] | ((a: X) => void);',
  members:
    "export interface X extends A, X { a: X | X | undefined; b(op: X): readonly [a: X, b: X | undefined]; c: ((a: X) => X) & ((b: X) => X); }",
  "type arguments":
    "export const X: ods.Base<X, Uncapitalize<string>> = /* @__PURE__ */ new ods.Base({ name: X }); let b: gen.Same<T, X | X | X>;",
  "a mapped type": 'export interface A { a?: (T & { [At in keyof T]: gen.X<T["type"], X> & gen.X<X> }) | undefined }',
  "a lazy import": 'const a = { load: async () => (await import("X")).X };',
  imports: 'import { X, type X_, a as X2 } from "X";',
};

describe("the layout of generated code", () => {
  for (const [title, shape] of Object.entries(SHAPES)) {
    it(`is Prettier's for ${title}, at any length`, async () => {
      const sources = Array.from({ length: 40 }, (_, n) => shape.replaceAll("X", "X".padEnd(1 + 3 * n, "x")));
      expect(layOut(sources.join("\n"))).to.equal(await prettier(sources.join("\n")));
    });
  }

  for (const name of readdirSync(fixture("dialects")).filter((each) => each.endsWith(".td"))) {
    it(`leaves Prettier nothing to change in the output for ${name}`, async () => {
      const { files, messages } = generate({ inputs: [fixture(`dialects/${name}`)] });
      expect(files, messages).not.to.eql([]);
      for (const { path, text } of files) expect(text, path).to.equal(await prettier(text));
    });
  }

  it("leaves a module as it is where a rule would lose some of it", () => {
    expect(layOut("function   f(@decorated a) {}")).to.equal("function   f(@decorated a) {}");
  });

  it("wraps long prose, but not code or tables, and starts no line with a tag", () => {
    const words = "word ".repeat(23);
    const comment = (...lines) => ["/**", ...lines.map((line) => ` * ${line}`), " */", "const a = 1;\n"].join("\n");
    const kept = ["```", `${words}and more`, "```", `| ${words}| and more |`];
    expect(layOut(comment(`${words}a @tag`, `- ${words}more`, ...kept))).to.equal(
      comment(words.trimEnd(), "a @tag", `- ${words.trimEnd()}`, "  more", ...kept),
    );
    expect(layOut(`/** ${words}more */\nconst a = 1;`)).to.equal(comment(words.trimEnd(), "more"));
  });
});
