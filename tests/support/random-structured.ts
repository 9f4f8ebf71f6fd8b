// Random programs that also use odd widths, `index`, `affine`, `tensor`, `linalg` and `vector`.
import { HEAP_SIZE, isFloat, Writer } from "./random-programs.js";

/** Tensors and vectors have one or two dimensions of this size. */
const SIDE = 4;
const ELEMENTS = ["i8", "i32", "i64", "f32"];
const shaped = (kind, rank, element) => `${kind}<${`${SIDE}x`.repeat(rank)}${element}>`;

function partsOf(type) {
  const [, kind, sizes, element] = /^(tensor|vector)<((?:\d+x)+)(\w+)>$/.exec(type) ?? [];
  return kind && { kind, rank: sizes.split("x").length - 1, element };
}

export class AffineWriter extends Writer {
  numbers = ["i8", "i9", "i13", "i24", "i32", "i33", "i48", "i64", "i65", "i128", "f32", "f64"];
  /** The valid dimensions at the current place, and the valid symbols, which are positive. */
  dims = [];
  symbols = [];

  list = (length, make) => Array.from({ length }, (_, n) => make(n)).join(", ");
  keepIndex = (name) => this.keep(this.cast("index_cast", name, "index", "i32"), "i32");

  expression(depth = 0) {
    if (depth > 2 || this.below(4) === 0) return this.pick(["d0", "d1", "d0", "s0", String(this.below(9) - 4)]);
    const [lhs, divisor] = [this.expression(depth + 1), this.pick([1, 2, 3, 4, 6, "s0"])];
    return this.pick([
      () => `(${lhs} + ${this.expression(depth + 1)})`,
      () => `(${lhs} - ${this.expression(depth + 1)})`,
      () => `(${lhs} * ${this.pick([-3, 2, 4, 6, "s0"])})`,
      () => `(${lhs} ${this.pick(["floordiv", "ceildiv", "mod"])} ${divisor})`,
    ])();
  }

  inputs = () => `(${this.pick(this.dims)}, ${this.pick(this.dims)})[${this.pick(this.symbols)}]`;
  applied = (results) => `affine_map<(d0, d1)[s0] -> (${results})>${this.inputs()}`;
  /** Each lies from -1 to 4, so that loops are short. */
  bounds = () => this.list(1 + this.below(2), () => `${this.expression()} mod 6 - 1`);

  withDims(added, work) {
    const outer = this.dims;
    this.dims = [...outer, ...added];
    work();
    this.dims = outer;
  }

  scope(depth, args, finish) {
    this.withDims([], () => super.scope(depth, args, finish));
  }

  subscripted({ name, shape, isHeap }) {
    const [d0, d1, s0] = [this.pick(this.dims), this.pick(this.dims), `symbol(${this.pick(this.symbols)})`];
    const subscript = this.expression().replace(/[ds]\d/g, (variable) => ({ d0, d1, s0 })[variable]);
    return `${name}[${isHeap ? `${subscript} mod ${HEAP_SIZE}` : ""}] : ${shape}`;
  }

  indexArithmetic() {
    const type = this.pick(["i13", "i64"]);
    const [lhs, rhs] = [0, 1].map(() =>
      this.emit(`index.${this.pick(["casts", "castu"])} ${this.value(type)} : ${type} to index`),
    );
    const small = this.emit(`index.constant ${1 + this.below(40)}`);
    const result =
      this.below(2) === 0
        ? this.emit(
            `index.${this.pick(["add", "sub", "mul", "maxs", "maxu", "mins", "minu", "and", "or", "xor"])} ${lhs}, ${rhs}`,
          )
        : this.emit(
            `index.${this.pick(["divs", "divu", "ceildivs", "ceildivu", "floordivs", "rems", "remu", "shl", "shrs", "shru"])} ${lhs}, ${small}`,
          );
    const test = this.emit(`index.cmp ${this.pick(["eq", "slt", "sge", "ult", "ugt"])}(${result}, ${rhs})`);
    this.keep(this.cast("extui", test, "i1", "i8"), "i8");
    this.keep(this.emit(`index.casts ${result} : index to ${type}`), type);
  }

