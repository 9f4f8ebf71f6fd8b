import {
  flagOf,
  type Oilist,
  type OpElement,
  lookaheadsIn,
  openingOf,
  type OpFormat,
  type OpLeaf,
  type OptionalGroup,
  type OpVariable,
  variablesIn,
} from "../../model/format/index.js";
import type { OpModel } from "../../model/index.js";
import type { OutputModule } from "../output-module.js";
import { indent, objectLiteral, stringLiteral, stringsOrNothing, trueOrNothing } from "../text.js";
import { anyOf, ParseCode, PrintCode } from "./code.js";
import { customPiece, type HookSite, type HookVariable } from "./custom.js";
import { functionalTypePiece, hasMembers, membersForHook, membersPiece, typesPiece } from "./op-members.js";
import {
  attributePiece,
  dictionaryPiece,
  flagPiece,
  isSet,
  type Place,
  propertyForHook,
  propertyPiece,
  STATE_FOR_HOOK,
} from "./op-properties.js";
import { StateFiller } from "./op-state-filler.js";
import { groupPiece, literalPiece, parseAll, type Piece, printAll, spaced, whitespacePiece } from "./piece.js";
import { suppliedPiece } from "./supplied-directives.js";

interface Position extends Place {
  /** Whether it is in an optional group or a clause. */
  readonly isOptional: boolean;
  readonly opens: boolean;
}

const TOP_LEVEL: Position = { inGroup: false, isAnchor: false, isOptional: false, opens: false };

/** The condition under which the printed op has a value for any of `variables`. */
const hasAny = (variables: readonly OpVariable[]): string =>
  anyOf(variables.flatMap((it) => ("property" in it ? isSet(it.property) : "group" in it ? hasMembers(it.group) : [])));

class OpPieces {
  readonly #op: OpModel;
  readonly #format: OpFormat;
  readonly #module: OutputModule;
  readonly #lookaheads: ReadonlyMap<object, readonly string[]>;

  constructor(op: OpModel, format: OpFormat, module: OutputModule) {
    this.#op = op;
    this.#format = format;
    this.#module = module;
    this.#lookaheads = lookaheadsIn(format.elements);
  }

  of(element: OpElement, position: Position): Piece {
    const module = this.#module;
    const site: HookSite = { module, dialect: this.#op.declaration.dialect, of: "op", opens: position.opens };
    switch (element.kind) {
      case "literal":
        return literalPiece(element);
      case "whitespace":
        return whitespacePiece(element, "op");
      case "group":
        return this.#group(element);
      case "oilist":
        return this.#oilist(element);
      case "dictionary":
        return dictionaryPiece(element, this.#op, this.#format);
      case "custom":
        return customPiece(element, (variable) => this.#forHook(variable), site);
      case "members":
        return spaced(membersPiece(element));
      case "types":
        return spaced(typesPiece(element, !position.isOptional, module));
      case "functionalType":
        return spaced(functionalTypePiece(element));
      case "attribute":
        return spaced(attributePiece(element, position, module));
      case "property":
        return spaced(propertyPiece(element, site));
      default:
        return spaced(suppliedPiece(element));
    }
  }

  #forHook(variable: OpVariable): HookVariable {
    if (variable.kind === "dictionary") return STATE_FOR_HOOK;
    return "property" in variable ? propertyForHook(variable.property, this.#module) : membersForHook(variable);
  }

  #group(group: OptionalGroup<OpLeaf>): Piece {
    const { present, otherwise, anchor, inverted } = group;
    const first = openingOf(present);
    const pieceOf = (element: OpElement): Piece => {
      const flag = element === anchor && element !== first ? flagOf(element) : undefined;
      if (flag) return flagPiece(flag);
      return this.of(element, {
        inGroup: true,
        isOptional: true,
        isAnchor: element === anchor,
        opens: element === first,
      });
    };
    const anchored = hasAny(anchor.kind === "functionalType" ? [anchor.inputs] : variablesIn(anchor));
    const branches = { present: present.map(pieceOf), otherwise: otherwise.map(pieceOf), anchored, inverted };
    return groupPiece({ ...branches, lookahead: this.#lookaheads.get(group) }, "op");
  }

  #oilist({ clauses }: Oilist): Piece {
    const parts = clauses.map(({ keyword, elements }) => {
      const flag = elements.length === 1 ? flagOf(elements[0]) : undefined;
      const variables = elements.flatMap(variablesIn);
      const named = variables.filter(({ kind }) => kind !== "types");
      const position = { ...TOP_LEVEL, isOptional: true, isAnchor: variables.length === 1 };
      return {
        keyword,
        pieces: flag ? [flagPiece(flag)] : elements.map((element) => this.of(element, position)),
        condition: hasAny(named.length > 0 ? named : variables),
      };
    });
    return {
      parse(code) {
        const seen = code.fresh("clauses");
        code.block(`for (const ${seen}: string[] = []; ; )`, () => {
          parts.forEach(({ keyword, pieces }, index) => {
            code.line(
              `${index > 0 ? "} else " : ""}if (gen.acceptClause(parser, ${stringLiteral(keyword.text)}, ${seen})) {`,
            );
            const body = code.capture(() => parseAll(pieces, code));
            for (const line of indent(body.length > 0 ? body : ["continue;"])) code.line(line);
          });
          code.line("} else break;");
        });
      },
      print(code) {
        for (const { keyword, pieces, condition } of parts) {
          code.branch(condition, () => printAll([literalPiece(keyword), ...pieces], code));
        }
      },
    };
  }
}

/** An expression for `OpSpec.format`. The op must have a format. */
export function emitOpFormat(op: OpModel, module: OutputModule): string {
  const { format, declaration } = op;
  if (!format) throw new Error(`'${declaration.name}' has no format`);
  const factory = new OpPieces(op, format, module);
  const pieces = format.elements.map((element) => factory.of(element, TOP_LEVEL));
  const parser = new ParseCode();
  parseAll(pieces, parser);
  new StateFiller(op, format, parser, module).emit();
  const printer = new PrintCode();
  printAll(pieces, printer);

  const { className } = declaration;
  return objectLiteral({
    parse: parser.share(
      module,
      `parse${className}`,
      [
        { name: "parser", type: "ods.OpParser" },
        { name: "state", type: "ods.OperationState" },
      ],
      "void",
    ),
    print: printer.share(
      module,
      `print${className}`,
      [
        { name: "printer", type: "ods.OpPrinter" },
        { name: "op", type: "ods.Operation" },
      ],
      "void",
    ),
    hooks: stringsOrNothing(format.hooks),
    infersResults: trueOrNothing(format.infersResults),
  });
}
