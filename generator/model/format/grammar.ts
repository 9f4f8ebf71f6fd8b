// The one grammar of `assemblyFormat`. It knows the shape of each directive, and nothing of ops or parameters.
import { createToken, EmbeddedActionsParser, EOF, type IToken, Lexer, type TokenType } from "chevrotain";
import { DiagnosticError, didYouMean, type SourceLocation, type TdString } from "../../tablegen/index.js";
import { MAX_NESTING } from "../../tablegen/limits.js";
import type { Located } from "./elements.js";

export interface WordNode extends Located {
  readonly kind: "literal" | "variable" | "string";
  /** Without its quotes or `$`. */
  readonly text: string;
}

export interface DirectiveNode extends Located {
  readonly kind: "directive";
  readonly name: string;
  readonly arguments: readonly FormatNode[];
}

export interface CustomNode extends Located {
  readonly kind: "custom";
  readonly name: string;
  readonly arguments: readonly FormatNode[];
}

export interface GroupNode extends Located {
  readonly kind: "group";
  readonly present: readonly FormatNode[];
  readonly otherwise: readonly FormatNode[];
  /** Each element that is marked, with the place of its `^`. */
  readonly anchors: readonly (Located & { readonly node: FormatNode })[];
}

export interface OilistNode extends Located {
  readonly kind: "oilist";
  readonly clauses: readonly { readonly keyword: WordNode; readonly elements: readonly FormatNode[] }[];
}

export type FormatNode = WordNode | DirectiveNode | CustomNode | GroupNode | OilistNode;

const PLAIN_DIRECTIVES = "attr-dict attr-dict-with-keyword prop-dict operands results regions successors params".split(
  " ",
);
const CALLED_DIRECTIVES = ["type", "functional-type", "qualified", "ref", "struct"];

const Name = createToken({ name: "Name", label: "a name", pattern: /[A-Za-z][\w-]*/ });
const directive = (name: string, words: readonly string[]): TokenType =>
  createToken({
    name,
    label: "a directive",
    pattern: new RegExp(`(?:${words.join("|")})(?![\\w-])`),
    categories: Name,
  });
const mark = (name: string, text: string): TokenType => createToken({ name, label: `'${text}'`, pattern: text });