  /** A trip through fewer than eight bits. */
  narrowArithmetic() {
    const type = this.pick(["i1", "i3", "i5"]);
    const [lhs, rhs] = [0, 1].map(() => this.cast("trunci", this.value("i32"), "i32", type));
    const result = this.binary(this.pick(["addi", "subi", "muli", "minsi", "maxui"]), lhs, rhs, type);
    this.keep(this.cast(this.pick(["extsi", "extui"]), result, type, "i32"), "i32");
  }

  affineStatement(depth, type) {
    const buffer = this.pick(this.buffers);
    const yieldOne = (yielded = type) => this.line(`affine.yield ${this.value(yielded)} : ${yielded}`);
    const flat = [
      () => {
        const name = this.emit(`affine.apply ${this.applied(`${this.expression()} mod 50 - 20`)}`);
        this.dims = [...this.dims, name];
        this.keepIndex(name);
      },
      () =>
        this.keepIndex(
          this.emit(`affine.${this.pick(["min", "max"])} ${this.applied(this.list(3, () => this.expression(1)))}`),
        ),
      () => this.keep(this.emit(`affine.load ${this.subscripted(buffer)}`), buffer.type),
      () => this.line(`affine.store ${this.value(buffer.type)}, ${this.subscripted(buffer)}`),
      () => {
        const [name, basis] = [this.fresh(), `(3, ${this.pick([2, 5, ...this.symbols])})`];
        const linear = this.emit(`affine.apply ${this.applied(`${this.expression()} mod 70`)}`);
        this.line(`${name}:3 = affine.delinearize_index ${linear} into ${basis} : index, index, index`);
        const digits = this.list(3, (n) => `${name}#${this.pick([n, n, 1])}`);
        this.keepIndex(this.emit(`affine.linearize_index [${digits}] by ${basis} : index`));
      },
      () => this.indexArithmetic(),
      () => this.narrowArithmetic(),
    ];
    const nested = [
      () => {
        const [counter, carried] = [this.fresh(), this.fresh()];
        const range = `max ${this.applied(this.bounds())} to min ${this.applied(this.bounds())} step ${1 + this.below(2)}`;
        const result = this.emit(
          `affine.for ${counter} = ${range} iter_args(${carried} = ${this.value(type)}) -> ${type} {`,
        );
        this.withDims([counter, counter], () => this.scope(depth, [{ name: carried, type }], yieldOne));
        this.line("}");
        this.keep(result, type);
      },
      () => {
        const constraints = this.list(
          1 + this.below(2),
          () => `${this.expression(1)} ${this.pick([">=", "<=", "=="])} 0`,
        );
        const result = this.emit(`affine.if affine_set<(d0, d1)[s0] : (${constraints})>${this.inputs()} -> ${type} {`);
        this.scope(depth, [], yieldOne);
        this.line("} else {");
        this.scope(depth, [], yieldOne);
        this.line("}");
        this.keep(result, type);
      },
      () => {
        const [row, column] = [this.fresh(), this.fresh()];
        const box = `(0, max(-1, ${this.pick(this.dims)} mod 3)) to (min(3, symbol(${this.pick(this.symbols)})), 3)`;
        const result = this.emit(
          `affine.parallel (${row}, ${column}) = ${box} reduce ("${this.pick(["addi", "muli", "andi", "ori"])}") -> i32 {`,
        );
        this.withDims([row, column, row, column], () => {
          const term = this.emit(`affine.apply ${this.applied(this.expression())}`);
          this.line(`affine.yield ${this.cast("index_cast", term, "index", "i32")} : i32\n}`);
        });
        this.keep(result, "i32");
      },
    ];
    this.pick([...flat, ...(depth < 3 ? nested : [])])();
  }

  /** The first thing that a function does, so these values are outermost. */
  allocate(type) {
    // MLIR reads a value as either a dimension or a symbol within one map, so no value is both here.
    if (this.dims.length === 0) {
      this.dims = [this.index(7), this.constant(-3, "index")];
      this.symbols = [
        this.binary("addi", this.index(5), this.constant(1, "index"), "index"),
        this.constant(4, "index"),
      ];
    }
    // `mlir-runner` sizes an allocation of `i65` by one data layout, and addresses it by another.
    super.allocate(type === "i65" ? "i128" : type);
  }

