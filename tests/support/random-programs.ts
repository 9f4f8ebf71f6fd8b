// Seeded random programs without undefined behaviour. Each is a function that returns a digest of all that it computed.
import fc from "fast-check";

const INTEGERS = ["i8", "i16", "i32", "i64"];
const FLOATS = ["f32", "f64"];
const NUMBERS = [...INTEGERS, ...FLOATS];
const widthOf = (type) => Number(type.slice(1));
export const isFloat = (type) => FLOATS.includes(type);
export const HEAP_SIZE = 4;

export class Writer {
  numbers = NUMBERS;
  lines = [];
  /** The values and buffers that dominate the current place. */
  values = [];
  buffers = [];
  count = 0;
  drawn = 0;

  constructor(choices) {
    this.choices = choices;
  }

  below = (limit) => this.choices[this.drawn++ % this.choices.length] % limit;
  pick = (items) => items[this.below(items.length)];
  fresh = (prefix = "%v") => `${prefix}${this.count++}`;
  line = (text) => this.lines.push(text);

  emit(text) {
    const name = this.fresh();
    this.line(`${name} = ${text}`);
    return name;
  }

  keep(name, type) {
    this.values.push({ name, type });
  }

  constant = (value, type) => this.emit(`arith.constant ${value} : ${type}`);
  binary = (op, lhs, rhs, type) => this.emit(`arith.${op} ${lhs}, ${rhs} : ${type}`);
  cast = (op, value, from, to) => this.emit(`arith.${op} ${value} : ${from} to ${to}`);

  value(type) {
    const known = this.values.filter((value) => value.type === type);
    if (known.length > 0 && this.below(4) > 0) return this.pick(known.slice(-5)).name;
    if (isFloat(type)) return this.constant(this.pick(["0.0", "-0.0", "1.0", "-1.0", "0.1", "2.5", "1.0e30"]), type);
    const top = 2n ** BigInt(widthOf(type) - 1);
    return this.constant(this.pick([0, 1, -1, 2, 7, 100, top - 1n, -top]), type);
  }

  condition() {
    if (this.below(8) === 0) return this.emit(`arith.constant ${this.pick(["true", "false"])}`);
    const type = this.pick(this.numbers);
    const op = isFloat(type)
      ? `cmpf ${this.pick(["oeq", "olt", "uge", "une", "ord"])},`
      : `cmpi ${this.pick(["eq", "ne", "slt", "sge", "ult", "ugt"])},`;
    return this.binary(op, this.value(type), this.value(type), type);
  }

  /** An index from 0 up to `limit`. */
  index(limit) {
    return this.cast(
      "index_castui",
      this.binary("remui", this.value("i32"), this.constant(limit, "i32"), "i32"),
      "i32",
      "index",
    );
  }

  /** `value`, or zero where the comparison of its magnitude with `bound` is false, as it is for a NaN. */
  bounded(value, type, bound) {
    const magnitude = this.binary("maximumf", value, this.emit(`arith.negf ${value} : ${type}`), type);
    const isSmall = this.binary("cmpf olt,", magnitude, this.constant(bound, type), type);
    return this.emit(`arith.select ${isSmall}, ${value}, ${this.constant("0.0", type)} : ${type}`);
  }

  arithmetic(type) {
    const [lhs, rhs] = [this.value(type), this.value(type)];
    const masked = (mask) => this.binary("andi", rhs, this.constant(mask, type), type);
    const kind = this.below(8);
    if (kind === 0) return this.emit(`arith.select ${this.condition()}, ${lhs}, ${rhs} : ${type}`);
    if (isFloat(type))
      return this.binary(this.pick(["addf", "subf", "mulf", "divf", "minimumf", "maximumf"]), lhs, rhs, type);
    if (kind === 1) return this.binary(this.pick(["shli", "shrsi", "shrui"]), lhs, masked(widthOf(type) - 1), type);
    if (kind === 2) {
      const divisor = this.binary("addi", masked(15), this.constant(1, type), type);
      return this.binary(
        this.pick(["divsi", "divui", "remsi", "remui", "floordivsi", "ceildivsi", "ceildivui"]),
        lhs,
        divisor,
        type,
      );
    }
    return this.binary(this.pick(["addi", "subi", "muli", "andi", "ori", "xori", "minsi", "maxui"]), lhs, rhs, type);
  }

