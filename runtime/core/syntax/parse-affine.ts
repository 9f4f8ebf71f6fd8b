import { AFFINE_OPERATORS, affineAdd, affineNegate, affineSub } from "../attributes/affine-arithmetic.js";
import { affineConstant, affineDim, affineSymbol, type AffineExpr } from "../attributes/affine-expr.js";
import { AffineMap, IntegerSet, type AffineConstraint } from "../attributes/affine-map.js";
import { excerpt } from "./lexer.js";
import { parseMagnitude } from "./parse-number.js";
import type { Parser } from "./parser.js";

const DIVISIONS = ["floordiv", "ceildiv", "mod"] as const;

/** Reads `(dims)[symbols]`, and then expressions over those names. */
class AffineParser {
  readonly dimCount: number;
  readonly symbolCount: number;
  readonly #parser: Parser;
  readonly #variables: Map<string, AffineExpr> = new Map();

  constructor(parser: Parser) {
    this.#parser = parser;
    this.dimCount = this.#declare("(", ")", affineDim);
    this.symbolCount = parser.at("[") ? this.#declare("[", "]", affineSymbol) : 0;
  }

  parseSum(): AffineExpr {
    let sum = this.#parseProduct();
    for (;;) {
      if (this.#parser.accept("+")) sum = affineAdd(sum, this.#parseProduct());
      else if (this.#parser.accept("-")) sum = affineSub(sum, this.#parseProduct());
      else return sum;
    }
  }

  parseConstraint(): AffineConstraint {
    const parser = this.#parser;
    const lhs = this.parseSum();
    const relation = [">", "<", "="].find((token) => parser.accept(token));
    if (relation === undefined || !parser.accept("=")) throw parser.expected("'>=', '<=' or '=='");
    const rhs = this.parseSum();
    return { expr: relation === "<" ? affineSub(rhs, lhs) : affineSub(lhs, rhs), isEquality: relation === "=" };
  }

  #declare(open: string, close: string, variableAt: (position: number) => AffineExpr): number {
    const parser = this.#parser;
    let count = 0;
    parser.parseList(open, close, () => {
      const { position } = parser;
      const name = parser.parseOptionalKeyword();
      if (name === undefined) throw parser.expected("the name of a dimension or symbol");
      if (this.#variables.has(name)) throw parser.error(`redefinition of identifier '${excerpt(name)}'`, position);
      this.#variables.set(name, variableAt(count++));
    });
    return count;
  }

  #parseProduct(): AffineExpr {
    const parser = this.#parser;
    let product = this.#parseOperand();
    for (;;) {
      const { position } = parser;
      const operator = parser.accept("*") ? "mul" : parser.parseOptionalKeyword(DIVISIONS);
      if (operator === undefined) return product;
      const operand = this.#parseOperand();
      if (operand.dimCount > 0 && (operator !== "mul" || product.dimCount > 0)) {
        const side = operator === "mul" ? "one side of '*'" : `the right side of '${operator}'`;
        throw parser.error(`non-affine expression: ${side} must be made of constants and symbols`, position);
      }
      product = AFFINE_OPERATORS[operator](product, operand);
    }
  }

  #parseOperand(): AffineExpr {
    const parser = this.#parser;
    if (parser.lexer.kind === "integer literal") return affineConstant(parseMagnitude(parser));
    if (parser.accept("-")) return affineNegate(parser.nested(() => this.#parseOperand()));
    if (parser.accept("(")) {
      const inner = parser.nested(() => this.parseSum());
      parser.expect(")");
      return inner;
    }
    const { position } = parser;
    const name = parser.parseOptionalKeyword();
    if (name === undefined) throw parser.expected("an affine expression");
    const variable = this.#variables.get(name);
    if (variable === undefined) throw parser.error(`use of undeclared identifier '${excerpt(name)}'`, position);
    return variable;
  }
}

/** Reads `(d0)[s0] -> (d0 + s0)`. */
export function parseAffineMap(parser: Parser): AffineMap {
  return parser.nested(() => {
    const affine = new AffineParser(parser);
    parser.expect("->");
    const results = parser.parseList("(", ")", () => affine.parseSum());
    return AffineMap.get(affine.dimCount, affine.symbolCount, results);
  });
}

/** Reads `(d0)[s0] : (d0 >= s0)`. */
export function parseIntegerSet(parser: Parser): IntegerSet {
  return parser.nested(() => {
    const affine = new AffineParser(parser);
    parser.expect(":");
    const constraints = parser.parseList("(", ")", () => affine.parseConstraint());
    return IntegerSet.get(affine.dimCount, affine.symbolCount, constraints);
  });
}