  statement(depth, type = this.pick(this.numbers)) {
    if (this.below(2) === 0) super.statement(depth, type);
    else this.affineStatement(depth, type);
  }
}

export class StructuredWriter extends AffineWriter {
  value(type) {
    const parts = partsOf(type);
    if (!parts) return super.value(type);
    const known = this.values.filter((value) => value.type === type);
    if (known.length > 0 && this.below(6) > 0) return this.pick(known.slice(-3)).name;
    const { kind, rank, element } = parts;
    if (this.below(2) === 0) {
      const row = () => `[${this.list(SIDE, () => `${this.below(19) - 9}${isFloat(element) ? ".5" : ""}`)}]`;
      return this.constant(`dense<${rank === 1 ? row() : `[${this.list(SIDE, row)}]`}>`, type);
    }
    const some = [0, 1, 2].map(() => this.value(element));
    return this.emit(`${kind}.from_elements ${this.list(SIDE ** rank, () => this.pick(some))} : ${type}`);
  }

  operator = (element) =>
    this.pick(isFloat(element) ? ["addf", "subf", "mulf"] : ["addi", "subi", "muli", "xori", "maxsi"]);
  position = (rank) =>
    this.list(rank, () => (this.below(2) === 0 ? this.index(SIDE) : this.constant(this.below(SIDE), "index")));

  arithmetic(type) {
    const parts = partsOf(type);
    if (!parts) return super.arithmetic(type);
    const { kind, rank, element } = parts;
    const elementwise = () => this.binary(this.operator(element), this.value(type), this.value(type), type);
    const makers =
      kind === "tensor"
        ? [...this.tensorOps(rank, element), ...this.linalgOps(rank, element)]
        : this.vectorOps(rank, element);
    return this.pick([elementwise, ...makers])();
  }

  conversion(type) {
    return partsOf(type) ? this.arithmetic(type) : super.conversion(type);
  }

  tensorOps(rank, element) {
    const [type, vector] = ["tensor", "vector"].map((kind) => shaped(kind, rank, element));
    const all = (entry) => `[${this.list(rank, typeof entry === "function" ? entry : () => entry)}]`;
    const sized = (size) => `tensor<${`${size}x`.repeat(rank)}${element}>`;
    const window = () => `${all(() => this.pick([0, 1, this.index(2)]))} ${all(2)} ${all(() => 1 + this.below(2))}`;
    const block = (value) =>
      `{\n^bb0(${this.list(rank, () => `${this.fresh()}: index`)}):\ntensor.yield ${value} : ${element}\n}`;
    return [
      () =>
        this.emit(`tensor.insert ${this.value(element)} into ${this.value(type)}[${this.position(rank)}] : ${type}`),
      () => {
        const [row, groups] = [`tensor<${SIDE ** rank}x${element}>`, `[[${this.list(rank, String)}]]`];
        const source =
          rank === 1
            ? this.value(type)
            : this.emit(`tensor.collapse_shape ${this.value(type)} ${groups} : ${type} into ${row}`);
        const changed = this.emit(
          `tensor.insert ${this.value(element)} into ${source}[${this.index(SIDE ** rank)}] : ${row}`,
        );
        return rank === 1
          ? changed
          : this.emit(`tensor.expand_shape ${changed} ${groups} output_shape ${all(SIDE)} : ${row} into ${type}`);
      },
      () => {
        const [source, at] = [this.value(type), Array.from({ length: rank }, () => this.fresh())];
        const result = this.emit(`tensor.generate {\n^bb0(${at.map((each) => `${each}: index`).join(", ")}):`);
        this.line(
          `tensor.yield ${this.emit(`tensor.extract ${source}[${at.toReversed().join(", ")}] : ${type}`)} : ${element}\n} : ${type}`,
        );
        return result;
      },
      () => this.emit(`tensor.splat ${this.value(element)} : ${type}`),
      () => {
        const place = window();
        const slice = this.emit(`tensor.extract_slice ${this.value(type)}${place} : ${type} to ${sized(2)}`);
        const filled = this.emit(
          `tensor.insert ${this.value(element)} into ${slice}${all(() => this.index(2))} : ${sized(2)}`,
        );
        const target = `${this.value(type)}${this.pick([place, window()])}`;
        return this.emit(`tensor.insert_slice ${this.pick([slice, filled])} into ${target} : ${sized(2)} into ${type}`);
      },
      () => {
        const slice = this.emit(`tensor.extract_slice ${this.value(type)}${window()} : ${type} to ${sized(2)}`);
        const low = this.below(3);
        return this.emit(
          `tensor.pad ${slice} low${all(low)} high${all(2 - low)} ${block(this.value(element))} : ${sized(2)} to ${type}`,
        );
      },
      () => {
        const dynamic = this.emit(`tensor.cast ${this.value(type)} : ${type} to ${sized("?")}`);
        const changed = this.emit(
          `tensor.insert ${this.value(element)} into ${dynamic}[${this.position(rank)}] : ${sized("?")}`,
        );
        return this.emit(`tensor.cast ${changed} : ${sized("?")} to ${type}`);
      },
      () =>
        this.emit(
          `vector.transfer_write ${this.value(vector)}, ${this.value(type)}[${this.position(rank)}] : ${vector}, ${type}`,
        ),
    ];
  }

