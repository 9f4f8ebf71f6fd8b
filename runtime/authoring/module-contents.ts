import { FunctionType, type Operation, TensorType, type Type, TypeAttr } from "../base.js";

const isTensor = (type: Type): boolean => type instanceof TensorType;

function hasTensors(op: Operation): boolean {
  if (op.results.some(({ type }) => isTensor(type))) return true;
  if (op.regions.length === 0) return false;
  // A function without a body has its types nowhere else.
  const signature = op.attribute("function_type");
  const type = signature instanceof TypeAttr ? signature.value : undefined;
  if (type instanceof FunctionType && [...type.inputs, ...type.results].some(isTensor)) return true;
  return op.regions.some(({ blocks }) => blocks.some((block) => block.arguments.some(({ type }) => isTensor(type))));
}

/** What a module holds, found in one walk. */
export class ModuleContents {
  /** Whether a value, or a function's signature, has a tensor type. */
  readonly tensors: boolean;
  /** The dialects that have ops in it. */
  readonly dialects: readonly string[];
  readonly #ops = new Set<string>();

  constructor(root: Operation) {
    let tensors = false;
    root.walk((op) => {
      this.#ops.add(op.name);
      tensors ||= hasTensors(op);
    });
    this.tensors = tensors;
    this.dialects = [...new Set(Array.from(this.#ops, (name) => name.split(".", 1)[0]))];
  }

  /** Whether it has an op of any of these dialects. */
  dialect(...names: readonly string[]): boolean {
    return names.some((name) => this.dialects.includes(name));
  }

  /** Whether it has an op with any of these names. */
  op(...names: readonly string[]): boolean {
    return names.some((name) => this.#ops.has(name));
  }
}
