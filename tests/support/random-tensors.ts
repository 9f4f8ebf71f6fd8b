// Seeded random programs that share, slice and update tensors through every kind of control flow, and print parts of them.
import fc from "fast-check";

const [MATRIX, BLOCK, ROW, HALF, FLAT] = ["4x4", "2x2", "4", "2", "16"].map((shape) => `tensor<${shape}xi32>`);
const shapeOf = (type) => type.match(/\d+(?=x)/g).map(Number);
const list = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const typed = (values) =>
  values.length > 0 ? `${values.map(({ name }) => name)} : ${values.map(({ type }) => type)}` : "";

/** The ways to slice each type: the type of the part, its offsets with `?` for an index below `limit`, and the rest. */
const SLICES = {
  [MATRIX]: [
    { part: ROW, limit: 4, text: "[?, 0] [1, 4] [1, 1]" },
    { part: ROW, limit: 4, text: "[0, ?] [4, 1] [1, 1]" },
    { part: BLOCK, limit: 3, text: "[?, 1] [2, 2] [1, 1]" },
    { part: BLOCK, limit: 2, text: "[?, 0] [2, 2] [2, 2]" },
  ],
  [ROW]: [
    { part: HALF, limit: 3, text: "[?] [2] [1]" },
    { part: ROW, limit: 1, text: "[0] [4] [1]" },
  ],
  [FLAT]: [{ part: ROW, limit: 4, text: "[?] [4] [3]" }],
};

class ControlWriter {
  lines = [];
  /** What dominates the current place. */
  values = [];
  counters = [];
  functions = [];
  count = 0;
  depth = 0;
  /** Whether the current region may get more blocks. */
  mayBranch = true;

  constructor(choices) {
    this.choices = choices;
    this.drawn = 0;
  }

  below = (limit) => this.choices[this.drawn++ % this.choices.length] % limit;
  pick = (items) => items[this.below(items.length)];
  fresh = (prefix = "%v") => `${prefix}${this.count++}`;
  line = (text) => void this.lines.push(text);
  number = (value) => this.emit(`arith.constant ${value} : index`);
  someTypes = () => list(1 + this.below(3), () => this.someType());
  parameters = (types) => types.map((type) => ({ name: this.fresh(), type }));

  emit(text) {
    const name = this.fresh();
    this.line(`${name} = ${text}`);
    return name;
  }

  keep(name, type) {
    this.values.push({ name, type });
    return { name, type };
  }

  define = (text, type) => this.keep(this.emit(text), type);

  /** Mostly a recent one, so that tensors die and buffers are reused. */
  value(type) {
    const known = this.values.filter((value) => value.type === type);
    if (known.length === 0 || this.below(12) === 0) return this.source(type);
    return this.pick(known.slice(-this.pick([1, 1, 1, 2, 3, 9])));
  }

  index(limit) {
    if (this.below(3) === 0) return this.number(this.below(limit));
    return this.emit(`arith.remui ${this.pick(this.counters)}, ${this.number(limit)} : index`);
  }

  indices = (type) => shapeOf(type).map((size) => this.index(size));
  condition = () => this.emit(`arith.cmpi ${this.pick(["eq", "ne"])}, ${this.index(2)}, ${this.number(0)} : index`);

  print(scalar) {
    this.line(`func.call @printI64(${this.emit(`arith.extsi ${scalar} : i32 to i64`)}) : (i64) -> ()`);
    this.line("func.call @printNewline() : () -> ()");
  }

  /** Writes some statements that see `args`, then what `finish` writes, and forgets all that they defined. */
  scope(args, finish, { counter, mayBranch = false } = {}) {
    const outer = { values: this.values, counters: this.counters, mayBranch: this.mayBranch, depth: this.depth };
    Object.assign(this, { values: [...this.values, ...args], mayBranch, depth: this.depth + 1 });
    if (counter) this.counters = [...this.counters, counter];
    this.statements(this.below(4));
    finish();
    Object.assign(this, outer);
  }

