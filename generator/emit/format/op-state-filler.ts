// The end of an op's parser, which gives the operands their types and fills in the state.
import { allOf, type Group, groupOf, type OpFormat, type TypeSource, variablesIn } from "../../model/format/index.js";
import type { OpModel } from "../../model/index.js";
import { emitExpression } from "../expressions/index.js";
import type { OutputModule } from "../output-module.js";
import { arrayLiteral, stringLiteral } from "../text.js";
import type { ParseCode } from "./code.js";
import { asList, membersLocal, typesLocal } from "./op-members.js";

/** An expression for one item, an optional one, or a list. */
interface Items {
  readonly code: string;
  readonly arity: Group["arity"];
}

const listOf = ({ code, arity }: Items): string => asList(code, arity);

function concatenated(groups: readonly Items[]): string {
  if (groups.length === 1) return listOf(groups[0]);
  return arrayLiteral(groups.map((items) => (items.arity === "single" ? items.code : `...${listOf(items)}`)));
}

const keyOf = ({ kind, index }: Group): string => `${kind} ${index}`;

export class StateFiller {
  readonly #op: OpModel;
  readonly #format: OpFormat;
  readonly #code: ParseCode;
  readonly #module: OutputModule;
  /** What the format reads, as "members" or "types" and the key of the group. */
  readonly #read: ReadonlySet<string>;
  readonly #implied = new Map<string, Items>();

  constructor(op: OpModel, format: OpFormat, code: ParseCode, module: OutputModule) {
    this.#op = op;
    this.#format = format;
    this.#code = code;
    this.#module = module;
    const variables = format.elements.flatMap(variablesIn);
    this.#read = new Set(variables.flatMap((it) => ("group" in it ? `${it.kind} ${keyOf(it.group)}` : [])));
  }

