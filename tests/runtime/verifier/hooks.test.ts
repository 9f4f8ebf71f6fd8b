import { expect } from "chai";
import { ArrayAttr, type Attribute, TypeAttr } from "../../../runtime/core/attributes/index.js";
import { DialectType } from "../../../runtime/core/ir/dialect-values.js";
import type { OpSpec } from "../../../runtime/core/ir/op-spec.js";
import type { OpView } from "../../../runtime/core/ir/op-view.js";
import type { Operation } from "../../../runtime/core/ir/operation.js";
import { InvalidIRError, TupleType } from "../../../runtime/core/types/index.js";
import { verify } from "../../../runtime/verifier/index.js";
import { MAX_ERRORS } from "../../../runtime/verifier/limits.js";
import { verifyUpTo } from "../../../runtime/verifier/index.js";
import { anyValues, contextWith, errorsIn, errorsOf, read } from "./harness.js";

const holder: OpSpec = { ...anyValues, regions: [{ key: "r", arity: "variadic" }], traits: ["NoTerminator"] };
const BAD = `"t.op"() ({})`;
const refuse = ({ operation }: OpView) => {
  throw operation.error("is refused");
};

describe("verifying through hooks", () => {
  const tracing = () => {
    const calls: string[] = [];
    const trace = (hook: string) => (view: OpView) => void calls.push(`${hook} ${view.operation.attribute("id")}`);
    return { calls, context: contextWith({ x: holder }, { x: { verify: trace("in"), verifyRegions: trace("out") } }) };
  };

  it("calls verify before the ops inside, and verifyRegions after", () => {
    const { calls, context } = tracing();
    errorsIn(`"t.x"() ({\n"t.x"() {id = @b}\n}) {id = @a}`, context);
    expect(calls).to.eql(["in @a", "in @b", "out @b", "out @a"]);
  });

  it("shows no hook an op that holds or uses a bad one", () => {
    const { calls, context } = tracing();
    const text = `"t.x"() ({\n${BAD}\n}) {id = @a}\n"t.x"(%v) {id = @b} : (i1) -> ()\n%v = ${BAD} : () -> i1\n"t.x"() {id = @c}`;
    expect(errorsIn(text, context)).to.have.length(2);
    expect(calls).to.eql(["in @c", "out @c"]);
  });

  it("lists independent errors in the order of the text, up to a limit", () => {
    const context = contextWith({ x: holder }, { x: { verify: refuse } });
    const module = read(`"t.x"() ({\n"t.x"()\n})\n${BAD}\n"t.x"()`, context);
    const lines = ({ diagnostics }) => diagnostics.map(({ location }) => location.findFileLocation()?.line);
    expect(lines(verify(module))).to.eql([1, 4, 5]);
    expect(lines(verifyUpTo(1, module))).to.eql([1]);
    expect(errorsIn(`${BAD}\n`.repeat(100))).to.have.length(MAX_ERRORS);
  });

  it("locates what a hook throws, and prefers an error to a crash that it may have caused", () => {
    const throwing = (error: Error) => () => {
      throw error;
    };
    const hooks = {
      x: { verify: throwing(new TypeError("oops")) },
      y: { verify: throwing(new InvalidIRError("odd")) },
    };
    const context = contextWith({ x: holder, y: {} }, hooks);
    expect(errorsIn(`"t.x"()`, context).join()).to.match(/^'t.x' op could not be verified.*oops/);
    expect(errorsIn(`"t.x"() ({\n"t.y"()\n})`, context)).to.eql(["'t.y' op is invalid: odd"]);
  });

  it("asks a dialect about attributes with its prefix", () => {
    const verifyOperationAttribute = (op: Operation, name: string, value: Attribute) => {
      throw op.error(`${name} = ${value}`);
    };
    const text = `"unknown.op"() {plain, other.a, t.b = @c}`;
    expect(errorsIn(text, contextWith({}, { verifyOperationAttribute }))).to.eql(["'unknown.op' op t.b = @c"]);
    expect(verify(read(text, contextWith({}, {}, { hooks: ["verifyOperationAttribute"] }))).unchecked).to.have.length(
      1,
    );
  });

  it("calls the check of a user's interface", () => {
    const specs: Record<string, OpSpec> = {
      x: { interfaces: [{ kind: "op", name: "t::Own", methods: [], verifies: true }] },
    };
    expect(errorsIn(`"t.x"()`, contextWith(specs, { interfaces: { "t::Own": { verify: refuse } } }))).to.eql([
      "'t.x' op is refused",
    ]);
    expect(verify(read(`"t.x"()`, contextWith(specs))).unchecked[0].reason).to.contain("t::Own");
  });

  it("checks a dialect's types wherever they are nested, once each", () => {
    class Width extends DialectType {
      static readonly dialect = "t";
      static readonly mnemonic = "width";
      static define = () => ({ hooks: ["verify"] });
      readonly typeName = "t.width";
      constructor(readonly bits: number) {
        super();
      }
    }
    const seen: number[] = [];
    const verifyWidth = ({ bits }: Width) => {
      seen.push(bits);
      if (bits === 0) throw new InvalidIRError("no bits");
    };
    const module = read(
      `"t.op"() : () -> i1`,
      contextWith({}, { Width: { verify: verifyWidth } }, { types: { Width } }),
    );
    const [op] = module.regions[0].entry.operations;
    const good = new Width(8);
    op.results[0].setType(good);
    expect(errorsOf(module)).to.be.empty;
    op.setAttribute("a", ArrayAttr.get([TypeAttr.get(TupleType.get([good, new Width(0)]))]));
    const expected = ["'t.op' op uses an invalid type 't.width': no bits"];
    expect([errorsOf(module), errorsOf(module)]).to.eql([expected, expected]);
    expect(seen).to.eql([8, 0]);
  });

  it("applies the rules of the builtin ops", () => {
    expect(errorsIn("module @m attributes {a.b} {} // valid")).to.be.empty;
    expect(errorsIn("module attributes {a} {} // bare name").join()).to.contain("needs a dialect prefix");
    expect(errorsIn(`"builtin.unrealized_conversion_cast"()`).join()).to.contain("at least one result");
  });
});
