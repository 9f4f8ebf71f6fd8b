// Affine expressions whose dimensions and symbols are SSA values, as in `%i + symbol(%n) * 2`.
import { affineDim, type AffineExpr, affineSymbol, spellAffineExpr } from "../core/attributes/affine-expr.js";
import type { OpParser, OpPrinter, UnresolvedOperand } from "../core/ir/op-syntax.js";
import type { Value } from "../core/ir/value.js";
import { AffineParser } from "../core/syntax/parse-affine.js";
import { InvalidIRError } from "../core/types/index.js";
import { count } from "./errors.js";

/** Reads expressions, and numbers their dimensions and their symbols in the order of first use. */
export class AffineOperandParser {
  readonly dims: UnresolvedOperand[] = [];
  readonly symbols: UnresolvedOperand[] = [];
  readonly #parser: OpParser;
  readonly #variables = new Map<string, AffineExpr>();

  constructor(parser: OpParser) {
    this.#parser = parser;
  }

  parseExpr(): AffineExpr {
    return new AffineParser(this.#parser, () => this.#parseVariable()).parseSum();
  }

  #parseVariable(): AffineExpr | undefined {
    const parser = this.#parser;
    const isSymbol = parser.accept("symbol");
    if (isSymbol) parser.expect("(");
    const operand = isSymbol ? parser.parseOperand() : parser.parseOptionalOperand();
    if (isSymbol) parser.expect(")");
    if (!operand) return undefined;
    const key = `${isSymbol} ${operand.name}#${operand.number}`;
    const variable =
      this.#variables.get(key) ??
      (isSymbol ? affineSymbol(this.symbols.push(operand) - 1) : affineDim(this.dims.push(operand) - 1));
    this.#variables.set(key, variable);
    return variable;
  }
}

export function printAffineExpr(
  printer: OpPrinter,
  expr: AffineExpr,
  dims: readonly Value[],
  symbols: readonly Value[],
): void {
  if (expr.dimCount > dims.length || expr.symbolCount > symbols.length) {
    const wanted = `${count(expr.dimCount, "dimension")} and ${count(expr.symbolCount, "symbol")}`;
    throw new InvalidIRError(`an affine expression over ${wanted} was given ${dims.length} and ${symbols.length}`);
  }
  const textOf = (value: Value): string => printer.capture(() => printer.printOperand(value));
  printer.write(
    spellAffineExpr(expr, ({ kind, position }) =>
      kind === "dim" ? textOf(dims[position]) : `symbol(${textOf(symbols[position])})`,
    ),
  );
}