  statements(count) {
    for (let n = 0; n < count; n++) {
      const isCompound = this.depth < 3 && this.below(4) === 0;
      this.pick(isCompound ? this.compounds() : this.simples())();
    }
  }

  /** `write` writes an op with regions, given the text before its name. */
  withResults(types, write) {
    const name = this.fresh();
    write(`${name}:${types.length} =`);
    return types.map((type, n) => this.keep(`${name}#${n}`, type));
  }

  valuesOf = (types) => types.map((type) => this.value(type));
  yielding = (types) => () => this.line(`scf.yield ${typed(this.valuesOf(types))}\n}`);
  bindings = (args, inits) => args.map(({ name }, n) => `${name} = ${inits[n].name}`);
  label = (name, args) => this.line(`${name}(${args.map((each) => `${each.name}: ${each.type}`)}):`);

  compounds() {
    const structured = ["ifOp", "ifOp", "forOp", "forOp", "whileOp", "switchOp", "executeRegion", "call", "call"];
    return [...structured, ...(this.mayBranch ? ["diamond", "blockLoop"] : [])].map(
      (name) => () => this[name](this.someTypes()),
    );
  }

  ifOp(types) {
    const condition = this.condition();
    this.withResults(types, (start) => {
      for (const opening of [`${start} scf.if ${condition} -> (${types}) {`, "else {"]) {
        this.line(opening);
        this.scope([], this.yielding(types));
      }
    });
  }

  switchOp(types) {
    const chosen = this.index(3);
    this.withResults(types, (start) => {
      for (const opening of [`${start} scf.index_switch ${chosen} -> ${types} case 0 {`, "case 1 {", "default {"]) {
        this.line(opening);
        this.scope([], this.yielding(types));
      }
    });
  }

  executeRegion(types) {
    this.withResults(types, (start) => {
      this.line(`${start} scf.execute_region -> (${types}) {`);
      this.scope(
        [],
        () => {
          this[this.pick(["diamond", "blockLoop"])](types);
          this.yielding(types)();
        },
        { mayBranch: true },
      );
    });
  }

  forOp(types) {
    const [inits, args, counter] = [this.valuesOf(types), this.parameters(types), this.fresh()];
    const range = `${this.number(0)} to ${this.index(4)} step ${this.number(1)}`;
    this.withResults(types, (start) => {
      this.line(`${start} scf.for ${counter} = ${range} iter_args(${this.bindings(args, inits)}) -> (${types}) {`);
      this.scope(args, this.yielding(types), { counter });
    });
  }

  whileOp(types) {
    const passed = this.below(2) ? types : this.someTypes();
    const [counter, next] = this.parameters(["index", "index"]);
    const [inits, args, limit] = [
      [...this.valuesOf(types), { name: this.number(0) }],
      this.parameters(types),
      this.index(4),
    ];
    this.withResults([...passed, "index"], (start) => {
      this.line(
        `${start} scf.while (${this.bindings([...args, counter], inits)}) : (${types}, index) -> (${passed}, index) {`,
      );
      this.scope(
        args,
        () => {
          const goesOn = this.emit(`arith.cmpi slt, ${counter.name}, ${limit} : index`);
          this.line(`scf.condition(${goesOn}) ${typed([...this.valuesOf(passed), counter])}\n} do {`);
        },
        { counter: counter.name },
      );
      const received = this.parameters(passed);
      this.label("^bb0", [...received, next]);
      this.scope(received, () => this.line(`scf.yield ${typed([...this.valuesOf(types), this.increment(next)])}\n}`), {
        counter: next.name,
      });
    });
  }

  increment = ({ name }) => ({ name: this.emit(`arith.addi ${name}, ${this.number(1)} : index`), type: "index" });
  target = (label, values) => `${label}(${typed(values)})`;

  diamond(types) {
    const [left, right, join] = list(3, () => this.fresh("^b"));
    const [arms, received] = [this.below(2) ? [left, right] : [left], this.parameters(types)];
    const other = arms[1] ?? this.target(join, this.valuesOf(types));
    this.line(`cf.cond_br ${this.condition()}, ${left}, ${other}`);
    for (const arm of arms) {
      this.line(`${arm}:`);
      this.scope([], () => this.line(`cf.br ${this.target(join, this.valuesOf(types))}`), { mayBranch: true });
    }
    this.label(join, received);
    this.values.push(...received);
  }

