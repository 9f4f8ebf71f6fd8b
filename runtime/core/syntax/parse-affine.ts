import { AFFINE_OPERATORS, affineAdd, affineNegate, affineSub } from "../attributes/affine-arithmetic.js";
import { affineConstant, affineDim, affineSymbol, type AffineExpr } from "../attributes/affine-expr.js";
import { AffineMap, IntegerSet, type AffineConstraint } from "../attributes/affine-map.js";
import { excerpt } from "./lexer.js";
import { parseMagnitude } from "./parse-number.js";
import type { Parser } from "./parser.js";

const DIVISIONS = ["floordiv", "ceildiv", "mod"] as const;

/** Reads affine expressions. `parseVariable` reads a dimension or a symbol, and gives undefined if none is next. */
export class AffineParser {
  readonly #parser: Parser;
  readonly #parseVariable: () => AffineExpr | undefined;

  constructor(parser: Parser, parseVariable: () => AffineExpr | undefined) {
    this.#parser = parser;
    this.#parseVariable = parseVariable;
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
    const variable = this.#parseVariable();
    if (variable === undefined) throw parser.expected("an affine expression");
    return variable;
  }
}

/** Reads `(dims)[symbols]`, and gives a parser for expressions over those names. */
function parseVariables(parser: Parser): { dimCount: number; symbolCount: number; affine: AffineParser } {
  const variables = new Map<string, AffineExpr>();
  const declare = (open: string, close: string, variableAt: (position: number) => AffineExpr): number => {
    let count = 0;
    parser.parseList(open, close, () => {
      const { position } = parser;
      const name = parser.parseOptionalKeyword();
      if (name === undefined) throw parser.expected("the name of a dimension or symbol");
      if (variables.has(name)) throw parser.error(`redefinition of identifier '${excerpt(name)}'`, position);
      variables.set(name, variableAt(count++));
    });
    return count;
  };
  const dimCount = declare("(", ")", affineDim);
  const symbolCount = parser.at("[") ? declare("[", "]", affineSymbol) : 0;
  const affine = new AffineParser(parser, () => {
    const { position } = parser;
    const name = parser.parseOptionalKeyword();
    if (name === undefined) return undefined;
    if (!variables.has(name)) throw parser.error(`use of undeclared identifier '${excerpt(name)}'`, position);
    return variables.get(name);
  });
  return { dimCount, symbolCount, affine };
}

/** Reads `(d0)[s0] -> (d0 + s0)`. */
export function parseAffineMap(parser: Parser): AffineMap {
  return parser.nested(() => {
    const { dimCount, symbolCount, affine } = parseVariables(parser);
    parser.expect("->");
    const results = parser.parseList("(", ")", () => affine.parseSum());
    return AffineMap.get(dimCount, symbolCount, results);
  });
}

/** Reads `(d0)[s0] : (d0 >= s0)`. */
export function parseIntegerSet(parser: Parser): IntegerSet {
  return parser.nested(() => {
    const { dimCount, symbolCount, affine } = parseVariables(parser);
    parser.expect(":");
    const constraints = parser.parseList("(", ")", () => affine.parseConstraint());
    return IntegerSet.get(dimCount, symbolCount, constraints);
  });
}