  linalgOps(rank, element) {
    const [row, matrix] = [1, 2].map((each) => shaped("tensor", each, element));
    const type = rank === 1 ? row : matrix;
    const operands = (...types) =>
      `ins(${types.map((each) => this.value(each)).join(", ")} : ${types.join(", ")}) outs(${this.value(type)} : ${type})`;
    const generic = () => {
      const reads = ["i, j", "j, i", "3 - i, j", "i, i"];
      const maps = [
        this.pick(reads),
        rank === 1 ? "j" : this.pick(["i", "j"]),
        rank === 1 ? "i" : this.pick(["i, j", "j, i"]),
      ];
      const traits = `{indexing_maps = [${maps.map((each) => `affine_map<(i, j) -> (${each})>`).join(", ")}],
        iterator_types = ["parallel", "${rank === 1 ? "reduction" : "parallel"}"]}`;
      const result = this.emit(`linalg.generic ${traits} ${operands(matrix, row)} {`);
      const [x, y, old] = [this.fresh(), this.fresh(), this.fresh()];
      this.line(`^bb0(${x}: ${element}, ${y}: ${element}, ${old}: ${element}):`);
      const position = this.cast(
        "index_cast",
        this.emit(`linalg.index ${this.below(2)} : index`),
        "index",
        isFloat(element) ? "i32" : element,
      );
      const term = this.binary(this.operator(element), x, isFloat(element) ? y : this.pick([y, position]), element);
      const total = this.binary(
        isFloat(element) ? "addf" : "addi",
        term,
        rank === 1 ? old : this.pick([old, y]),
        element,
      );
      this.line(`linalg.yield ${total} : ${element}\n} -> ${type}`);
      return result;
    };
    const ofRank =
      rank === 1
        ? [
            () => this.emit(`linalg.matvec ${operands(matrix, row)} -> ${type}`),
            () =>
              this.emit(
                `linalg.reduce { arith.${isFloat(element) ? "addf" : "addi"} } ${operands(matrix)} dimensions = [${this.below(2)}]`,
              ),
          ]
        : [
            () => this.emit(`linalg.matmul ${operands(matrix, matrix)} -> ${type}`),
            () => this.emit(`linalg.transpose ${operands(matrix)} permutation = [1, 0]`),
            () => this.emit(`linalg.broadcast ${operands(row)} dimensions = [${this.below(2)}]`),
          ];
    return [generic, generic, () => this.emit(`linalg.fill ${operands(element)} -> ${type}`), ...ofRank];
  }