  conversion(to) {
    const from = this.pick(this.numbers.filter((type) => type !== to));
    const value = this.value(from);
    const widens = widthOf(to) > widthOf(from);
    if (isFloat(from) && isFloat(to)) return this.cast(widens ? "extf" : "truncf", value, from, to);
    if (isFloat(from)) return this.cast("fptosi", this.bounded(value, from, "100.0"), from, to);
    if (isFloat(to)) return this.cast(this.pick(["sitofp", "uitofp"]), value, from, to);
    return this.cast(widens ? this.pick(["extsi", "extui"]) : "trunci", value, from, to);
  }

  allocate(type) {
    const isHeap = this.below(3) === 0;
    const shape = `memref<${isHeap ? `${HEAP_SIZE}x` : ""}${type}>`;
    const name = this.emit(`memref.${isHeap ? "alloc" : "alloca"}() : ${shape}`);
    for (let at = 0; at < (isHeap ? HEAP_SIZE : 1); at++) {
      this.line(`memref.store ${this.value(type)}, ${name}[${isHeap ? this.constant(at, "index") : ""}] : ${shape}`);
    }
    this.buffers.push({ name, type, shape, isHeap });
  }

  place = ({ name, shape, isHeap }) => `${name}[${isHeap ? this.index(HEAP_SIZE) : ""}] : ${shape}`;
  load = (buffer) => this.keep(this.emit(`memref.load ${this.place(buffer)}`), buffer.type);

  /** Some statements whose values are gone afterwards, and then `finish`. */
  scope(depth, args, finish) {
    const outer = this.values;
    this.values = [...outer, ...args];
    for (let left = 1 + this.below(5); left > 0; left--) this.statement(depth + 1);
    finish();
    this.values = outer;
  }

  statement(depth, type = this.pick(this.numbers)) {
    const buffer = this.pick(this.buffers);
    const yieldOne = () => this.line(`scf.yield ${this.value(type)} : ${type}`);
    const kinds = [
      ...Array(3).fill(() => this.keep(this.arithmetic(type), type)),
      () => this.keep(this.conversion(type), type),
      () => this.load(buffer),
      () => this.line(`memref.store ${this.value(buffer.type)}, ${this.place(buffer)}`),
    ];
    const nested = [
      () => {
        const result = this.emit(`scf.if ${this.condition()} -> ${type} {`);
        this.scope(depth, [], yieldOne);
        this.line("} else {");
        this.scope(depth, [], yieldOne);
        this.line("}");
        this.keep(result, type);
      },
      () => {
        const [counter, carried] = [this.fresh(), this.fresh()];
        const range = `${this.constant(0, "index")} to ${this.index(4)} step ${this.constant(1 + this.below(2), "index")}`;
        const result = this.emit(
          `scf.for ${counter} = ${range} iter_args(${carried} = ${this.value(type)}) -> ${type} {`,
        );
        const step = { name: this.cast("index_cast", counter, "index", "i32"), type: "i32" };
        this.scope(depth, [step, { name: carried, type }], yieldOne);
        this.line("}");
        this.keep(result, type);
      },
      () => {
        const [before, after] = [this.fresh(), this.fresh()];
        const result = this.emit(`scf.while (${before} = ${this.constant(0, "i32")}) : (i32) -> i32 {`);
        this.line(
          `scf.condition(${this.binary("cmpi slt,", before, this.constant(this.below(4), "i32"), "i32")}) ${before} : i32`,
        );
        this.line(`} do {\n^body(${after}: i32):`);
        this.scope(depth, [{ name: after, type: "i32" }], () =>
          this.line(`scf.yield ${this.binary("addi", after, this.constant(1, "i32"), "i32")} : i32`),
        );
        this.line("}");
        this.keep(result, "i32");
      },
    ];
    // Only the function's own region may have several blocks.
    const branching = [
      () => {
        const [left, right, join] = [0, 1, 2].map(() => this.fresh("^b"));
        this.line(`cf.cond_br ${this.condition()}, ${left}, ${right}`);
        for (const label of [left, right]) {
          this.line(`${label}:`);
          this.scope(depth, [], () => this.line(`cf.br ${join}(${this.value(type)} : ${type})`));
        }
        const merged = this.fresh();
        this.line(`${join}(${merged}: ${type}):`);
        this.keep(merged, type);
      },
      () => {
        const [head, exit, counter] = [this.fresh("^b"), this.fresh("^b"), this.fresh()];
        this.line(`cf.br ${head}(${this.constant(0, "i32")} : i32)\n${head}(${counter}: i32):`);
        this.scope(depth, [{ name: counter, type: "i32" }], () => {
          const next = this.binary("addi", counter, this.constant(1, "i32"), "i32");
          this.line(
            `cf.cond_br ${this.binary("cmpi slt,", next, this.constant(3, "i32"), "i32")}, ${head}(${next} : i32), ${exit}`,
          );
        });
        this.line(`${exit}:`);
      },
    ];
    this.pick([...kinds, ...(depth < 3 ? nested : []), ...(depth === 0 ? branching : [])])();
  }

