import { EmbeddedActionsParser } from "chevrotain";
import { MAX_CACHED_PIECES, MAX_DEPTH } from "./limits.js";
import type { Declarator, Lambda, Name, Segment, Statement, Syntax, TypeSyntax } from "./syntax.js";
import * as t from "./tokens.js";

const PRECEDENCE = ["||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"].map((level) =>
  level.split(" "),
);
const CAST_TARGET = /^(u?int\d+_t|size_t|int|unsigned.*|long.*|bool|float|double)$/;

class TooDeep extends Error {}

/** `operators[i]` stands between `operands[i]` and `operands[i + 1]`. */
function applyPrecedence(operands: readonly Syntax[], operators: readonly string[], level = 0): Syntax {
  if (operators.length === 0) return operands[0];
  if (level === PRECEDENCE.length) throw new TooDeep();
  const cuts = operators.flatMap((operator, index) => (PRECEDENCE[level].includes(operator) ? index : []));
  const parts = [...cuts, operators.length].map((end, index) => {
    const start = index === 0 ? 0 : cuts[index - 1] + 1;
    return applyPrecedence(operands.slice(start, end + 1), operators.slice(start, end), level + 1);
  });
  if (parts.length > 1 && level < 2) return { kind: level === 0 ? "or" : "and", operands: parts };
  return parts.reduce((left, right, index) => ({ kind: "binary", operator: operators[cuts[index - 1]], left, right }));
}

const construction = (name: Name, args: readonly Syntax[]): Syntax => ({
  kind: "call",
  callee: { kind: "name", name },
  args,
});

export class CppParser extends EmbeddedActionsParser {
  #depth = 0;

  constructor(validate = false) {
    super(t.TOKENS, { skipValidations: !validate, maxLookahead: 1 });
    this.performSelfAnalysis();
  }

  /** Undefined unless the whole text matches the rule. */
  read<Result>(text: string, rule: () => Result): Result | undefined {
    const tokens = t.tokenize(text);
    if (!tokens) return undefined;
    this.input = tokens;
    this.#depth = 0;
    try {
      const result = rule.call(this);
      return this.errors.length === 0 ? result : undefined;
    } catch (error) {
      if (error instanceof TooDeep) return undefined;
      throw error;
    }
  }

  #nested<Result>(parse: () => Result): Result {
    if (++this.#depth > MAX_DEPTH) throw new TooDeep();
    const result = parse();
    this.#depth--;
    return result;
  }

  /** Real files sometimes end an expression with a semicolon. */
  readonly wholeExpression: () => Syntax = this.RULE("wholeExpression", () => {
    const value = this.SUBRULE(this.expression);
    this.OPTION(() => this.CONSUME(t.Semicolon));
    return value;
  });

  readonly statements: () => Statement[] = this.RULE("statements", () => {
    const all: Statement[][] = [];
    this.MANY(() => all.push(this.SUBRULE(this.statement)));
    return all.flat();
  });

  readonly type: () => TypeSyntax = this.RULE("type", () => {
    let isConst = this.OPTION(() => this.CONSUME(t.Const)) !== undefined;
    let indirect = false;
    const name = this.#nested(() => this.SUBRULE(this.name));
    this.MANY(() =>
      this.OR([
        { ALT: () => (isConst = Boolean(this.CONSUME2(t.Const))) },
        { ALT: () => (indirect = Boolean(this.CONSUME(t.Indirection))) },
      ]),
    );
    return { name, isConst, indirect };
  });

  private readonly name: () => Name = this.RULE("name", () => {
    const global = this.OPTION(() => this.CONSUME(t.Scope)) !== undefined;
    const segments: Segment[] = [];
    this.AT_LEAST_ONE_SEP({ SEP: t.Scope, DEF: () => segments.push(this.SUBRULE(this.segment)) });
    return { global, segments };
  });

  private readonly segment: () => Segment = this.RULE("segment", () => {
    const name = this.CONSUME(t.Identifier).image.replace(/\s+/g, " ");
    const templateArguments: TypeSyntax[] = [];
    this.OPTION(() => {
      this.CONSUME(t.TemplateOpen);
      this.MANY_SEP({ SEP: t.Comma, DEF: () => templateArguments.push(this.SUBRULE(this.templateArgument)) });
      this.CONSUME(t.TemplateClose);
    });
    return { name, templateArguments };
  });

