// The rules of `composite` and `custom_call`.
import { DictionaryAttr, MemRefType, type Operation, ShapedType, TupleType, type Type } from "ods-ts";
import { equal, formatTypeList, mayAllEqual, typesOf } from "ods-ts/authoring";
import { FuncOp } from "ods-ts/dialects/func";
import type { CustomCallOp } from "../../../../generated/dialects/stablehlo.js";
import { checkDimensions, checkLength } from "./checks.js";
import type { Rules } from "./types.js";

function checkLayouts(
  op: Operation,
  name: string,
  layouts: NonNullable<CustomCallOp["operand_layouts"]>,
  types: readonly Type[],
): void {
  checkLength(op, `'${name}'`, layouts.length, types.length);
  types.forEach((type, n) => {
    if (type instanceof TupleType) throw op.error("cannot give a layout to a tuple");
    if (type instanceof ShapedType && !type.hasRank) return;
    const rank = type instanceof ShapedType ? type.rank : 0;
    checkLength(op, `the layout of '${type}'`, layouts[n].elementCount, rank);
    checkDimensions(
      op,
      `the layout of '${type}'`,
      [...layouts[n].elements()].map(({ value }) => Number(value)),
      rank,
    );
  });
}

function partOf(op: Operation, whole: Type | undefined, path: readonly bigint[]): Type {
  const part = path.reduce((type, n) => (type instanceof TupleType ? type.types[Number(n)] : undefined), whole);
  if (!part) throw op.error("has an alias for an operand or a result that does not exist");
  return part;
}

/** The places of the buffers in a type, each as the positions that lead to it. */
const buffersIn = (type: Type, path: readonly number[] = []): string[] =>
  type instanceof TupleType
    ? type.types.flatMap((item, n) => buffersIn(item, [...path, n]))
    : type instanceof MemRefType
      ? [path.join()]
      : [];

/** The three targets that make buffers and give them up, with the kinds of what they take and give. */
const BUFFER_TARGETS: ReadonlyMap<string, readonly [takes: readonly string[], gives: string]> = new Map([
  ["CreateBuffer", [[], "memref"]],
  ["Pin", [["tensor"], "memref"]],
  ["Unpin", [["memref"], "tensor"]],
]);

function checkBufferTarget(
  { operation, inputs, results, call_target_name }: CustomCallOp,
  takes: readonly string[],
  gives: string,
): void {
  const types = typesOf([...inputs, ...results]).filter((type) => type instanceof ShapedType);
  const kinds = types.map((type) => (type instanceof MemRefType ? "memref" : "tensor"));
  const isAlike = (type: ShapedType): boolean =>
    type.elementType === types[0].elementType && mayAllEqual(type.shape, types[0].shape);
  if (
    inputs.length !== takes.length ||
    results.length !== 1 ||
    !equal(kinds, [...takes, gives]) ||
    !types.every(isAlike)
  )
    throw operation.error(
      `needs the form (${takes.join()}) -> ${gives}, with one shape and element type, for '${call_target_name}'`,
    );
}

function checkAliases(op: CustomCallOp): void {
  const { operation, inputs, results } = op;
  const output = results.length === 1 ? results[0].type : TupleType.get(typesOf(results));
  const [reused, produced] = [new Set<string>(), new Set<string>()];
  for (const { operandIndex, operandTupleIndices, outputTupleIndices } of op.output_operand_aliases) {
    const from = partOf(operation, inputs[Number(operandIndex)]?.type, operandTupleIndices);
    const to = partOf(operation, output, outputTupleIndices);
    if (from !== to) throw operation.error(`has an alias between '${from}' and '${to}'`);
    const [source, target] = [[operandIndex, ...operandTupleIndices].join(), outputTupleIndices.join()];
    if (from instanceof MemRefType && (reused.has(source) || produced.has(target)))
      throw operation.error("has two aliases for one buffer");
    reused.add(source);
    produced.add(target);
  }
  const special = BUFFER_TARGETS.get(op.call_target_name);
  if (special) checkBufferTarget(op, ...special);
  else if (buffersIn(output).some((place) => !produced.has(place)))
    throw operation.error("needs an alias for each buffer that it gives");
}

export const callRules = {
  CompositeOp: {
    verify({ operation, name }) {
      if (!/^[a-zA-Z]\w*(\.[\w$]+)+$/.test(name))
        throw operation.error(`needs a name with a namespace, such as "my.op"`);
    },
    verifySymbolUses({ operation, decomposition, inputs, results }, symbols) {
      const type = symbols.lookup(operation, decomposition)?.tryAs(FuncOp)?.function_type;
      if (!type) throw operation.error(`refers to '@${decomposition}', which is not a function`);
      const [takes, gives] = [typesOf(inputs), typesOf(results)];
      if (equal(type.inputs, takes) && equal(type.results, gives)) return true;
      throw operation.error(
        `has the type ${formatTypeList(takes)} -> ${formatTypeList(gives)}, but '@${decomposition}' has ${type}`,
      );
    },
  },
  CustomCallOp: {
    verify(op) {
      const { operation, operand_layouts, result_layouts, backend_config, results } = op;
      if (!operand_layouts !== !result_layouts)
        throw operation.error("needs layouts for both its operands and its results, or for neither");
      if (operand_layouts && result_layouts) {
        const only = results.length === 1 ? results[0].type : undefined;
        checkLayouts(operation, "operand_layouts", operand_layouts, typesOf(op.inputs));
        checkLayouts(
          operation,
          "result_layouts",
          result_layouts,
          only instanceof TupleType ? only.types : typesOf(results),
        );
      }
      checkAliases(op);
      if (backend_config && backend_config instanceof DictionaryAttr !== (op.api_version === "API_VERSION_TYPED_FFI"))
        throw operation.error("needs a dictionary as 'backend_config' with API version 4, and a string with any other");
    },
    getEffects({ operation, has_side_effect }, effects) {
      if (!has_side_effect && operation.attribute("has_side_effect")) return;
      effects.push({ kind: "allocate" }, { kind: "free" }, { kind: "write" }, { kind: "read" });
    },
  },
} satisfies Rules;
