// The syntax of `while` and `reduce`.
import {
  Block,
  DenseArrayAttr,
  FunctionType,
  i64,
  OperationState,
  type Operation,
  type OpParser,
  RankedTensorType,
  Region,
  type RegionArgument,
  type UnresolvedOperand,
  type Value,
} from "ods-ts";
import { counted, equal, parseTypedArgument, printBody, typesOf } from "ods-ts/authoring";
import {
  AddOp,
  AndOp,
  MaxOp,
  MinOp,
  MulOp,
  OrOp,
  type ReduceOp,
  ReturnOp,
  type StablehloHooks,
  XorOp,
} from "../../../../generated/dialects/stablehlo.js";
import { scalarOf } from "../rules/sizes.js";
import { formatIntegers, parseIntegers } from "./fields.js";

/** Reads `: (operand types) -> result types`, and gives the op those operands and results. */
export function parseSignatureOf(
  parser: OpParser,
  state: OperationState,
  operands: readonly UnresolvedOperand[],
): void {
  parser.expect(":");
  const { position } = parser;
  const type = parser.parseType();
  if (!(type instanceof FunctionType)) throw parser.error("expected a function type", position);
  state.operands = parser.resolveOperands(operands, type.inputs);
  state.resultTypes = type.results;
}

export const whileSyntax: Pick<
  StablehloHooks["WhileOp"],
  "parse" | "print" | "needsGenericForm" | "getAsmBlockArgumentNames"
> = {
  parse(parser, state) {
    const bindings = parser.parseList("(", ")", () => {
      const name = parser.parseOperand();
      parser.expect("=");
      return { name, initial: parser.parseOperand() };
    });
    if (bindings.length > 0) parser.expect(":");
    const { position } = parser;
    const types = bindings.length > 0 ? parser.parseTypeList() : [];
    if (types.length !== bindings.length) throw parser.error(`expected ${counted(bindings.length, "type")}`, position);
    state.operands = parser.resolveOperands(
      bindings.map(({ initial }) => initial),
      types,
    );
    state.resultTypes = types;
    parser.parseAttrDictWithKeyword(state);
    state.regions = ["cond", "do"].map((keyword) => {
      parser.expect(keyword);
      return parser.parseRegion(bindings.map(({ name }, n) => ({ name, type: types[n] })));
    });
  },
  print({ operation, operand, cond, body }, printer) {
    printer.write("(");
    printer.printList(operand, (initial, n) => {
      printer.printOperand(body.entry.arguments[n]);
      printer.write(" = ");
      printer.printOperand(initial);
    });
    printer.write(operand.length > 0 ? ") : " : ")");
    printer.printTypeList(typesOf(operand));
    printer.printAttrDictWithKeyword(operation);
    printer.printNewline();
    printer.write("cond");
    printBody(printer, cond);
    printer.write(" do");
    printBody(printer, body);
  },
  // The text has one list of types, though compatible ones would do.
  needsGenericForm: ({ operand, results, cond, body }) =>
    [results, cond.entry.arguments, body.entry.arguments].some((values) => !equal(typesOf(values), typesOf(operand))),
  getAsmBlockArgumentNames(_op, region, setName) {
    for (const argument of region.first?.arguments ?? []) setName(argument, "iterArg");
  },
};

/** The commutative ops of two operands. */
const APPLICABLE: ReadonlySet<string> = new Set(
  [AddOp, MulOp, MaxOp, MinOp, AndOp, OrOp, XorOp].map(({ operationName }) => operationName),
);

/** The one op of a body that `applies` and the op's name say all about. */
function appliedOp({ inputs, body: { entry } }: ReduceOp): Operation | undefined {
  const { first, last } = entry;
  if (
    !first ||
    !last ||
    first.next !== last ||
    !APPLICABLE.has(first.name) ||
    first.attributes.size + last.attributes.size > 0
  )
    return undefined;
  const scalar = scalarOf(inputs[0].type.elementType);
  const isPlain = [...entry.arguments, ...first.results].every(({ type }) => type === scalar);
  return isPlain && equal(first.operands, entry.arguments) && equal(last.operands, first.results) ? first : undefined;
}

function bodyApplying(
  parser: OpParser,
  { operands: [input], location }: OperationState,
  name: string,
  position: number,
): Region {
  const refusal = (): Error =>
    parser.error("expected a commutative stablehlo op of two operands, applied to one tensor", position);
  if (!(input?.type instanceof RankedTensorType) || !APPLICABLE.has(name)) throw refusal();
  const scalar = scalarOf(input.type.elementType);
  const block = new Block([scalar, scalar], location);
  const add = (opName: string, operands: readonly Value[], resultTypes: readonly RankedTensorType[]): Operation => {
    const op = Object.assign(new OperationState(parser.context, opName, location), { operands, resultTypes }).create();
    block.insert(op);
    return op;
  };
  add(ReturnOp.operationName, add(name, block.arguments, [scalar]).results, []);
  const region = new Region();
  region.insert(block);
  return region;
}

/** Reads `(%total: type, %next: type)` for each input. The block has all the totals first. */
function parseReducer(parser: OpParser): Region {
  const [totals, elements]: RegionArgument[][] = [[], []];
  parser.expect("reducer");
  while (parser.accept("(")) {
    totals.push(parseTypedArgument(parser));
    parser.expect(",");
    elements.push(parseTypedArgument(parser));
    parser.expect(")");
  }
  return parser.parseRegion([...totals, ...elements]);
}

export const reduceSyntax: Pick<StablehloHooks["ReduceOp"], "parse" | "print"> = {
  parse(parser, state) {
    const [inputs, initial]: UnresolvedOperand[][] = [[], []];
    while (parser.accept("(")) {
      inputs.push(parser.parseOperand());
      parser.expect("init");
      parser.expect(":");
      initial.push(parser.parseOperand());
      parser.expect(")");
      parser.accept(",");
    }
    const isShort = parser.accept("applies");
    const { position } = parser;
    const applied = isShort ? parser.parseKeyword() : undefined;
    for (const token of ["across", "dimensions", "="]) parser.expect(token);
    state.setAttribute("dimensions", DenseArrayAttr.get(i64, parseIntegers(parser)));
    parser.parseAttrDict(state);
    parseSignatureOf(parser, state, [...inputs, ...initial]);
    state.regions = [applied ? bodyApplying(parser, state, applied, position) : parseReducer(parser)];
  },
  print(op, printer) {
    const { operation, inputs, init_values, body } = op;
    printer.printList(inputs, (input, n) => {
      printer.write("(");
      printer.printOperand(input);
      printer.write(" init: ");
      printer.printOperand(init_values[n]);
      printer.write(")");
    });
    const applied = appliedOp(op);
    printer.write(`${applied ? ` applies ${applied.name}` : ""} across dimensions = ${formatIntegers(op.dimensions)}`);
    printer.printAttrDict(operation, ["dimensions"]);
    printer.write(" : ");
    printer.printFunctionType(typesOf(operation.operands), operation.resultTypes);
    if (applied) return;
    printer.printNewline();
    printer.write(" reducer");
    const args = body.entry.arguments;
    inputs.forEach((_, n) => {
      printer.write("(");
      printer.printList([args[n], args[inputs.length + n]], (argument) => printer.printRegionArgument(argument));
      printer.write(") ");
    });
    printBody(printer, body);
  },
};
