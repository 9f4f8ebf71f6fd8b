// Branches, loops, calls, tuples and tokens.
import { FunctionType, i1, index, type Operation, type Region, StringAttr, TypeAttr, type Value } from "ods-ts";
import { equal, nearestSymbolTable, typesOf } from "ods-ts/authoring";
import * as func from "ods-ts/dialects/func";
import { buildIf, buildIndexSwitch, buildWhile } from "ods-ts/dialects/scf";
import * as hlo from "ods-ts/dialects/stablehlo";
import { convert } from "../emit/convert.js";
import { Unsupported } from "../emit/scalar.js";
import { flatTypes, flatValues, type Lowered, loweredTypes, type Rule, rule, type Translator } from "../translator.js";
import { approximateTopK } from "./sort.js";

const branch = (translator: Translator, region: Region) => (): Value[] =>
  flatValues(translator.inline(region, []), "numbers");

const operandsOf = ({ operation }: { readonly operation: Operation }, translator: Translator): Lowered[] =>
  operation.operands.map((operand) => translator.of(operand));

function buildCall(op: Operation, translator: Translator, callee: string): Lowered[] {
  const call = func.CallOp.create(translator.builder, {
    callee,
    operands: translator.operandsOf(op, "tensors"),
    results: loweredTypes(op.resultTypes, "tensors"),
  });
  return translator.received(op.resultTypes, call.results);
}

/** Where single elements are worked on, the callee's ops take the call's place, since a call would pass tensors. */
function call(op: Operation, translator: Translator, callee: string): Lowered[] {
  const body = translator.isInElementRegion
    ? translator.symbols.lookup(op, callee)?.tryAs(func.FuncOp)?.body
    : undefined;
  if (!body?.hasOneBlock || translator.inlining.has(body)) return buildCall(op, translator, callee);
  return translator.inline(body, operandsOf({ operation: op }, translator));
}

/** One target may be called with many types, so each gets a declaration of its own. */
function declareTarget({ operation, call_target_name, inputs }: hlo.CustomCallOp, translator: Translator): string {
  const { builder, declarations, symbols } = translator;
  const table = nearestSymbolTable(operation);
  if (!table) throw new Unsupported("no module holds it, in which to declare its target");
  const type = FunctionType.get(flatTypes(typesOf(inputs)), flatTypes(operation.resultTypes));
  const key = `${call_target_name} ${type}`;
  const known = declarations.get(key);
  if (known?.operation.parentOp === table) return known.sym_name;
  const declaration = builder.scoped(() => {
    builder.clearInsertionPoint();
    return func.buildFunc(builder, {
      name: call_target_name,
      inputs: loweredTypes(type.inputs, "tensors"),
      results: loweredTypes(type.results, "tensors"),
    });
  });
  declaration.operation.setAttribute("run.import", StringAttr.get(call_target_name));
  declaration.operation.setAttribute("run.type", TypeAttr.get(type));
  declarations.set(key, declaration);
  return symbols.table(table).insert(declaration.operation, table.regions[0].entry.first);
}

type BuiltInTarget = (op: hlo.CustomCallOp, translator: Translator) => Lowered[] | undefined;

/** Targets that XLA itself knows. Each gives nothing for a call of another form, which then goes to the host. */
const BUILT_IN_TARGETS: ReadonlyMap<string, BuiltInTarget> = new Map<string, BuiltInTarget>([
  // This one only advises on how to spread a tensor over devices.
  [
    "Sharding",
    (op, translator) => (equal(typesOf(op.inputs), op.operation.resultTypes) ? operandsOf(op, translator) : undefined),
  ],
  ["ApproxTopK", approximateTopK],
]);

export const controlFlowRules: readonly Rule[] = [
  rule(hlo.IfOp, ({ operation: { resultTypes }, pred, true_branch, false_branch }, translator) => {
    const parts = { condition: translator.scalar(pred).value.as(i1), results: loweredTypes(resultTypes, "numbers") };
    return translator.received(
      resultTypes,
      buildIf(translator.builder, {
        ...parts,
        then: branch(translator, true_branch),
        else: branch(translator, false_branch),
      }),
    );
  }),
  rule(hlo.CaseOp, ({ operation: { resultTypes }, index: choice, branches }, translator) => {
    const results = buildIndexSwitch(translator.builder, {
      arg: convert(translator.scalar(choice), index).value.as(index),
      results: loweredTypes(resultTypes, "numbers"),
      cases: branches.slice(0, -1).map((region, n) => [n, branch(translator, region)]),
      default: branch(translator, branches[branches.length - 1]),
    });
    return translator.received(resultTypes, results);
  }),
  rule(hlo.WhileOp, ({ operation, cond, body }, translator) => {
    const run = (region: Region, values: readonly Value[]): Value[] =>
      flatValues(translator.inline(region, translator.received(operation.resultTypes, values)), "numbers");
    const results = buildWhile(translator.builder, {
      carried: translator.operandsOf(operation, "numbers"),
      before: (_, ...values) => [run(cond, values)[0].as(i1), ...values],
      after: (_, ...values) => run(body, values),
    });
    return translator.received(operation.resultTypes, results);
  }),

  rule(func.CallOp, ({ operation, callee }, translator) => call(operation, translator, callee)),
  // In any other region, it is the enclosing op's rule that takes the returned values.
  rule(hlo.ReturnOp, ({ operation }, translator) => {
    if (!operation.parentOp?.is(func.FuncOp)) throw new Unsupported("it ends the region of another dialect's op");
    func.ReturnOp.create(translator.builder, { operands: translator.operandsOf(operation, "tensors") });
    return [];
  }),
  rule(hlo.CompositeOp, ({ operation, decomposition }, translator) => call(operation, translator, decomposition)),
  rule(
    hlo.CustomCallOp,
    (op, translator) =>
      BUILT_IN_TARGETS.get(op.call_target_name)?.(op, translator) ??
      buildCall(op.operation, translator, declareTarget(op, translator)),
  ),

  rule(hlo.OptimizationBarrierOp, operandsOf),
  rule(hlo.TupleOp, (op, translator) => [operandsOf(op, translator)]),
  rule(hlo.GetTupleElementOp, (op, translator) =>
    operandsOf(op, translator)
      .flat()
      .slice(op.index, op.index + 1),
  ),
  // Ops run in their order, so a token has nothing to do.
  rule(hlo.CreateTokenOp, () => [[]]),
  rule(hlo.AfterAllOp, () => [[]]),
];