  private readonly templateArgument: () => TypeSyntax = this.RULE("templateArgument", () =>
    this.OR<TypeSyntax>([
      {
        ALT: () => {
          const segments = [{ name: this.CONSUME(t.NumberLiteral).image, templateArguments: [] }];
          return { name: { global: false, segments }, isConst: false, indirect: false };
        },
      },
      {
        ALT: () => {
          const type = this.SUBRULE(this.type);
          const parameters = this.OPTION(() => this.#nested(() => this.SUBRULE(this.parameters)));
          return this.ACTION(() => ({ ...type, parameters: parameters?.map((parameter) => parameter.type) }));
        },
      },
    ]),
  );

  private readonly parameters: () => Declarator[] = this.RULE("parameters", () => {
    const all: Declarator[] = [];
    this.CONSUME(t.LeftParen);
    this.MANY_SEP({
      SEP: t.Comma,
      DEF: () =>
        all.push({ type: this.SUBRULE(this.type), name: this.OPTION(() => this.CONSUME(t.Identifier))?.image ?? "" }),
    });
    this.CONSUME(t.RightParen);
    return all;
  });

  private readonly statement: () => Statement[] = this.RULE("statement", () =>
    this.#nested(() =>
      this.OR<Statement[]>({
        IGNORE_AMBIGUITIES: true,
        DEF: [
          { ALT: () => this.SUBRULE(this.block) },
          { ALT: () => [this.SUBRULE(this.returnStatement)] },
          { ALT: () => this.SUBRULE(this.ifStatement) },
          { GATE: () => !this.#atEffect(), ALT: () => [this.SUBRULE(this.declaration)] },
          { ALT: () => [this.SUBRULE(this.effect)] },
          { ALT: () => this.CONSUME(t.Semicolon) && [] },
        ],
      }),
    ),
  );

  /** Whether a name, perhaps qualified, is followed by a call or a member, which no declaration has. */
  #atEffect(): boolean {
    let ahead = 2;
    while (this.LA(ahead).tokenType === t.Scope) ahead += 2;
    return [t.LeftParen, t.Dot].includes(this.LA(ahead).tokenType);
  }

  private readonly effect: () => Statement = this.RULE("effect", (): Statement => {
    // `(void)` only tells the compiler that a result is not needed.
    this.OPTION({
      GATE: () => this.LA(2).image === "void",
      DEF: () => [this.CONSUME(t.LeftParen), this.CONSUME(t.Identifier), this.CONSUME(t.RightParen)],
    });
    const value = this.SUBRULE(this.expression);
    const assigned = this.OPTION2(() => this.CONSUME(t.Assign) && this.SUBRULE2(this.expression));
    this.CONSUME(t.Semicolon);
    return { kind: "evaluate", value, assigned };
  });

  private readonly block: () => Statement[] = this.RULE("block", () => {
    this.CONSUME(t.LeftBrace);
    const body = this.SUBRULE(this.statements);
    this.CONSUME(t.RightBrace);
    return body;
  });

  private readonly returnStatement: () => Statement = this.RULE("returnStatement", (): Statement => {
    this.CONSUME(t.Return);
    const value = this.OPTION(() => this.SUBRULE(this.expression));
    this.CONSUME(t.Semicolon);
    return { kind: "return", value };
  });

  private readonly ifStatement: () => Statement[] = this.RULE("ifStatement", (): Statement[] => {
    this.CONSUME(t.If);
    this.CONSUME(t.LeftParen);
    // `if (auto name = value)` declares the name, and tests it.
    const declared = this.OPTION2({
      GATE: () => this.LA(1).image === "auto",
      DEF: () => {
        const declarator = { type: this.SUBRULE(this.type), name: this.CONSUME(t.Identifier).image };
        this.CONSUME(t.Assign);
        return declarator;
      },
    });
    const value = this.SUBRULE(this.expression);
    this.CONSUME(t.RightParen);
    const ifTrue = this.SUBRULE(this.statement);
    const ifFalse = this.OPTION(() => this.CONSUME(t.Else) && this.SUBRULE2(this.statement)) ?? [];
    if (!declared) return [{ kind: "if", test: value, ifTrue, ifFalse }];
    const name: Name = { global: false, segments: [{ name: declared.name, templateArguments: [] }] };
    return [
      { kind: "declare", ...declared, value },
      { kind: "if", test: { kind: "name", name }, ifTrue, ifFalse },
    ];
  });

  private readonly declaration: () => Statement = this.RULE("declaration", (): Statement => {
    const type = this.SUBRULE(this.type);
    const name = this.CONSUME(t.Identifier).image;
    const isArray = this.OPTION(() => [this.CONSUME(t.LeftBracket), this.CONSUME(t.RightBracket)]) !== undefined;
    const value = this.OR<Syntax>([
      { ALT: () => this.CONSUME(t.Assign) && this.SUBRULE(this.expression) },
      { ALT: () => construction(type.name, this.SUBRULE(this.callArguments)) },
    ]);
    this.CONSUME(t.Semicolon);
    const array: Name = { global: false, segments: [{ name: "ArrayRef", templateArguments: [type] }] };
    return { kind: "declare", type: isArray ? { ...type, name: array } : type, name, value };
  });

