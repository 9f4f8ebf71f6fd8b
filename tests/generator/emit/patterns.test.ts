import { expect } from "chai";
import { readFileSync } from "node:fs";
import * as ods from "ods-ts";
import { arith } from "ods-ts/dialects/arith";
import { applyChanges } from "../../../generator/cli/apply-changes.js";
import { OutputPlan } from "../../../generator/cli/output.js";
import { generate } from "../../../generator/index.js";
import { compileErrors, emptyProject, fixture, generatedProject, write } from "../../support/user-project.js";

const TYPES = { a: "i32", b: "i32", f: "f32" };

/** Expands lines such as `x = pair a b {n = 1}`. Every result is an i32, unless the line ends in `: type`. */
function source(lines) {
  const types = { ...TYPES };
  const ops = lines.split(";").map((line) => {
    const [, results = "", name, operands, properties, type = "i32"] =
      /^\s*(?:(.*?) = )??([\w.]+)((?: \w+)*)(?: (\{.*\}))?(?: : (\w+))?\s*$/.exec(line);
    const [outs, ins] = [results, operands].map((names) => names.split(" ").filter(Boolean));
    for (const out of outs) types[out] = type;
    const [values, typed] = [(names) => names.map((n) => `%${n}`).join(), (names) => names.map((n) => types[n]).join()];
    const head = `${outs.length > 0 ? `${values(outs)} = ` : ""}"${name.includes(".") ? name : `r.${name}`}"`;
    return `${head}(${values(ins)}) ${properties ? `<${properties}>` : ""} : (${typed(ins)}) -> (${typed(outs)})`;
  });
  const inputs = Object.entries(TYPES).map(
    ([name, type]) => `%${name} = builtin.unrealized_conversion_cast to ${type}`,
  );
  return [...inputs, ...ops].join("\n");
}