const Plain = directive("Plain", PLAIN_DIRECTIVES);
const Called = directive("Called", CALLED_DIRECTIVES);
const Custom = directive("Custom", ["custom"]);
const Oilist = directive("Oilist", ["oilist"]);
const Literal = createToken({ name: "Literal", label: "a literal", pattern: /`[^`]*`/, line_breaks: true });
const Variable = createToken({ name: "Variable", pattern: /\$[A-Za-z_]\w*/ });
const Text = createToken({ name: "Text", pattern: /"(?:[^"\\]|\\[^])*"/, line_breaks: true });
const Space = createToken({ name: "Space", pattern: /[ \t\r\n]+/, group: Lexer.SKIPPED });
const Open = mark("Open", "(");
const Close = mark("Close", ")");
const Less = mark("Less", "<");
const Greater = mark("Greater", ">");
const Comma = mark("Comma", ",");
const Colon = mark("Colon", ":");
const Caret = mark("Caret", "^");
const Question = mark("Question", "?");
const Bar = mark("Bar", "|");

const TOKENS = [Space, Literal, Variable, Text, Plain, Called, Custom, Oilist, Name].concat([
  Open,
  Close,
  Less,
  Greater,
  Comma,
  Colon,
  Caret,
  Question,
  Bar,
]);

const shown = (token: IToken): string => (token.tokenType === EOF ? "the end of the format" : `'${token.image}'`);
const expectedElement = (token: IToken): string =>
  `expected a literal, a variable, a directive or an optional group, but found ${shown(token)}`;

type Anchors = GroupNode["anchors"][number][];

export class FormatParser extends EmbeddedActionsParser {
  #code: TdString | undefined = undefined;

  constructor(options: { readonly validate: boolean }) {
    super(TOKENS, {
      skipValidations: !options.validate,
      maxLookahead: 1,
      errorMessageProvider: {
        buildMismatchTokenMessage: ({ expected, actual }) => `expected ${expected.LABEL}, but found ${shown(actual)}`,
        buildNotAllInputParsedMessage: ({ firstRedundant }) => expectedElement(firstRedundant),
        buildNoViableAltMessage: ({ actual }) => expectedElement(actual[0]),
        buildEarlyExitMessage: ({ actual }) => expectedElement(actual[0]),
      },
    });
    this.performSelfAnalysis();
  }

  read(code: TdString, tokens: IToken[]): FormatNode[] {
    this.#code = code;
    this.input = tokens;
    const nodes = this.sequence();
    const [error] = this.errors;
    if (!error) return nodes;
    const offset = error.token.tokenType === EOF ? code.text.trimEnd().length - 1 : error.token.startOffset;
    throw new DiagnosticError(code.locationAt(offset), error.message);
  }

  #at(token: IToken): SourceLocation {
    // Chevrotain first runs the rules on dummy tokens, and skips actions while it does.
    return this.ACTION(() => (this.#code as TdString).locationAt(token.startOffset));
  }

  #word(kind: WordNode["kind"], token: IToken): WordNode {
    const inner = token.image.slice(1, kind === "variable" ? undefined : -1);
    return { kind, text: kind === "string" ? inner.replace(/\\(["\\])/g, "$1") : inner, location: this.#at(token) };
  }

  private readonly sequence = this.RULE("sequence", (): FormatNode[] => {
    const nodes: FormatNode[] = [];
    this.MANY(() => nodes.push(this.SUBRULE(this.element)));
    return nodes;
  });

  private readonly element: () => FormatNode = this.RULE("element", (): FormatNode =>
    this.OR<FormatNode>([
      { ALT: () => this.#word("literal", this.CONSUME(Literal)) },
      { ALT: () => this.#word("variable", this.CONSUME(Variable)) },
      { ALT: () => this.#word("string", this.CONSUME(Text)) },
      { ALT: () => this.SUBRULE(this.directive) },
      { ALT: () => this.SUBRULE(this.custom) },
      { ALT: () => this.SUBRULE(this.oilist) },
      { ALT: () => this.SUBRULE(this.group) },
    ]),
  );

  private readonly directive = this.RULE("directive", (): DirectiveNode => {
    const node = (name: IToken, args: FormatNode[]): DirectiveNode => ({
      kind: "directive",
      name: name.image,
      arguments: args,
      location: this.#at(name),
    });
    return this.OR([
      { ALT: () => node(this.CONSUME(Plain), []) },
      { ALT: () => node(this.CONSUME(Called), this.SUBRULE(this.argumentList)) },
    ]);
  });

  private readonly custom = this.RULE("custom", (): CustomNode => {
    const location = this.#at(this.CONSUME(Custom));
    this.CONSUME(Less);
    const name = this.CONSUME(Name).image;
    this.CONSUME(Greater);
    return { kind: "custom", name, arguments: this.SUBRULE(this.argumentList), location };
  });

  private readonly argumentList = this.RULE("argumentList", (): FormatNode[] => {
    const nodes: FormatNode[] = [];
    this.CONSUME(Open);
    this.AT_LEAST_ONE_SEP({ SEP: Comma, DEF: () => nodes.push(this.SUBRULE(this.element)) });
    this.CONSUME(Close);
    return nodes;
  });

  private readonly oilist = this.RULE("oilist", (): OilistNode => {
    const location = this.#at(this.CONSUME(Oilist));
    const clauses: OilistNode["clauses"][number][] = [];
    const clause = (): number =>
      clauses.push({ keyword: this.#word("literal", this.CONSUME(Literal)), elements: this.SUBRULE(this.sequence) });
    this.CONSUME(Open);
    this.AT_LEAST_ONE_SEP({ SEP: Bar, DEF: clause });
    this.CONSUME(Close);
    return { kind: "oilist", clauses, location };
  });

  private readonly group = this.RULE("group", (): GroupNode => {
    const location = this.#at(this.LA(1));
    const anchors: Anchors = [];
    const present = this.SUBRULE(this.branch, { ARGS: [anchors] });
    const otherwise = this.OPTION(() => {
      this.CONSUME(Colon);
      return this.SUBRULE2(this.branch, { ARGS: [anchors] });
    });
    this.CONSUME(Question);
    return { kind: "group", present, otherwise: otherwise ?? [], anchors, location };
  });

  private readonly branch = this.RULE("branch", (anchors?: Anchors): FormatNode[] => {
    const nodes: FormatNode[] = [];
    this.CONSUME(Open);
    this.AT_LEAST_ONE(() => {
      const node = this.SUBRULE(this.element);
      nodes.push(node);
      const caret = this.OPTION(() => this.CONSUME(Caret));
      if (caret) anchors?.push({ node, location: this.#at(caret) });
    });
    this.CONSUME(Close);
    return nodes;
  });
}

const UNFINISHED = new Map([
  ["`", "this literal has no closing '`'"],
  ['"', "this string has no closing '\"'"],
  ["$", "expected a name after '$'"],
]);

function checkTokens(code: TdString, tokens: readonly IToken[]): void {
  let depth = 0;
  tokens.forEach(({ tokenType, image, startOffset }, index) => {
    if (tokenType === Close) depth--;
    if (tokenType === Open && ++depth > MAX_NESTING) {
      throw new DiagnosticError(code.locationAt(startOffset), `a format may nest at most ${MAX_NESTING} deep`);
    }
    if (tokenType !== Name || tokens[index - 1]?.tokenType === Less) return;
    const hint = didYouMean(image, [...PLAIN_DIRECTIVES, ...CALLED_DIRECTIVES, "custom", "oilist"]);
    const advice = hint || `; a keyword is written \`${image}\`, and a variable $${image}`;
    throw new DiagnosticError(code.locationAt(startOffset), `unknown directive '${image}'${advice}`);
  });
}

let tools: { readonly lexer: Lexer; readonly parser: FormatParser } | undefined;

export function parseFormat(code: TdString): FormatNode[] {
  tools ??= {
    lexer: new Lexer(TOKENS, { positionTracking: "onlyOffset", skipValidations: true, recoveryEnabled: false }),
    parser: new FormatParser({ validate: false }),
  };
  const { tokens, errors } = tools.lexer.tokenize(code.text);
  if (errors.length > 0) {
    const { offset } = errors[0];
    const [character] = code.text.slice(offset, offset + 2);
    const message = UNFINISHED.get(character) ?? `unexpected character '${character}' in a format`;
    throw new DiagnosticError(code.locationAt(offset), message);
  }
  checkTokens(code, tokens);
  return tools.parser.read(code, tokens);
}