  /** A NaN's payload is not defined, so it counts as zero. */
  digest() {
    return this.values.reduce(
      (digest, { name, type }) => {
        const integer = `i${widthOf(type)}`;
        const bits = isFloat(type) ? this.cast("bitcast", this.bounded(name, type, "3.0e38"), type, integer) : name;
        const wide =
          integer === "i64" ? bits : this.cast(widthOf(type) < 64 ? "extui" : "trunci", bits, integer, "i64");
        return this.binary("addi", this.binary("muli", digest, this.constant(1000003, "i64"), "i64"), wide, "i64");
      },
      this.constant(1, "i64"),
    );
  }

  function(name) {
    this.line(`func.func @${name}(%n: i32, %wide: i64, %x: f64) -> i64 {`);
    this.values.push({ name: "%n", type: "i32" }, { name: "%wide", type: "i64" }, { name: "%x", type: "f64" });
    for (let left = 3; left > 0; left--) this.allocate(this.pick(this.numbers));
    for (let left = 20; left > 0; left--) this.statement(0);
    this.buffers.forEach(this.load);
    for (const { name, shape } of this.buffers.filter(({ isHeap }) => isHeap))
      this.line(`memref.dealloc ${name} : ${shape}`);
    this.line(`return ${this.digest()} : i64\n}`);
    return this.lines.join("\n");
  }
}

/** A module whose `@main` prints the digest of each of `count` programs on a line. */
export function randomModule(seed, count, Kind = Writer) {
  const choices = fc.sample(fc.array(fc.noBias(fc.nat()), { minLength: 2000, maxLength: 2000 }), {
    seed,
    numRuns: count,
  });
  const calls = choices.map(
    (_, n) => `%digest${n} = call @program${n}(%n, %wide, %x) : (i32, i64, f64) -> i64
      call @printI64(%digest${n}) : (i64) -> ()
      call @printNewline() : () -> ()`,
  );
  return `func.func private @printI64(i64)
    func.func private @printNewline()
    ${choices.map((each, n) => new Kind(each).function(`program${n}`)).join("\n")}
    func.func @main() {
      %n = arith.constant 12345 : i32
      %wide = arith.constant -987654321987 : i64
      %x = arith.constant 3.75 : f64
      ${calls.join("\n")}
      return
    }`;
}