  vectorOps(rank, element) {
    const [row, matrix] = [1, 2].map((each) => shaped("vector", each, element));
    const [type, part, tensor] = [
      rank === 1 ? row : matrix,
      rank === 1 ? element : row,
      shaped("tensor", rank, element),
    ];
    const ofRank =
      rank === 1
        ? [
            () =>
              this.emit(
                `vector.shuffle ${this.value(row)}, ${this.value(row)} [${this.list(SIDE, () => this.below(2 * SIDE))}] : ${row}, ${row}`,
              ),
            () => this.emit(`vector.extract ${this.value(matrix)}[${this.below(SIDE)}] : ${row} from ${matrix}`),
          ]
        : [
            () => this.emit(`vector.transpose ${this.value(matrix)}, [1, 0] : ${matrix} to ${matrix}`),
            () => this.emit(`vector.outerproduct ${this.value(row)}, ${this.value(row)} : ${row}, ${row}`),
          ];
    // The order in which floats are summed is not fixed, so these are for integers.
    const summing = [
      () => {
        const kind = this.pick(["add", "mul", "xor", "minsi", "maxui"]);
        const total = this.emit(`vector.reduction <${kind}>, ${this.value(row)} : ${row} into ${element}`);
        return this.emit(`vector.broadcast ${total} : ${element} to ${type}`);
      },
      () => {
        const uses =
          rank === 1
            ? [this.pick(["i, k", "k, i"]), "k", "i"]
            : [this.pick(["i, k", "k, i"]), this.pick(["k, j", "j, k"]), "i, j"];
        const maps = uses.map((each) => `affine_map<(${rank === 1 ? "i" : "i, j"}, k) -> (${each})>`).join(", ");
        const traits = `{indexing_maps = [${maps}], iterator_types = [${this.list(rank, () => '"parallel"')}, "reduction"]}`;
        const operands = [matrix, type, type].map((each) => this.value(each)).join(", ");
        return this.emit(`vector.contract ${traits} ${operands} : ${matrix}, ${type} into ${type}`);
      },
    ];
    return [
      ...(isFloat(element) ? [] : summing),
      () => this.emit(`vector.broadcast ${this.value(part)} : ${part} to ${type}`),
      () =>
        this.emit(
          `vector.insert ${this.value(part)}, ${this.value(type)}[${rank === 1 ? this.index(SIDE) : this.below(SIDE)}] : ${part} into ${type}`,
        ),
      () =>
        this.emit(
          `vector.transfer_read ${this.value(tensor)}[${this.position(rank)}], ${this.value(element)} : ${tensor}, ${type}`,
        ),
      () => {
        const flags = shaped("vector", rank, "i1");
        const mask = this.emit(`vector.create_mask ${this.position(rank)} : ${flags}`);
        return this.emit(`arith.select ${mask}, ${this.value(type)}, ${this.value(type)} : ${flags}, ${type}`);
      },
      ...ofRank,
    ];
  }

  statement(depth) {
    if (this.below(3) === 0) return super.statement(depth);
    const [kind, element] = [this.pick(["tensor", "tensor", "vector"]), (this.element ??= this.pick(ELEMENTS))];
    const type = shaped(kind, 1 + this.below(2), element);
    const choice = this.below(6);
    if (choice < 3) return this.keep(this.arithmetic(type), type);
    // MLIR cannot bufferize the values that affine ops carry.
    if (choice < 5)
      return kind === "tensor" ? Writer.prototype.statement.call(this, depth, type) : super.statement(depth, type);
    return this.keep(
      this.elementOf({ name: this.value(type), type }, () => this.below(SIDE)),
      element,
    );
  }

  elementOf({ name, type }, subscript) {
    const { kind, rank, element } = partsOf(type);
    if (kind === "vector")
      return this.emit(`vector.extract ${name}[${this.list(rank, subscript)}] : ${element} from ${type}`);
    return this.emit(
      `tensor.extract ${name}[${this.list(rank, (n) => this.constant(subscript(n), "index"))}] : ${type}`,
    );
  }

  /** A quarter of the elements of each matrix are enough to tell most faults, and keep the programs short. */
  digest() {
    this.values = this.values.flatMap((value) => {
      const parts = partsOf(value.type);
      if (!parts) return [value];
      const shift = this.below(SIDE);
      return [0, 1, 2, 3].map((at) => ({
        name: this.elementOf(value, (n) => (at + n * shift) % SIDE),
        type: parts.element,
      }));
    });
    return super.digest();
  }
}
