// Runs small integer programs, on tensors or on memrefs. A tensor is a value that is never changed, so the two share no
// logic but that of control flow. Every misuse of memory throws, and an element that was never written is NaN.
import { DYNAMIC, symbolName, TensorType } from "../../runtime/index.js";

const product = (sizes) => sizes.reduce((a, b) => a * b, 1);
const rowMajor = (sizes) => sizes.map((_, dim) => product(sizes.slice(dim + 1)));

function* indicesOf(sizes) {
  const strides = rowMajor(sizes);
  for (let n = 0; n < product(sizes); n++) yield sizes.map((size, dim) => Math.floor(n / strides[dim]) % size);
}

function cell({ memory, offset, sizes, strides }, indices) {
  if (memory.isFreed) throw new Error("use after free");
  if (indices.some((at, dim) => !(at >= 0 && at < sizes[dim]))) throw new Error(`[${indices}] is outside [${sizes}]`);
  return indices.reduce((sum, at, dim) => sum + at * strides[dim], offset);
}

const load = (view, indices) => view.memory.data[cell(view, indices)];

function store(view, indices, value) {
  if (view.memory.isConstant) throw new Error("write to a constant");
  view.memory.data[cell(view, indices)] = value;
}

export const elementsOf = (view) => Array.from(indicesOf(view.sizes), (at) => load(view, at));
export const viewOf = (sizes, data, marks = {}) => ({
  memory: { data, ...marks },
  offset: 0,
  sizes,
  strides: rowMajor(sizes),
});
const generate = (sizes, element) => viewOf(sizes, Array.from(indicesOf(sizes), element));
const snapshot = (view, sizes = view.sizes) => viewOf(sizes, elementsOf(view));
const overwrite = (target, data) => [...indicesOf(target.sizes)].forEach((at, n) => store(target, at, data[n]));

/** Throws unless a memref is what its type says. */
function checkType(view, type) {
  const { strides, offset } = type.stridesAndOffset();
  const wanted = type.layout ? strides : rowMajor(view.sizes);
  const differs = (stated, actual) => stated !== DYNAMIC && stated !== actual;
  const isWrong = (size, dim) =>
    differs(size, view.sizes[dim]) || (view.sizes[dim] > 1 && differs(wanted[dim], view.strides[dim]));
  if (differs(offset, view.offset) || type.shape.some(isWrong)) throw new Error(`a memref is no ${type}`);
}

const BINARY = {
  addi: (a, b) => (a + b) | 0,
  subi: (a, b) => (a - b) | 0,
  muli: Math.imul,
  remui: (a, b) => a % b,
  andi: (a, b) => a & b,
  ori: (a, b) => a | b,
  xori: (a, b) => a ^ b,
};
const COMPARISONS = { eq: (a, b) => a === b, ne: (a, b) => a !== b, slt: (a, b) => a < b, sge: (a, b) => a >= b };

export class Interpreter {
  printed = [];
  /** How many buffers were allocated, how many are not freed, the most that ever were not, and the elements copied. */
  counts = { allocated: 0, live: 0, peak: 0, copied: 0 };
  #symbols;
  #addresses = new Map();

  constructor(module) {
    this.#symbols = new Map(module.operation.regions[0].entry.operations.map((op) => [symbolName(op), op]));
  }

  call(name, args = []) {
    const [body] = this.#symbols.get(name).regions;
    if (!body.isEmpty) return this.#run(body, args, new Map());
    this.printed.push(...args.flatMap((each) => (each.memory ? elementsOf(each) : each)));
    return [];
  }

  free({ memory }) {
    if (!memory.isOnHeap || memory.isFreed)
      throw new Error(memory.isFreed ? "double free" : "free of a foreign buffer");
    memory.isFreed = true;
    this.counts.live--;
  }