  /** Tests either before its body or after it. */
  blockLoop(types) {
    const [head, body, exit] = list(3, () => this.fresh("^b"));
    const [args, [counter], limit] = [this.parameters(types), this.parameters(["index"]), this.index(4)];
    this.line(`cf.br ${this.target(head, [...this.valuesOf(types), { name: this.number(0), type: "index" }])}`);
    this.label(head, [...args, counter]);
    this.values.push(...args);
    this.counters = [...this.counters, counter.name];
    this.statements(this.depth < 2 ? this.below(2) : 0);
    const again = () => this.target(head, [...this.valuesOf(types), this.increment(counter)]);
    const goesOn = this.emit(`arith.cmpi slt, ${counter.name}, ${limit} : index`);
    const left = this.parameters(this.someTypes());
    const leave = this.target(exit, this.valuesOf(left.map(({ type }) => type)));
    if (this.below(2)) {
      this.line(`cf.cond_br ${goesOn}, ${body}, ${leave}\n${body}:`);
      this.scope([], () => this.line(`cf.br ${again()}`), { mayBranch: true });
    } else {
      this.line(`cf.cond_br ${goesOn}, ${again()}, ${leave}`);
    }
    this.label(exit, left);
    this.values.push(...left);
  }

  call(_, callee = this.functions.length > 0 && this.pick(this.functions), counter = this.index(3)) {
    if (!callee) return undefined;
    const args = [counter, ...this.valuesOf(callee.inputs).map(({ name }) => name)];
    const type = `(index, ${callee.inputs}) -> (${callee.results})`;
    const how = this.below(8)
      ? `call ${callee.name}`
      : `call_indirect ${this.emit(`func.constant ${callee.name} : ${type}`)}`;
    return this.withResults(callee.results, (start) => this.line(`${start} func.${how}(${args}) : ${type}`));
  }

  function(name) {
    const inputs = this.someTypes();
    const self = { name, inputs, results: this.below(2) ? inputs : this.someTypes() };
    const [args, counter] = [this.parameters(inputs), this.fresh()];
    const signature = `(${counter}: index, ${args.map((each) => `${each.name}: ${each.type}`)}) -> (${self.results})`;
    this.line(`func.func ${this.pick(["private", "private", ""])} ${name}${signature} {`);
    this.scope(
      args,
      () => {
        if (this.below(3) === 0) this.recurse(self, counter);
        this.statements(this.below(2));
        this.line(`return ${typed(this.valuesOf(self.results))}\n}`);
      },
      { counter, mayBranch: true },
    );
    this.functions.push(self);
  }

  recurse(self, counter) {
    const isDeep = this.emit(`arith.cmpi ne, ${counter}, ${this.number(0)} : index`);
    this.withResults(self.results, (start) => {
      this.line(`${start} scf.if ${isDeep} -> (${self.results}) {`);
      this.scope([], () => {
        this.call([], self, this.emit(`arith.subi ${counter}, ${this.number(1)} : index`));
        this.yielding(self.results)();
      });
      this.line("else {");
      this.scope([], this.yielding(self.results));
    });
  }

  /** Some functions, and `@name`, which takes a number that steers its branches. */
  program(name) {
    this.types = list(2 + this.below(2), () => this.pick(this.allTypes));
    for (let n = this.below(3); n > 0; n--) this.function(`@${name}_${n}`);
    this.counters = [this.fresh()];
    this.line(`func.func @${name}(${this.counters[0]}: index) {`);
    this.statements(3 + this.below(8));
    for (const { type } of this.values.slice(-1 - this.below(4)))
      if (this.allTypes.includes(type)) this.printAll(this.value(type));
    this.line("return\n}");
    return this.lines.join("\n");
  }

