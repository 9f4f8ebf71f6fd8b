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

function changed(old, change) {
  const copy = snapshot(old);
  change(copy);
  return copy;
}

const constant = (value) =>
  viewOf(
    value.type.shape,
    Array.from(value.elements(), (each) => Number(each.value)),
    { isConstant: true },
  );

/** The values of one call. */
class Scope extends Map {
  all(values) {
    return values.map((value) => this.get(value));
  }

  bind(values, contents) {
    values.forEach((value, n) => {
      if (value.type.stridesAndOffset) checkType(contents[n], value.type);
      this.set(value, contents[n]);
    });
  }

  mixed(statics, values) {
    const left = this.all(values);
    return statics.map((entry) => (Number(entry) === DYNAMIC ? left.shift() : Number(entry)));
  }

  layout(view) {
    return ["offsets", "sizes", "strides"].map((key) => this.mixed(view[`static_${key}`], view[key]));
  }

  slice(view, whole, rank) {
    const [offsets, sizes, steps] = this.layout(view);
    const kept = [...sizes.keys()];
    while (kept.length > rank)
      kept.splice(
        kept.findIndex((dim) => sizes[dim] === 1),
        1,
      );
    const strides = kept.map((dim) => whole.strides[dim] * steps[dim]);
    return { memory: whole.memory, offset: cell(whole, offsets), sizes: kept.map((dim) => sizes[dim]), strides };
  }

  /** The indices that a transfer of `count` elements touches. */
  lanes(view, count) {
    const start = this.all(view.indices);
    return Array.from({ length: count }, (_, n) => start.with(-1, start.at(-1) + n));
  }
}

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
    if (!body.isEmpty) return this.#run(new Scope(), body, args);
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
  #run(scope, region, args = []) {
    for (let block = region.entry; ;) {
      const { last } = block;
      scope.bind(block.arguments, args);
      for (let op = block.first; op !== last; op = op.next) scope.bind(op.results, [this.#execute(op, scope)].flat());
      if (last.successors.length === 0) return scope.all(last.operands);
      const { condition, destOperands, trueDestOperands, falseDestOperands } = last.view;
      const isFirst = !condition || scope.get(condition);
      block = last.successors[isFirst ? 0 : 1];
      args = scope.all(destOperands ?? (isFirst ? trueDestOperands : falseDestOperands));
    }
  }

  #execute(op, scope) {
    const [view, args, [type]] = [op.view, scope.all(op.operands), op.resultTypes];
    const [a, b] = args;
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
      case "scf.execute_region": return this.#run(scope, view.region);
      case "scf.if": return a ? this.#run(scope, view.thenRegion) : view.elseRegion.isEmpty ? [] : this.#run(scope, view.elseRegion);
      case "scf.index_switch": return this.#run(scope, view.caseRegions[view.cases.indexOf(BigInt(a))] ?? view.defaultRegion);
      case "scf.for": {
        let carried = args.slice(3);
        for (let at = a; at < b; at += args[2]) carried = this.#run(scope, view.region, [at, ...carried]);
        return carried;
      }
      case "scf.while":
        for (let carried = args; ; ) {
          const [goesOn, ...passed] = this.#run(scope, view.before, carried);
          if (!goesOn) return passed;
          carried = this.#run(scope, view.after, passed);
        }
      case "scf.forall": {
        const { entry } = view.region;
        const results = args.map((each) => snapshot(each));
        for (const at of indicesOf(view.staticUpperBound.map(Number))) {
          this.#run(scope, view.region, [...at, ...args]);
          for (const insertion of entry.last.regions[0].entry.operations) {
            const { dest } = insertion.view;
            scope.set(dest, results[dest.index - at.length]);
            this.#execute(insertion, scope);
          }
        }
        return results;
      }

      case "tensor.empty": return generate(scope.mixed(type.shape, op.operands), () => NaN);
      case "tensor.splat": return generate(type.shape, () => a);
      case "tensor.from_elements": return viewOf(type.shape, args);
      case "tensor.generate": return generate(scope.mixed(type.shape, op.operands), (at) => this.#run(scope, view.body, at)[0]);
      case "tensor.extract": case "memref.load": return load(a, args.slice(1));
      case "tensor.dim": case "memref.dim": return a.sizes[b];
      case "tensor.insert": return changed(b, (copy) => store(copy, args.slice(2), a));
      case "tensor.extract_slice": return snapshot(scope.slice(view, a, type.rank));
      case "tensor.insert_slice": return changed(b, (copy) => overwrite(scope.slice(view, copy, a.sizes.length), elementsOf(a)));
      case "tensor.parallel_insert_slice": return overwrite(scope.slice(view, b, a.sizes.length), elementsOf(a));
      case "tensor.collapse_shape": case "tensor.expand_shape": return snapshot(a, type.shape);
      case "tensor.concat": return viewOf(type.shape, args.flatMap(elementsOf));
      case "tensor.pad": return generate(type.shape, ([at]) => elementsOf(a)[at - Number(view.static_low[0])] ?? this.#run(scope, view.region, [at])[0]);
      case "bufferization.to_tensor": return snapshot(a);
      case "bufferization.to_buffer": case "bufferization.materialize_in_destination": case "bufferization.alloc_tensor": return snapshot(a);

      case "memref.alloc": return this.#allocate(scope.mixed(type.shape, op.operands));
      case "memref.dealloc": return this.free(a);
      case "memref.get_global": return constant(this.#symbols.get(view.name).view.initial_value);
      case "memref.store": return store(b, args.slice(2), a);
      case "memref.subview": return scope.slice(view, a, type.rank);
      case "memref.copy":
        this.counts.copied += product(a.sizes);
        for (const at of indicesOf(a.sizes)) store(b, at, load(a, at));
        return undefined;
      case "memref.collapse_shape": case "memref.expand_shape":
        return { ...a, sizes: type.shape, strides: rowMajor(type.shape).map((stride) => stride * a.strides.at(-1)) };
      case "memref.reinterpret_cast": {
        const [[offset], sizes, strides] = scope.layout(view);
        return { memory: a.memory, offset, sizes, strides };
      }
      case "memref.extract_strided_metadata": return [{ ...a, offset: 0, sizes: [], strides: [] }, a.offset, ...a.sizes, ...a.strides];
      case "memref.extract_aligned_pointer_as_index":
        return this.#addresses.get(a.memory) ?? this.#addresses.set(a.memory, this.#addresses.size).size - 1;

      case "vector.transfer_read": return viewOf(type.shape, scope.lanes(view, type.shape[0]).map((at) => load(a, at)));
      case "vector.transfer_write": {
        const write = (target) => scope.lanes(view, a.sizes[0]).forEach((at, n) => store(target, at, load(a, [n])));
        return type ? changed(b, write) : write(b);
      }
      case "linalg.fill": return type ? generate(b.sizes, () => a) : overwrite(b, Array(product(b.sizes)).fill(a));
      case "linalg.generic": {
        const inputCount = view.inputs.length;
        const operands = args.map((each, n) => (type && n >= inputCount ? snapshot(each) : each));
        const maps = [...view.indexing_maps].map((map) => (map.value ?? map).results.map(({ position }) => position));
        for (const at of indicesOf(operands.at(-1).sizes)) {
          const places = maps.map((dims) => dims.map((dim) => at[dim]));
          const yielded = this.#run(scope, op.regions[0], operands.map((each, n) => load(each, places[n])));
          yielded.forEach((value, n) => store(operands[inputCount + n], places[inputCount + n], value));
        }
        return type && operands.slice(inputCount);
      }
      default: throw new Error(`cannot run ${op.name}`);
    }
  }
}
