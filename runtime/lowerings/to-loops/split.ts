// A type that becomes several, or none: each of its values is passed on as its parts.
import {
  ArrayAttr,
  type Block,
  Builder,
  DenseArrayAttr,
  FunctionType,
  i32,
  type Operation,
  OperationState,
  Region,
  type Type,
  TypeAttr,
  type TypeConverter,
  type Value,
} from "ods-ts";
import { typesOf } from "ods-ts/authoring";
import { SelectOp } from "ods-ts/dialects/arith";
import { UnrealizedConversionCastOp } from "ods-ts/dialects/builtin";
import { SwitchOp } from "ods-ts/dialects/cf";
import { BranchOpInterface, CallOpInterface, RegionBranchOpInterface } from "ods-ts/interfaces";

const passesListsOn = (op: Operation): boolean =>
  op.hasTrait("IsTerminator") || op.is(CallOpInterface) || op.is(BranchOpInterface) || op.is(RegionBranchOpInterface);

/** Splits values into their parts, and leaves casts between the parts and the whole. */
export class Splitter {
  readonly #converter: TypeConverter;
  readonly #builder: Builder;

  constructor(root: Operation, converter: TypeConverter) {
    this.#converter = converter;
    this.#builder = new Builder(root.context);
  }

  /** Splits the op's operands, results and block arguments. It may put another op in its place. */
  split(op: Operation): void {
    this.#builder.location = op.location;
    for (const { blocks } of op.regions) for (const block of blocks) this.#splitArguments(block);
    this.#repeatSignatureAttributes(op);
    const whole = [...op.operands, ...op.results].find(({ type }) => this.#partsOf(type).length !== 1);
    if (!whole) return;
    if (!op.is(SelectOp) && !passesListsOn(op))
      throw op.error(`cannot take '${whole.type}' in parts, so that type must be lowered to exactly one`);
    this.#builder.setInsertionPoint(op);
    const operands = op.operands.map((value) => this.#takeApart(value));
    const parts = op.is(SelectOp) ? this.#selectEach(op.as(SelectOp), operands) : this.#rebuild(op, operands);
    let next = 0;
    for (const result of op.results)
      this.#putTogether(result, parts.slice(next, (next += this.#partsOf(result.type).length)));
    op.erase();
  }

  /** A type that becomes exactly one is its own only part. */
  #partsOf(type: Type): readonly Type[] {
    const parts = this.#converter.convertToMany(type);
    return parts && parts.length !== 1 ? parts : [type];
  }

  #takeApart(value: Value): readonly Value[] {
    const outputs = this.#partsOf(value.type);
    if (outputs.length <= 1) return outputs.map(() => value);
    return UnrealizedConversionCastOp.create(this.#builder, { inputs: [value], outputs }).outputs;
  }

  #putTogether(whole: Value, inputs: readonly Value[]): void {
    if (inputs.length === 1) return whole.replaceAllUsesWith(inputs[0]);
    whole.replaceAllUsesWith(
      UnrealizedConversionCastOp.create(this.#builder, { inputs, outputs: [whole.type] }).outputs[0],
    );
  }

  #splitArguments(block: Block): void {
    if (block.arguments.every(({ type }) => this.#partsOf(type).length === 1)) return;
    this.#builder.setInsertionPointToStart(block);
    const old = new Set(block.arguments);
    for (const whole of old)
      this.#putTogether(
        whole,
        this.#partsOf(whole.type).map((type) => block.addArgument(type, whole.location)),
      );
    block.eraseArguments((argument) => old.has(argument));
  }

  /** Each part gets the attributes of the argument or the result that it came from. */
  #repeatSignatureAttributes(op: Operation): void {
    const stated = op.attribute("function_type");
    const signature = stated instanceof TypeAttr && stated.value instanceof FunctionType ? stated.value : undefined;
    const inputs = signature?.inputs ?? typesOf(op.tryAs(CallOpInterface)?.getArgOperands() ?? []);
    for (const [name, types] of [
      ["arg_attrs", inputs],
      ["res_attrs", signature?.results ?? op.resultTypes],
    ] as const) {
      const all = op.attribute(name);
      if (!(all instanceof ArrayAttr) || all.elements.length !== types.length) continue;
      op.setAttribute(name, ArrayAttr.get(all.elements.flatMap((each, n) => this.#partsOf(types[n]).map(() => each))));
    }
  }

  #selectEach({ condition }: SelectOp, [, ifTrue, ifFalse]: readonly (readonly Value[])[]): Value[] {
    return ifTrue.map(
      (true_value, n) => SelectOp.create(this.#builder, { condition, true_value, false_value: ifFalse[n] }).result,
    );
  }

  #rebuild(op: Operation, operands: readonly (readonly Value[])[]): readonly Value[] {
    const state = new OperationState(op.context, op.name, op.location);
    state.operands = operands.flat();
    state.resultTypes = op.resultTypes.flatMap((type) => this.#partsOf(type));
    state.successors = op.successors;
    state.regions = op.regions.map(() => new Region());
    for (const [name, value] of op.attributes) state.setAttribute(name, value);
    const resize = (name: string, start: number): void => {
      const sizes = op.attribute(name);
      if (!(sizes instanceof DenseArrayAttr)) return;
      const resized = sizes.numbers.map((size) => operands.slice(start, (start += size)).flat().length);
      state.setAttribute(name, DenseArrayAttr.get(i32, resized));
    };
    resize("operandSegmentSizes", 0);
    if (op.is(SwitchOp)) resize("case_operand_segments", 1 + op.as(SwitchOp).defaultOperands.length);
    const rebuilt = this.#builder.insert(state.create());
    rebuilt.regions.forEach((region, n) => region.takeBlocks(op.regions[n]));
    return rebuilt.results;
  }
}