  someType = () => this.pick(this.types);
  scalar = () =>
    this.emit(
      `arith.addi ${this.emit(`arith.index_cast ${this.pick(this.counters)} : index to i32`)}, ${this.emit(`arith.constant ${this.count} : i32`)} : i32`,
    );

  printAll(value) {
    const counters = shapeOf(value.type).map((size) => {
      const [range, counter] = [`${this.number(0)} to ${this.number(size)} step ${this.number(1)}`, this.fresh()];
      this.line(`scf.for ${counter} = ${range} {`);
      return counter;
    });
    this.print(this.element(value, counters));
    this.line("}".repeat(counters.length));
  }
}

class TensorWriter extends ControlWriter {
  allTypes = [MATRIX, MATRIX, ROW, ROW, BLOCK, HALF, FLAT];

  element = ({ name, type }, at = this.indices(type)) => this.emit(`tensor.extract ${name}[${at}] : ${type}`);

  /** A tensor to write over, which may have no elements yet. */
  output(type) {
    if (this.below(2)) return this.value(type).name;
    const known = this.values.findLast((value) => value.type === `empty ${type}`);
    return known && this.below(2) ? known.name : this.define(`tensor.empty() : ${type}`, `empty ${type}`).name;
  }

  source(type) {
    const shape = shapeOf(type);
    const numbers = (dims) => (dims.length > 0 ? `[${list(dims[0], () => numbers(dims.slice(1)))}]` : this.count++);
    return this.pick([
      () => this.define(`arith.constant dense<${numbers(shape)}> : ${type}`, type),
      () => this.define(`tensor.splat ${this.scalar()} : ${type}`, type),
      () =>
        this.define(
          `linalg.fill ins(${this.scalar()} : i32) outs(${this.emit(`tensor.empty() : ${type}`)} : ${type}) -> ${type}`,
          type,
        ),
    ])();
  }

  simples() {
    const names = [
      "insert",
      "insert",
      "insert",
      "read",
      "slice",
      "insertSlice",
      "updateSlice",
      "updateSlice",
      "generic",
      "generic",
    ];
    return [...names, "fill", "select", "regroup", "transfer", "rare"].map((name) => () => this[name](this.someType()));
  }

  compounds = () => [...super.compounds(), () => this.forall()];

  insert(type) {
    this.define(`tensor.insert ${this.scalar()} into ${this.value(type).name}[${this.indices(type)}] : ${type}`, type);
  }

  read = (type) => (this.below(2) ? this.printAll(this.value(type)) : this.print(this.element(this.value(type))));
  fill = (type) =>
    this.define(`linalg.fill ins(${this.scalar()} : i32) outs(${this.output(type)} : ${type}) -> ${type}`, type);
  select = (type) =>
    this.define(`arith.select ${this.condition()}, ${this.value(type).name}, ${this.value(type).name} : ${type}`, type);

  someSlice(type) {
    const whole = SLICES[type] ? type : MATRIX;
    const { part, limit, text } = this.pick(SLICES[whole]);
    return { whole, part, text: text.replace("?", this.index(limit)) };
  }

  extract = ({ whole, part, text }, from) =>
    this.define(`tensor.extract_slice ${from}${text} : ${whole} to ${part}`, part);

  slice(type) {
    const slice = this.someSlice(type);
    this.extract(slice, this.value(slice.whole).name);
  }

  insertSlice(type, { whole, part, text } = this.someSlice(type), dest = this.value(whole).name) {
    this.define(`tensor.insert_slice ${this.value(part).name} into ${dest}${text} : ${part} into ${whole}`, whole);
  }

  /** Mostly works on a value of this type. */
  workOn(type) {
    const { types } = this;
    this.types = [type, type, type, ...types.slice(0, 1)];
    this.depth += 0.5;
    if (this.depth < 4) this.statements(1 + this.below(2));
    this.depth -= 0.5;
    this.types = types;
  }

  updateSlice(type) {
    const slice = this.someSlice(type);
    const { name } = this.value(slice.whole);
    this.extract(slice, name);
    this.workOn(slice.part);
    this.insertSlice(type, slice, name);
  }