  #allocate(sizes) {
    this.counts.allocated++;
    this.counts.peak = Math.max(this.counts.peak, ++this.counts.live);
    return viewOf(sizes, Array(product(sizes)).fill(NaN), { isOnHeap: true });
  }

  /** Gives the operands of the terminator that leaves the region. */
  #run(region, args, scope) {
    const bind = (values, contents) =>
      values.forEach((value, n) => {
        if (value.type.stridesAndOffset) checkType(contents[n], value.type);
        scope.set(value, contents[n]);
      });
    for (let block = region.entry; ;) {
      bind(block.arguments, args);
      for (const op of block.operations.slice(0, -1)) bind(op.results, [this.#execute(op, scope) ?? []].flat());
      const { last } = block;
      const get = (value) => scope.get(value);
      if (last.successors.length === 0) return last.operands.map(get);
      const { condition, destOperands, trueDestOperands, falseDestOperands } = last.view;
      const isFirst = !condition || get(condition);
      [block, args] = [
        last.successors[isFirst ? 0 : 1],
        (destOperands ?? (isFirst ? trueDestOperands : falseDestOperands)).map(get),
      ];
    }
  }

  #execute(op, scope) {
    const get = (value) => scope.get(value);
    const [view, args] = [op.view, op.operands.map(get)];
    const [a, b] = args;
    const run = (region, given = []) => this.#run(region, given, scope);
    const [type] = op.resultTypes;
    const mixed = (statics, values) => {
      const left = values.map(get);
      return statics.map((entry) => (Number(entry) === DYNAMIC ? left.shift() : Number(entry)));
    };
    const shape = () => mixed(type.shape, op.operands);
    const slice = (whole, rank) => {
      const [offsets, sizes, steps] = ["offsets", "sizes", "strides"].map((key) =>
        mixed(view[`static_${key}`], view[key]),
      );
      const kept = [...sizes.keys()];
      while (kept.length > rank)
        kept.splice(
          kept.findIndex((dim) => sizes[dim] === 1),
          1,
        );
      const strides = kept.map((dim) => whole.strides[dim] * steps[dim]);
      return { memory: whole.memory, offset: cell(whole, offsets), sizes: kept.map((dim) => sizes[dim]), strides };
    };
    const changed = (old, change) => {
      const copy = snapshot(old);
      change(copy);
      return copy;
    };
    const constant = (value) =>
      viewOf(
        value.type.shape,
        [...value.elements()].map((each) => Number(each.value)),
        { isConstant: true },
      );
    const lanes = (count) =>
      Array.from({ length: count }, (_, n) => view.indices.map(get).with(-1, get(view.indices.at(-1)) + n));

    const [dialect, name] = op.name.split(".");
    if (dialect === "arith" && BINARY[name]) return Number.isNaN(a + b) ? NaN : BINARY[name](a, b);
    // prettier-ignore
    switch (op.name) {
      case "arith.constant": return type instanceof TensorType ? constant(view.value) : Math.abs(Number(view.value.value));
      case "arith.cmpi": return Number(COMPARISONS[view.predicate](a, b));
      case "arith.select": return args[a ? 1 : 2];
      case "arith.index_cast": case "arith.extsi": case "tensor.cast": case "memref.cast": return a;

      case "func.call": return this.call(view.callee, args);
      case "func.constant": return view.value;
      case "func.call_indirect": return this.call(a, args.slice(1));
      case "scf.execute_region": return run(view.region);
      case "scf.if": return a ? run(view.thenRegion) : view.elseRegion.isEmpty ? [] : run(view.elseRegion);
      case "scf.index_switch": return run(view.caseRegions[view.cases.indexOf(BigInt(a))] ?? view.defaultRegion);
      case "scf.for": {
        let carried = args.slice(3);
        for (let at = a; at < b; at += args[2]) carried = run(view.region, [at, ...carried]);
        return carried;
      }
      case "scf.while":
        for (let carried = args; ; ) {
          const [goesOn, ...passed] = run(view.before, carried);
          if (!goesOn) return passed;
          carried = run(view.after, passed);
        }
      case "scf.forall": {
        const { entry } = view.region;
        const results = args.map((each) => snapshot(each));
        for (const at of indicesOf(view.staticUpperBound.map(Number))) {
          run(view.region, [...at, ...args]);
          for (const insertion of entry.last.regions[0].entry.operations) {
            const { dest } = insertion.view;
            scope.set(dest, results[dest.index - at.length]);
            this.#execute(insertion, scope);
          }
        }
        return results;
      }

      case "tensor.empty": return generate(shape(), () => NaN);
      case "tensor.splat": return generate(type.shape, () => a);
      case "tensor.from_elements": return viewOf(type.shape, args);
      case "tensor.generate": return generate(shape(), (at) => run(view.body, at)[0]);
      case "tensor.extract": case "memref.load": return load(a, args.slice(1));
      case "tensor.dim": case "memref.dim": return a.sizes[b];
      case "tensor.insert": return changed(b, (copy) => store(copy, args.slice(2), a));
      case "tensor.extract_slice": return snapshot(slice(a, type.rank));
      case "tensor.insert_slice": return changed(b, (copy) => overwrite(slice(copy, a.sizes.length), elementsOf(a)));
      case "tensor.parallel_insert_slice": return overwrite(slice(b, a.sizes.length), elementsOf(a));
      case "tensor.collapse_shape": case "tensor.expand_shape": return snapshot(a, type.shape);
      case "tensor.concat": return viewOf(type.shape, args.flatMap(elementsOf));
      case "tensor.pad": return generate(type.shape, ([at]) => elementsOf(a)[at - Number(view.static_low[0])] ?? run(view.region, [at])[0]);
      case "bufferization.to_tensor": return snapshot(a);
      case "bufferization.to_buffer": case "bufferization.materialize_in_destination": case "bufferization.alloc_tensor": return snapshot(a);

      case "memref.alloc": return this.#allocate(shape());
      case "memref.dealloc": return this.free(a);
      case "memref.get_global": return constant(this.#symbols.get(view.name).view.initial_value);
      case "memref.store": return store(b, args.slice(2), a);
      case "memref.subview": return slice(a, type.rank);
      case "memref.copy":
        this.counts.copied += product(a.sizes);
        for (const at of indicesOf(a.sizes)) store(b, at, load(a, at));
        return undefined;
      case "memref.collapse_shape": case "memref.expand_shape":
        return { ...a, sizes: type.shape, strides: rowMajor(type.shape).map((stride) => stride * a.strides.at(-1)) };
      case "memref.reinterpret_cast": {
        const [[offset], sizes, strides] = ["offsets", "sizes", "strides"].map((key) => mixed(view[`static_${key}`], view[key]));
        return { memory: a.memory, offset, sizes, strides };
      }
      case "memref.extract_strided_metadata": return [{ ...a, offset: 0, sizes: [], strides: [] }, a.offset, ...a.sizes, ...a.strides];
      case "memref.extract_aligned_pointer_as_index":
        return this.#addresses.get(a.memory) ?? this.#addresses.set(a.memory, this.#addresses.size).size - 1;

      case "vector.transfer_read": return viewOf(type.shape, lanes(type.shape[0]).map((at) => load(a, at)));
      case "vector.transfer_write": {
        const write = (target) => lanes(a.sizes[0]).forEach((at, n) => store(target, at, load(a, [n])));
        return type ? changed(b, write) : write(b);
      }
      case "linalg.fill": return type ? generate(b.sizes, () => a) : overwrite(b, Array(product(b.sizes)).fill(a));
      case "linalg.generic": {
        const inputCount = view.inputs.length;
        const operands = args.map((each, n) => (type && n >= inputCount ? snapshot(each) : each));
        const maps = [...view.indexing_maps].map((map) => (map.value ?? map).results.map(({ position }) => position));
        for (const at of indicesOf(operands.at(-1).sizes)) {
          const places = maps.map((dims) => dims.map((dim) => at[dim]));
          const yielded = run(op.regions[0], operands.map((each, n) => load(each, places[n])));
          yielded.forEach((value, n) => store(operands[inputCount + n], places[inputCount + n], value));
        }
        return type && operands.slice(inputCount);
      }
      default: throw new Error(`cannot run ${op.name}`);
    }
  }
}
