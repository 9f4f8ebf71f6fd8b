import { expect } from "chai";
import {
  applyPartialConversion,
  applyPatternsGreedily,
  Context,
  ConversionTarget,
  DiagnosticError,
  parseModule,
  pattern,
  PatternError,
  withPatternTrace,
} from "ods-ts";
import { AddIOp, arith } from "ods-ts/dialects/arith";
import { func } from "ods-ts/dialects/func";

const TEXT = "func.func @f(%a: i32) -> i32 {\n%b = arith.addi %a, %a : i32\nreturn %b : i32 }";
const parse = () => parseModule(new Context([arith, func]), TEXT, { fileName: "f" });

const DRIVERS = {
  "the greedy driver": (patterns) => applyPatternsGreedily(parse(), patterns),
  "a conversion": (patterns) => applyPartialConversion(parse(), { target: new ConversionTarget(), patterns }),
};

for (const [driver, apply] of Object.entries(DRIVERS)) {
  describe(`a pattern in ${driver}`, () => {
    const run = (rewrite) => () => apply([pattern(AddIOp, rewrite, { name: "mine" })]);

    it("is named, with its op, where it throws", () => {
      for (const thrown of [new TypeError("oops"), "oops"]) {
        const rewrite = () => {
          throw thrown;
        };
        expect(run(rewrite))
          .to.throw(PatternError, "f:2:6: error: 'arith.addi' op made the pattern 'mine' throw: oops")
          .with.property("cause", thrown);
      }
    });

    it("is named in a note of its own error", () => {
      const rewrite = (op) => {
        throw op.operation.error("is odd");
      };
      expect(run(rewrite)).to.throw(
        DiagnosticError,
        "f:2:6: error: 'arith.addi' op is odd\nf:2:6: note: in the pattern 'mine', applied to this 'arith.addi'",
      );
    });

    it("is traced if it fires, and only while the trace lasts", () => {
      const lines: string[] = [];
      const fire = run((op, rewriter) => (rewriter.replaceOp(op, op.lhs), true));
      withPatternTrace(
        (line) => lines.push(line),
        () => [fire(), run(() => false)()],
      );
      fire();
      expect(lines).to.eql(["// f:2:6: the pattern 'mine' rewrote 'arith.addi'"]);
    });
  });
}