  emit(): void {
    for (const { group, from } of this.#format.impliedTypes) this.#imply(group, from);
    const readsOperands = this.#readsAll("members", "operand") || this.#readsAll("types", "operand");
    if (this.#op.operands.length > 0 || readsOperands) this.#operands();
    this.#results();
    for (const kind of ["region", "successor"] as const) {
      const groups = this.#readsAll("members", kind) ? [allOf(kind)] : this.#op[`${kind}s`].map(groupOf);
      if (groups.length > 0)
        this.#code.line(`state.${kind}s = ${concatenated(groups.map((it) => this.#members(it)))};`);
    }
  }

  #readsAll(what: "members" | "types", kind: Group["kind"]): boolean {
    return this.#read.has(`${what} ${keyOf(allOf(kind))}`);
  }

  #members(group: Group): Items {
    return { code: this.#code.read(membersLocal(group)), arity: group.arity };
  }

  #types(group: Group): Items {
    const implied = this.#implied.get(keyOf(group));
    if (implied) return implied;
    if (this.#read.has(`types ${keyOf(group)}`))
      return { code: this.#code.read(typesLocal(group)), arity: group.arity };
    return this.#partOfAllTypes(group);
  }

  /** At most one group has a variable size, so each is at a known distance from one end of the list. */
  #partOfAllTypes(group: Group): Items {
    const all = typesLocal(allOf(group.kind)).name;
    const groups = this.#op[`${group.kind}s`];
    const before = Number(group.index);
    const after = groups.length - before - 1;
    if (group.arity !== "single")
      return { code: `${all}.slice(${before}${after > 0 ? `, -${after}` : ""})`, arity: "variadic" };
    const position = groups.slice(0, before).every(({ arity }) => arity === "single") ? before : -after - 1;
    return { code: this.#required(`${all}.at(${position})`, group), arity: "single" };
  }

  #required(type: string, group: Group): string {
    return `gen.required(parser, ${type}, ${stringLiteral(typesLocal(group).what)})`;
  }

  /** The types of `source` as one type, or as a list if one is wanted and it has one. */
  #sourceTypes(source: Group, wantsList: boolean): Items {
    const types = this.#types(source);
    if (types.arity === "single") return types;
    if (types.arity === "optional") return { code: this.#required(types.code, source), arity: "single" };
    if (wantsList && source.arity !== "optional") return { code: listOf(types), arity: "variadic" };
    return { code: this.#required(`${listOf(types)}.at(0)`, source), arity: "single" };
  }

  #derive(target: Group, from: TypeSource): Items {
    const context = "parser.context";
    if (from.kind === "buildable")
      return { code: emitExpression(from.type, this.#module, { context }), arity: "single" };
    if (from.kind === "elements") {
      const shaped = this.#sourceTypes(from.source, false).code;
      // Operands bring their own count, which is the verifier's to check.
      return target.kind === "operand"
        ? { code: `ods.elementTypeOrSelf(${shaped})`, arity: "single" }
        : { code: `gen.typesOfElements(parser, ${shaped})`, arity: "variadic" };
    }
    const { source, transform } = from;
    const wantsList = transform !== undefined || target.arity === "variadic" || target.arity === "nested";
    const types: Items =
      source.kind === "property"
        ? { code: `gen.storedType(parser, state, ${source.index})`, arity: "single" }
        : this.#sourceTypes(source, wantsList);
    if (!transform) return types;
    const checked =
      source.kind === "property"
        ? types.code
        : `gen.checkedTypes(parser, state, "${source.kind}s", ${source.index}, ${types.code})`;
    const body = emitExpression(transform, this.#module, { self: "self", context: "context" });
    const arity = transform.type.kind === "list" ? "variadic" : "single";
    const typeOf = (it: Group["arity"]): string => (it === "single" ? "ods.Type" : "readonly ods.Type[]");
    const [parameter, argument] = /\bcontext\b/.test(body) ? [", context: ods.Context", `, ${context}`] : ["", ""];
    const signature = `(self: ${typeOf(types.arity)}${parameter}): ${typeOf(arity)}`;
    const name = this.#module.share("deriveType", (it) => `function ${it}${signature} {\n  return ${body};\n}`);
    return { code: `${name}(${checked}${argument})`, arity };
  }

  #imply(group: Group, from: TypeSource): void {
    const types = this.#derive(group, from);
    // The type of what may be absent is worked out only where it is needed, since its source may be absent too.
    const needsLocal = group.arity === "single" && types.code.includes("(");
    const local = typesLocal(group);
    if (needsLocal) this.#code.assign(local, types.code);
    this.#implied.set(keyOf(group), needsLocal ? { ...types, code: local.name } : types);
  }

  #resolved(group: Group): Items {
    const operands = this.#members(group);
    const types = this.#types(group);
    if (types.arity !== "single") {
      return { code: `parser.resolveOperands(${listOf(operands)}, ${listOf(types)})`, arity: "variadic" };
    }
    const one = `parser.resolveOperand(${operands.code}, ${types.code})`;
    if (operands.arity === "single") return { code: one, arity: "single" };
    if (operands.arity === "optional") return { code: `${operands.code} && ${one}`, arity: "optional" };
    return { code: `parser.resolveOperands(${listOf(operands)}, ${types.code})`, arity: "variadic" };
  }

  #operands(): void {
    const code = this.#code;
    const all = allOf("operand");
    const groups = this.#op.operands.map(groupOf);
    const allTypes = this.#readsAll("types", "operand") ? this.#types(all).code : undefined;
    if (this.#readsAll("members", "operand")) {
      const types = groups.map((group) => (allTypes ? undefined : this.#types(group))).filter((it) => it !== undefined);
      const isOneForAll = types.length > 0 && types.every((it) => it.arity === "single" && it.code === types[0].code);
      const given = allTypes ?? (isOneForAll ? types[0].code : concatenated(types));
      return code.line(`state.operands = parser.resolveOperands(${this.#members(all).code}, ${given});`);
    }
    for (const operand of this.#op.operands) {
      const { innerSizes } = operand;
      if (innerSizes)
        code.line(`gen.storeInnerSizes(state, ${innerSizes.index}, ${this.#members(groupOf(operand)).code});`);
    }
    const hasSegments = this.#op.traits.names.includes("AttrSizedOperandSegments");
    const lists = groups.map((group) => (allTypes ? this.#members(group) : this.#resolved(group)));
    if (hasSegments) {
      const each = arrayLiteral(lists.map(listOf));
      code.line(`state.setOperandGroups(${allTypes ? `gen.resolveGroups(parser, ${each}, ${allTypes})` : each});`);
    } else {
      const flat = concatenated(lists);
      code.line(`state.operands = ${allTypes ? `parser.resolveOperands(${flat}, ${allTypes})` : flat};`);
    }
  }

  #results(): void {
    const code = this.#code;
    if (this.#format.infersResults) return code.line('state.resultTypes = "infer";');
    if (this.#readsAll("types", "result"))
      return code.line(`state.resultTypes = ${this.#types(allOf("result")).code};`);
    const types = this.#op.results.map((result) => this.#types(groupOf(result)));
    if (this.#op.traits.names.includes("AttrSizedResultSegments")) {
      code.line(`state.setResultGroups(${arrayLiteral(types.map(listOf))});`);
    } else if (types.length > 0) code.line(`state.resultTypes = ${concatenated(types)};`);
  }
}