// A pattern, what it is tried on, and what that becomes. Without the last, it must not match.
const CASES = [
  ["Nested", "p = pair a b; x = in p", "p = pair a b; s = same b; x = out s"],
  ["Nested", "p = out a; x = in p"],
  ["Repeated", "x = pair a a; sink x", "sink a"],
  ["Repeated", "x = pair a b"],
  ["RepeatedOp", "i = in a; x = pair i i", "i = in a; x = out a"],
  ["RepeatedOp", "i = in a; x = pair i a"],
  ["RepeatedAttribute", "t = tag a {tag = 1 : i32}; x = count t {n = 1 : i32}", "t = tag a {tag = 1 : i32}; x = out a"],
  ["RepeatedAttribute", "t = tag a {tag = 1 : i64}; x = count t {n = 1 : i32}"],
  ["InOpPattern", "x = in f", "x = out f"],
  ["InOpPattern", "x = in a"],
  ["AwkwardNames", "x = many a b f a b f", "x = many f b a f b a a"],
  ["SmallCount", "x = tag a {tag = 9 : i32}", "x = count a {n = 9 : i32}"],
  ["SmallCount", "x = tag a {tag = 10 : i32}"],
  ["SmallCount", "x = tag a"],
  ["Untagged", "x = tag a", 'x = tag a {tag = "a \\"tag\\""}'],
  ["Untagged", "x = tag a {tag = unit}"],
  ["Seven", "x = count a {n = 7 : i32}", "x = count a {n = 8 : i32}"],
  ["Seven", "x = count a {n = 6 : i32}"],
  ["Hurry", "x = run", "x = run {speed = 1 : i32}"],
  ["Hurry", "x = run {speed = 1 : i32}"],
  ["Relax", "x = run {speed = 1 : i32}", "x = run {speed = 0 : i32}"],
  ["Relax", "x = run"],
  ["NextLevel", "x = level {level = 1 : i32}", "x = level {level = 2 : i32}"],
  ["NextLevel", "x = level {level = 2 : i32}"],
  ["Translated", "x = pair a b", "x = out b"],
  ["Translated", "x = pair a f"],
  ["Translated", "x = pair f f"],
  [
    "Hooked",
    "c = count a {n = 6 : i32}; x = count c {n = 3 : i32}",
    "c = count a {n = 6 : i32}; x = count a {n = 3 : i32}",
  ],
  ["Hooked", "c = count a {n = 7 : i32}; x = count c {n = 3 : i32}"],
  ["Either", "i = in f; x = pair i a", "i = in f; x = many f a"],
  ["Either", "i = in f; x = pair a i", "i = in f; x = many f a"],
  ["Either", "i = in a; j = in f; x = pair i j", "i = in a; j = in f; x = many f i"],
  ["Either", "i = in a; x = pair i b"],
  ["Variadic2", "i = in a; x = many i b", "i = in a; x = many i b a"],
  ["Variadic2", "i = in a; x = many i b b"],
  ["AllIntegers", "x = many a", "x = maybe a"],
  ["AllIntegers", "x = many a f"],
  ["WhenHot", "x = hint a {hot}", "x = out a"],
  ["WhenHot", "x = hint a {n = 1 : i32}"],
  ["WhenCounted", "x = hint a {n = 0 : i32}", "x = out a"],
  ["WhenCounted", "x = hint a {hot}"],
  ["Regardless", "x = hint a", "x = out a"],
  ["Regardless", "x = hint a {hot, n = 1 : i32}", "x = out a"],
  ["NeedsAttribute", "x = hint a {n = 0 : i32}", "x = count a {n = 0 : i32}"],
  ["NeedsAttribute", "x = hint a"],
  ["NeedsOperand", "x = maybe a", "x = out a"],
  ["NeedsOperand", "x = maybe"],
  ["NeedsValue", "x = maybe a; sink x", "sink a"],
  ["NeedsValue", "x = maybe; sink x"],
  ["Optional1", "x = maybe", "x = many"],
  ["Optional1", "x = maybe a", "x = many a"],
  ["OptionalNested", "i = in a; x = maybe i", "i = in a; x = maybe a"],
  ["OptionalNested", "x = maybe"],
  ["HighHalf", "l h = split a; x = in h", "l h = split a; x = out l"],
  ["HighHalf", "l h = split a; x = in l"],
  ["LowOnly", "l h = split a; sink l", "l = out a; sink l"],
  ["LowOnly", "l h = split a; sink h"],
  ["Auxiliary", "x = in f", "c = same f : f32; sink c; x = out c; sink x"],
  ["Erased", "x = in a; sink x", "x = in a"],
  ["Fan", "x y = fan a : f32; sink y", "x y = spread a : f32; sink y"],
  ["NativeAttribute", "x = count a {n = 4 : i32}", "x = count a {n = 8 : i32}"],
  ["NativeSelf", "x = count a {n = 4 : i32}", "x = tag a {tag = [4 : i32]}"],
  ["NativeValues", "x = in a", "l h = split a; x = pair h l"],
  ["NativeType", "x = in a", "w = in a : f64; x = out w"],
  ["NativeMatcher", "c = count a {n = 4 : i32}; x = in c", "c = count a {n = 4 : i32}; x = count a {n = 4 : i32}"],
  ["NativeMatcher", "c = out a; x = in c"],
  [
    "Constant",
    "c = arith.constant {value = 4 : i32}; x = pair a c",
    "c = arith.constant {value = 4 : i32}; x = count a {n = 4 : i32}",
  ],
  ["Constant", "c = arith.constant {value = 4 : i64} : i64; x = pair a c"],
  ["Constant", "x = pair a b"],
  [
    "Bundled",
    "x = arith.muli a a {overflowFlags = #arith.overflow<nsw>}",
    "s = same a; x = arith.addi a s {overflowFlags = #arith.overflow<nsw>}",
  ],
];