  generic(type) {
    const dims = shapeOf(type).map((_, dim) => `d${dim}`);
    const [inputs, outputCount, readsOutput] = [
      this.valuesOf(list(1 + this.below(2), () => type)),
      this.pick([1, 1, 2]),
      this.below(3) === 0,
    ];
    const outputs = list(outputCount, () => ({ name: readsOutput ? this.value(type).name : this.output(type), type }));
    const maps = [...inputs, ...outputs].map(
      (_, n) => `affine_map<(${dims}) -> (${n === 0 && this.below(3) === 0 ? dims.toReversed() : dims})>`,
    );
    const [elements, captured] = [this.parameters(maps.map(() => "i32")), this.below(5) === 0 && this.value(type)];
    const types = outputs.map(() => type);
    this.withResults(types, (start) => {
      this.line(
        `${start} linalg.generic {indexing_maps = [${maps}], iterator_types = [${dims.map(() => '"parallel"')}]}`,
      );
      this.line(`ins(${typed(inputs)}) outs(${typed(outputs)}) {`);
      this.label("^bb0", elements);
      const terms = [
        ...elements.slice(0, readsOutput ? undefined : inputs.length).map(({ name }) => name),
        ...(captured ? [this.element(captured)] : []),
      ];
      const sums = outputs.map(() =>
        terms.reduce((sum, term) => this.emit(`arith.addi ${sum}, ${term} : i32`), this.scalar()),
      );
      this.line(`linalg.yield ${sums} : ${sums.map(() => "i32")}\n} -> (${types})`);
    });
  }

  regroup() {
    const [low, high, sizes] = this.pick([
      [FLAT, MATRIX, "4, 4"],
      [ROW, BLOCK, "2, 2"],
    ]);
    if (this.below(2))
      this.define(`tensor.collapse_shape ${this.value(high).name} [[0, 1]] : ${high} into ${low}`, low);
    else
      this.define(
        `tensor.expand_shape ${this.value(low).name} [[0, 1]] output_shape [${sizes}] : ${low} into ${high}`,
        high,
      );
  }

  transfer() {
    const [from, to, start] = [this.value(ROW), this.pick([HALF, ROW]), () => this.index(3)];
    const lanes = this.emit(`vector.transfer_read ${from.name}[${start()}], ${this.scalar()} : ${ROW}, vector<2xi32>`);
    const dest = to === HALF ? `${this.output(to)}[${this.number(0)}]` : `${this.value(to).name}[${start()}]`;
    this.define(`vector.transfer_write ${lanes}, ${dest} : vector<2xi32>, ${to}`, to);
  }

  rare(type) {
    const [{ name }, buffer, loose] = [this.value(type), type.replace("tensor", "memref"), type.replace(/<\d+/, "<?")];
    const indexed = (opening, closing, result) => {
      const [made, at] = [this.fresh(), this.parameters(shapeOf(result).map(() => "index"))];
      const source = this.value(result);
      this.line(`${made} = ${opening} {`);
      this.label("^bb0", at);
      this.line(`tensor.yield ${this.element(source, at.map((each) => each.name).reverse())} : i32\n} : ${closing}`);
      this.keep(made, result);
    };
    this.pick([
      () =>
        this.define(
          `tensor.cast ${this.emit(`tensor.insert ${this.scalar()} into ${this.emit(`tensor.cast ${name} : ${type} to ${loose}`)}[${this.indices(type)}] : ${loose}`)} : ${loose} to ${type}`,
          type,
        ),
      () =>
        this.define(
          `tensor.concat dim(0) ${this.value(HALF).name}, ${this.value(HALF).name} : (${HALF}, ${HALF}) -> ${ROW}`,
          ROW,
        ),
      () => this.define(`tensor.from_elements ${this.scalar()}, ${this.element(this.value(type))} : ${HALF}`, HALF),
      () => indexed("tensor.generate", type, type),
      () => indexed(`tensor.pad ${this.value(HALF).name} low[1] high[1]`, `${HALF} to ${ROW}`, ROW),
      () => this.define(`bufferization.alloc_tensor() copy(${name}) : ${type}`, type),
      () =>
        this.define(
          `bufferization.materialize_in_destination ${name} in ${this.output(type)} : (${type}, ${type}) -> ${type}`,
          type,
        ),
      () => {
        const kept = this.emit(
          `bufferization.to_buffer ${name} ${this.pick(["", "read_only"])} : ${type} to ${buffer}`,
        );
        this.workOn(type);
        this.define(`bufferization.to_tensor ${kept} ${this.pick(["", "restrict"])} : ${buffer} to ${type}`, type);
      },
      () => {
        const half = this.emit(
          `tensor.insert_slice ${this.value(HALF).name} into ${this.emit(`tensor.empty() : ${ROW}`)}[0] [2] [1] : ${HALF} into ${ROW}`,
        );
        this.define(`tensor.insert_slice ${this.value(HALF).name} into ${half}[2] [2] [1] : ${HALF} into ${ROW}`, ROW);
      },
    ])();
  }