  private readonly expression: () => Syntax = this.RULE("expression", () => {
    const operands = [this.SUBRULE(this.unary)];
    const operators: string[] = [];
    this.MANY(() => {
      operators.push(this.CONSUME(t.Infix).image);
      operands.push(this.SUBRULE2(this.unary));
    });
    const test = this.ACTION(() => applyPrecedence(operands, operators));
    const choice = this.OPTION(() =>
      this.#nested((): Syntax => {
        this.CONSUME(t.Question);
        const ifTrue = this.SUBRULE(this.expression);
        this.CONSUME(t.Colon);
        return { kind: "conditional", test, ifTrue, ifFalse: this.SUBRULE2(this.expression) };
      }),
    );
    return choice ?? test;
  });

  private readonly unary: () => Syntax = this.RULE("unary", () =>
    this.#nested(() =>
      this.OR<Syntax>({
        IGNORE_AMBIGUITIES: true,
        DEF: [
          { ALT: () => ({ kind: "unary", operator: this.CONSUME(t.Prefix).image, operand: this.SUBRULE(this.unary) }) },
          {
            GATE: () => CAST_TARGET.test(this.LA(2).image) && this.LA(3).tokenType === t.RightParen,
            ALT: () => {
              this.CONSUME(t.LeftParen);
              const name = this.SUBRULE(this.name);
              this.CONSUME(t.RightParen);
              return construction(name, [this.SUBRULE2(this.unary)]);
            },
          },
          { ALT: () => this.SUBRULE(this.postfix) },
        ],
      }),
    ),
  );

  private readonly postfix: () => Syntax = this.RULE("postfix", () => {
    let object = this.SUBRULE(this.primary);
    this.MANY(() => {
      object = this.OR<Syntax>([
        { ALT: () => ({ kind: "call", callee: object, args: this.SUBRULE(this.callArguments) }) },
        { ALT: () => this.CONSUME(t.Dot) && { kind: "member", object, member: this.SUBRULE(this.segment) } },
        {
          ALT: () => {
            this.CONSUME(t.LeftBracket);
            const index = this.SUBRULE(this.expression);
            this.CONSUME(t.RightBracket);
            return { kind: "index", object, index };
          },
        },
      ]);
    });
    return object;
  });

  private readonly primary: () => Syntax = this.RULE("primary", () =>
    this.OR<Syntax>([
      { ALT: () => ({ kind: "number", text: this.CONSUME(t.NumberLiteral).image }) },
      { ALT: () => ({ kind: "placeholder", text: this.CONSUME(t.Placeholder).image.slice(1) }) },
      {
        ALT: () => {
          const pieces: string[] = [];
          this.AT_LEAST_ONE(() => pieces.push(this.CONSUME(t.StringLiteral).image.slice(1, -1)));
          return { kind: "string", text: pieces.join("") };
        },
      },
      {
        ALT: () => {
          const name = this.SUBRULE(this.name);
          const braces = this.OPTION(() => this.SUBRULE(this.braces));
          return braces ? construction(name, [braces]) : { kind: "name", name };
        },
      },
      { ALT: () => this.SUBRULE2(this.braces) },
      { ALT: () => this.SUBRULE(this.parenthesized) },
      { ALT: () => this.SUBRULE(this.lambda) },
    ]),
  );

  private readonly parenthesized: () => Syntax = this.RULE("parenthesized", () => {
    this.CONSUME(t.LeftParen);
    const value = this.SUBRULE(this.expression);
    this.CONSUME(t.RightParen);
    return value;
  });

  private readonly items: () => Syntax[] = this.RULE("items", () => {
    const all: Syntax[] = [];
    this.MANY_SEP({ SEP: t.Comma, DEF: () => all.push(this.SUBRULE(this.expression)) });
    return all;
  });

  private readonly callArguments: () => Syntax[] = this.RULE("callArguments", () => {
    this.CONSUME(t.LeftParen);
    const args = this.SUBRULE(this.items);
    this.CONSUME(t.RightParen);
    return args;
  });

  private readonly braces: () => Syntax = this.RULE("braces", (): Syntax => {
    this.CONSUME(t.LeftBrace);
    const items = this.SUBRULE(this.items);
    this.CONSUME(t.RightBrace);
    return { kind: "braces", items };
  });

  private readonly lambda: () => Lambda = this.RULE("lambda", (): Lambda => {
    this.CONSUME(t.LeftBracket);
    // Nothing is assigned, so it does not matter what is captured, or how.
    this.MANY(() =>
      this.OR(
        [t.Indirection, t.Assign, t.Identifier, t.Comma].map((capture) => ({ ALT: () => this.CONSUME(capture) })),
      ),
    );
    this.CONSUME(t.RightBracket);
    const parameters = this.OPTION(() => this.SUBRULE(this.parameters)) ?? [];
    this.OPTION2(() => this.CONSUME(t.Dot) && this.SUBRULE(this.type));
    return { kind: "lambda", parameters, body: this.SUBRULE(this.block) };
  });
}

let shared: CppParser | undefined;

function cached<Result>(rule: (parser: CppParser) => () => Result): (text: string) => Result | undefined {
  const results = new Map<string, Result | undefined>();
  return (text) => {
    if (!results.has(text)) {
      if (results.size >= MAX_CACHED_PIECES) results.clear();
      shared ??= new CppParser();
      results.set(text, shared.read(text, rule(shared)));
    }
    return results.get(text);
  };
}

// Each gives undefined for text outside the grammar.
export const parseExpression = cached((parser) => parser.wholeExpression);
export const parseStatements = cached((parser) => parser.statements);
export const parseType = cached((parser) => parser.type);