describe("declarative patterns", () => {
  let project, context, patterns, notes;
  before(async () => {
    const inputs = [fixture("patterns/Rules.td")];
    project = generatedProject("patterns", { inputs }, { "hooks.ts": fixture("patterns/rule-hooks.ts") });
    const hooks = await project.load("hooks.ts");
    notes = hooks.notes;
    patterns = (await project.load("generated/patterns/Rules.ts")).rules(hooks.hooks);
    context = new ods.Context([arith, ...(await project.load("generated/index.ts")).default]);
  });

  /** Tries a pattern once, on the last op of its kind. */
  function apply(name, text) {
    const module = ods.parseModule(context, text);
    const op = module.bodyRegion.entry.operations.findLast((each) => each.is(patterns[name].root));
    const rewriter = new ods.Rewriter(context);
    rewriter.setInsertionPoint(op);
    rewriter.location = op.location;
    return { matched: patterns[name].apply(op, rewriter), module, ops: module.bodyRegion.entry.operations };
  }

  for (const [name, before, after] of CASES) {
    it(`${name} ${after ? "rewrites" : "leaves"} ${before}`, () => {
      const { matched, module } = apply(name, source(before));
      expect(ods.printOperation(module)).to.equal(
        ods.printOperation(ods.parseModule(context, source(after ?? before))),
      );
      expect(matched).to.equal(after !== undefined);
    });
  }

  it("compile, but not without a hook or with one of the wrong type", () => {
    const hooks = readFileSync(fixture("patterns/rule-hooks.ts"), "utf8");
    const missing = write(project.folder, "missing.ts", hooks.replace("widen: () => f64,", ""));
    const wrong = write(project.folder, "wrong.ts", hooks.replace("n * 2", "`${n}`"));
    const errors = compileErrors([...project.files, missing, wrong]);
    expect(
      errors.map(({ file }) => file.replace(/.*\//, "")),
      JSON.stringify(errors),
    ).to.eql(["missing.ts", "wrong.ts"]);
    expect(errors[0].message).to.include("'widen' is missing");
  });

  it("have the benefit of the ops that they match, plus what is added", () => {
    const benefits = ["Repeated", "Nested", "Either", "Constant", "InOpPattern"].map((name) => patterns[name].benefit);
    expect(benefits).to.eql([1, 2, 2, 1, 6]);
  });

  it("give each result the type that is written", () => {
    const [split, pair] = apply("Swapped", source("x = in a")).ops.slice(-2);
    expect(split.resultTypes).to.eql([ods.i32, ods.f32]);
    expect(pair.operands).to.have.ordered.members(split.results.toReversed());
  });

  it("call a hook that gives nothing", () => {
    const { ops } = apply("NativeValues", source("x = in a"));
    expect(notes.at(-1)).to.have.ordered.members([ops[0].results[0], ops.at(-1).results[0]]);
  });

  it("fuse the matched locations, unless a location is written", () => {
    const text = source("i = in a; x = in i").replace(/"r.in"\(%(\w)\).*/g, '$& loc("of $1")');
    const locations = apply("Located", text).ops.map(({ location }) => String(ods.LocationAttr.get(location)));
    expect(locations.slice(-4)).to.eql([
      'loc("of a")',
      'loc("name")',
      'loc(fused<"why">["of i", "of a"])',
      'loc(fused["of i", "of a"])',
    ]);
  });
});

describe("files of patterns", () => {
  const PRELUDE = `include "${fixture("patterns/RuleOps.td")}"\ninclude "mlir/IR/PatternBase.td"\n`;
  const RULE = "def Mine : Pat<(Rule_InOp $x), (Rule_OutOp $x)>;";
  let folder;
  before(() => (folder = emptyProject("pattern-files")));
  const run = (files, inputs = Object.keys(files)) => {
    const paths = new Map(Object.entries(files).map(([path, text]) => [path, write(folder, path, text)]));
    return generate({ inputs: inputs.map((path) => paths.get(path)) });
  };
  const patternsOf = ({ files, messages }) => {
    expect(messages).to.equal("");
    const found = files.filter(({ path }) => path.startsWith("patterns/"));
    return found.map(({ path, text }) => [path, ...text.match(/\w+(?=: ods.RewritePattern)/g)].join(" "));
  };

  it("leave out the patterns of a bundled file", () => {
    const text = `${PRELUDE}include "mlir/Dialect/Arith/IR/ArithCanonicalization.td"\n${RULE}`;
    expect(patternsOf(run({ "my rules.td": text }))).to.eql(["patterns/my rules.ts Mine"]);
  });

  it("hold included patterns, unless those are an input too", () => {
    const files = { "A.td": PRELUDE + RULE, "B.td": `include "A.td"\n${RULE.replace("Mine", "More")}` };
    expect(patternsOf(run(files, ["B.td"]))).to.eql(["patterns/B.ts Mine More"]);
    expect(patternsOf(run(files))).to.eql(["patterns/A.ts Mine", "patterns/B.ts More"]);
  });

  it("must have different names", () => {
    const { messages } = run({ "x/R.td": PRELUDE + RULE, "y/R.td": `${PRELUDE}\n${RULE}` });
    expect(messages).to.include("both would become 'patterns/R.ts'");
  });

  it("are removed once they are stale", () => {
    const output = `${folder}/out`;
    const changesFor = (text) => {
      const plan = new OutputPlan();
      plan.addModules(output, run({ "S.td": text }).files);
      return plan.changes;
    };
    applyChanges(changesFor(PRELUDE + RULE));
    expect(changesFor(PRELUDE).map(({ path, content }) => [path, content])).to.eql([
      [`${output}/patterns/S.ts`, undefined],
    ]);
  });

  // `^` marks the place that the message must point at.
  const MISTAKES = [
    ["(Rule_InOp $input), (Rule_OutOp ^$inptu)", "'$inptu' is not bound here; did you mean '$input'?"],
    ["^(Rule_PairOp $x), (Rule_OutOp $x)", "'r.pair' has 2 arguments (lhs, rhs), but the pattern gives 1"],
    ["(Rule_InOp $x), ^(Rule_OutOp $x, $x)", "'r.out' has 1 argument (input), but the pattern gives 2"],
    ["^(either $x, $y), (Rule_OutOp $x)", "a source pattern must start with an op"],
    ["(Rule_CountOp $n, $x), (Rule_OutOp ^$n)", "expected a value for 'input', but this is an attribute"],
    ["(Rule_InOp $x), (Rule_CountOp ^$x, $x)", "expected an attribute for 'n', but this is a value"],
    ["(Rule_ManyOp $x), (Rule_OutOp ^$x)", "but this is a list of values"],
    ["(Rule_CountOp $x, ^$x), (Rule_OutOp $x)", "expected an attribute, as before, but this is a value"],
    ["(Rule_InOp ^I32Attr:$x), (Rule_OutOp $x)", "an operand takes a type constraint"],
    ["(Rule_CountOp ^I32:$n, $x), (Rule_OutOp $x)", "this is not a constraint for an attribute"],
    ["(Rule_CountOp ^7, $x), (Rule_OutOp $x)", "a constant is a ConstantAttr"],
    ["(Rule_CountOp ^(Rule_InOp $y), $x), (Rule_OutOp $x)", "a dag matches an operand"],
    ["(Rule_ManyOp ^(Rule_InOp $x)), (Rule_OutOp $x)", "matched with (variadic ...)"],
    ["(Rule_InOp ^(variadic $x)), (Rule_OutOp $x)", "this operand is not variadic"],
    ["(Rule_CountOp ^(either $n, $x)), (Rule_OutOp $x)", "'either' takes two operands"],
    ["(Rule_InOp $x), (Rule_PairOp ^(location $x), $x)", "'location' must follow all the arguments"],
    ["(Rule_SplitOp $x), ^(Rule_OutOp $x)", "gives 1 value to replace the 2 results of 'r.split'"],
    ["(Rule_InOp $x), ^(Rule_SplitOp $x)", "only some of these values would replace"],
    ["(Rule_SplitOp:$s $x), (Rule_SplitOp ^$s__2)", "there is no result 2 among 2 results"],
    ["(Rule_InOp $x), ^(Rule_OutOp:$x $x)", "'$x' is already bound"],
    ['(Rule_InOp $x), ^(NativeCodeCall<"f($1)"> $x)', "uses $1, but it is given 1 argument"],
    ["(Rule_InOp $x), (Rule_OutOp $x), [^(HasNoUseOf $x)]", "uses $_self, but no ':$name' says what that is"],
    ["(Rule_InOp $x), (Rule_OutOp $x), [^(Rule_InOp $x)]", "'Rule_InOp' is not a constraint"],
    ['(Rule_InOp $x), (Rule_OutOp $x), [], [], ^(addBenefit "1")', "'addBenefit' takes one integer"],
  ];
  for (const [marked, message] of MISTAKES) {
    it(`report ${message}`, () => {
      const line = `def : Pat<${marked}>;`;
      const { ok, messages } = run({ "M.td": PRELUDE + line.replace("^", "") });
      expect(ok).to.equal(false);
      expect(messages.split("\n")[0])
        .to.include(`M.td:3:${line.indexOf("^") + 1}: error: `)
        .and.to.include(message);
    });
  }

  const BUILT = `def BuiltOp : Op<Rule_InOp.opDialect, "built"> {
    let arguments = (ins AnyType:$input);
    let results = (outs AnyType:$output);
    let builders = [OpBuilder<(ins "::mlir::Attribute":$seed)>];
  }`;
  for (const [pattern, message] of [
    ["(Rule_InOp $x), (Rule_OutOp $x, (returnType $x, $x))", "'r.out' has 1 result, but this gives 2 types"],
    ["(Rule_CountOp $n, $x), (BuiltOp $n)", "expected a value for 'input', but this is an attribute"],
  ]) {
    it(`leave out only the pattern where ${message}`, () => {
      const generation = run({ "M.td": `${PRELUDE}${BUILT} def : Pat<${pattern}>; ${RULE}` });
      expect(generation.messages).to.include(`warning: ${message}; the pattern is left out`);
      expect(patternsOf({ ...generation, messages: "" })).to.eql(["patterns/M.ts Mine"]);
    });
  }

  it("name their input in the module's header where every pattern is left out", () => {
    const { files } = run({ "M.td": `${PRELUDE}${BUILT} def : Pat<(Rule_CountOp $n, $x), (BuiltOp $n)>;` });
    expect(files.find(({ path }) => path === "patterns/M.ts").text).to.match(/^.* from M\.td\. Do not edit\./);
  });

  it("warn of a result type that nothing gives, unless the op has builders", () => {
    const messagesFor = (op) =>
      run({ "M.td": `${PRELUDE}${BUILT} def : Pat<(Rule_InOp $x), (Rule_OutOp (${op} $x))>;` }).messages;
    expect(messagesFor("Rule_InOp")).to.match(/warning: the type of .* cannot be inferred, so a hook must give it/);
    expect(messagesFor("BuiltOp")).to.equal("");
  });

  it("refuse a pattern that is too large", () => {
    const doubled = Array.from({ length: 11 }, (_, n) => `defvar d${n + 1} = (Rule_PairOp d${n}, d${n});`);
    const { messages } = run({
      "L.td": `${PRELUDE}defvar d0 = (Rule_InOp $x);${doubled.join("")} def : Pat<d11, d0>;`,
    });
    expect(messages).to.include("a pattern may have at most 1000 dags");
  });
});