  /** Each thread works on its own row of each output. */
  forall() {
    const types = list(1 + this.below(2), () => MATRIX);
    const [inits, args, counter] = [this.valuesOf(types), this.parameters(types), this.fresh()];
    const slice = { whole: MATRIX, part: ROW, text: `[${counter}, 0] [1, 4] [1, 1]` };
    this.withResults(types, (start) => {
      this.line(
        `${start} scf.forall (${counter}) in (${2 + this.below(3)}) shared_outs(${this.bindings(args, inits)}) -> (${types}) {`,
      );
      const rows = args.map(({ name }) => ({
        name: this.emit(`tensor.extract_slice ${name}${slice.text} : ${MATRIX} to ${ROW}`),
        type: ROW,
      }));
      this.scope(
        rows,
        () => {
          this.workOn(ROW);
          const insertions = args.map(
            ({ name }) =>
              `tensor.parallel_insert_slice ${this.value(ROW).name} into ${name}${slice.text} : ${ROW} into ${MATRIX}`,
          );
          this.line(`scf.forall.in_parallel {\n${insertions.join("\n")}\n}\n}`);
        },
        { counter },
      );
    });
  }
}

/** Buffers are filled once and then passed around, so that a copy would mean the same. */
class MemRefWriter extends ControlWriter {
  allTypes = ["memref<2xi32>", "memref<2xi32, strided<[1], offset: ?>>"];

  element = ({ name, type }, at = this.indices(type)) => this.emit(`memref.load ${name}[${at}] : ${type}`);

  source(type) {
    const [plain] = this.allTypes;
    const name = this.emit(`memref.alloc() : ${plain}`);
    for (const at of [0, 1]) this.line(`memref.store ${this.scalar()}, ${name}[${this.number(at)}] : ${plain}`);
    return type === plain ? this.keep(name, type) : this.define(`memref.cast ${name} : ${plain} to ${type}`, type);
  }

  simples() {
    const [type, [plain, strided]] = [this.someType(), this.allTypes];
    return [
      () => this.source(type),
      () => this.print(this.element(this.value(type))),
      () => this.define(`memref.cast ${this.value(plain).name} : ${plain} to ${strided}`, strided),
      () =>
        this.define(
          `arith.select ${this.condition()}, ${this.value(type).name}, ${this.value(type).name} : ${type}`,
          type,
        ),
    ];
  }
}

export const PRINTING = "func.func private @printI64(i64)\nfunc.func private @printNewline()\n";

const choicesFor = (seed) =>
  fc.sample(fc.array(fc.nat(1 << 20), { minLength: 997, maxLength: 997 }), { seed, numRuns: 1, unbiased: true })[0];

/** Functions that need `PRINTING`. The one called `name` takes an index. */
export const randomTensorProgram = (seed, name = "main") => new TensorWriter(choicesFor(seed)).program(name);
export const randomMemRefProgram = (seed, name = "main") => new MemRefWriter(choicesFor(seed)).program(name);
