// Random programs, each of which applies one vector op and prints the outcome. What they must print is worked out here,
// element by element, without the dialect's code.

type Shape = readonly number[];
type Indices = readonly number[];

/** A value of the program. A scalar has no shape. */
interface Known {
  readonly name: string;
  readonly type: string;
  readonly shape: Shape | undefined;
  at(indices: Indices): number;
}

export interface VectorProgram {
  readonly op: string;
  readonly name: string;
  /** A function of that name, without arguments or results. */
  readonly text: string;
  readonly expected: string;
}

const range = (count: number): number[] => Array.from({ length: count }, (_, n) => n);
const product = (shape: Shape): number => shape.reduce((count, size) => count * size, 1);
const flat = (shape: Shape, indices: Indices): number =>
  indices.reduce((sum, index, dim) => sum * shape[dim] + index, 0);
const unflat = (shape: Shape, position: number): number[] =>
  shape.map((size, dim) => Math.floor(position / product(shape.slice(dim + 1))) % size);
const allIndices = (shape: Shape): number[][] => range(product(shape)).map((position) => unflat(shape, position));
const spell = (kind: string, shape: Shape, element: string): string => `${kind}<${[...shape, element].join("x")}>`;
const pickAll = <Item>(items: readonly Item[], positions: Indices): Item[] =>
  positions.map((position) => items[position]);
const mapText = (rank: number, results: readonly (number | undefined)[]): string =>
  `affine_map<(${range(rank).map((dim) => `d${dim}`)}) -> (${results.map((dim) => (dim === undefined ? 0 : `d${dim}`))})>`;

function nested(
  shape: Shape,
  text: (indices: Indices) => string,
  [open, close]: readonly string[],
  outer: Indices = [],
): string {
  if (outer.length === shape.length) return text(outer);
  return (
    open +
    range(shape[outer.length])
      .map((n) => nested(shape, text, [open, close], [...outer, n]))
      .join(", ") +
    close
  );
}

const NUMBERS = ["i4", "i8", "i24", "i32", "i64", "f32", "f64"];
const ELEMENTS = [...NUMBERS, "i1", "index", "f16", "bf16"];
const isFloat = (element: string): boolean => element.includes("f");
const widthOf = (element: string): number => Number(/\d+/.exec(element)?.[0] ?? 64);

class Writer {
  readonly lines: string[] = [];
  readonly printed: string[] = [];
  element: string;
  readonly #isLarge: boolean;
  readonly #hidesConstants: boolean;
  #state: number;

  constructor(seed: number, isLarge: boolean) {
    this.#state = Math.imul(seed + 1, 2654435761) || 1;
    this.#isLarge = isLarge;
    this.#hidesConstants = this.below(3) > 0;
    this.element = this.pick(ELEMENTS);
  }

  below(limit: number): number {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) % limit;
  }

  pick = <Item>(items: readonly Item[]): Item => items[this.below(items.length)];
  chance = (): boolean => this.below(2) === 0;
  shuffled = <Item>(items: readonly Item[]): Item[] =>
    items
      .map((item) => ({ item, key: this.below(1000) }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);

  /** A large shape has just over the number of elements from which the lowering uses loops. */
  shape(leastRank: number = 1, mostRank: number = 3): number[] {
    const rank = leastRank + this.below(mostRank - leastRank + 1);
    return range(rank).map(() => (this.#isLarge ? Math.ceil(1025 ** (1 / rank)) + this.below(2) : 1 + this.below(5)));
  }

  op(text: string, results: number = 1): string {
    const name = `%v${this.lines.length}`;
    this.lines.push(results === 0 ? text : `${name}${results > 1 ? `:${results}` : ""} = ${text}`);
    return name;
  }

  typeOf = (shape: Shape | undefined, element: string = this.element): string =>
    shape ? spell("vector", shape, element) : element;

  /** Passing through memory keeps a constant from being folded. */
  #input(literal: string, type: string): string {
    const name = this.op(`arith.constant ${literal}${type === "i1" ? "" : ` : ${type}`}`);
    if (!this.#hidesConstants) return name;
    const cell = this.op(`memref.alloca() : memref<${type}>`);
    this.op(`memref.store ${name}, ${cell}[] : memref<${type}>`, 0);
    return this.op(`memref.load ${cell}[] : memref<${type}>`);
  }

  index = (value: number): string => this.#input(String(value), "index");
  indices = (values: Indices): string => values.map(this.index).join(", ");

  #literal = (value: number, element: string): string =>
    element === "i1" ? String(value !== 0) : isFloat(element) ? value.toFixed(1) : String(value);

  #number = (element: string): number =>
    element === "i1" ? this.below(2) : this.below(8) - (element === "index" ? 0 : 4);

  value(shape: Shape | undefined, element: string = this.element, make = (): number => this.#number(element)): Known {
    const isSplat = this.below(12) === 0;
    const first = make();
    const data = range(product(shape ?? [])).map(() => (isSplat ? first : make()));
    const at = (indices: Indices): number => data[flat(shape ?? [], indices)];
    const literal = nested(shape ?? [], (indices) => this.#literal(at(indices), element), ["[", "]"]);
    const type = this.typeOf(shape, element);
    return { name: this.#input(shape ? `dense<${literal}>` : literal, type), type, shape, at };
  }

  mask = (shape: Shape): Known => this.value(shape, "i1");

  #forEach(shape: Shape, body: (indices: string) => void): void {
    const counters = shape.map((size) => {
      const [from, to, step] = [0, size, 1].map((bound) => this.op(`arith.constant ${bound} : index`));
      return this.op(`scf.for %v${this.lines.length} = ${from} to ${to} step ${step} {`, 0);
    });
    body(counters.join(", "));
    this.lines.push(...shape.map(() => "}"));
  }

  /** A memref, whose elements the caller changes in `data` as the program does. */
  memory(shape: Shape): { name: string; type: string; data: number[]; print(): void } {
    const { element } = this;
    const data = range(product(shape)).map(() => this.#number(element));
    const own = spell("memref", shape, element);
    const buffer = this.op(`memref.alloca() : ${own}`);
    const constants = new Map<string, string>();
    const constant = (text: string): string =>
      constants.get(text) ?? constants.set(text, this.op(`arith.constant ${text}`)).get(text)!;
    for (const indices of allIndices(shape)) {
      const value = constant(
        this.#literal(data[flat(shape, indices)], element) + (element === "i1" ? "" : ` : ${element}`),
      );
      this.op(`memref.store ${value}, ${buffer}[${indices.map((each) => constant(`${each} : index`))}] : ${own}`, 0);
    }
    const type = shape.length > 0 && this.chance() ? `memref<${shape.map(() => "?x").join("")}${element}>` : own;
    const print = (): void => {
      this.#forEach(shape, (indices) => {
        this.op(
          `vector.print ${this.op(`memref.load ${buffer}[${indices}] : ${own}`)} : ${element} punctuation <comma>`,
          0,
        );
      });
      this.op("vector.print", 0);
      this.printed.push(data.map((value) => `${value}, `).join(""));
    };
    return { name: type === own ? buffer : this.op(`memref.cast ${buffer} : ${own} to ${type}`), type, data, print };
  }

  print(
    name: string,
    shape: Shape | undefined,
    at: (indices: Indices) => number,
    element: string = this.element,
  ): void {
    this.op(`vector.print ${name} : ${this.typeOf(shape, element)}`, 0);
    this.printed.push(
      nested(shape?.length === 0 ? [1] : (shape ?? []), (indices) => String(at(shape?.length ? indices : [])), [
        "( ",
        " )",
      ]),
    );
  }

  /** Applies an op, under a mask if one is given, and prints its one result. */
  check(
    text: string,
    shape: Shape | undefined,
    at: (indices: Indices) => number,
    mask?: Known,
    passthru?: Known,
  ): void {
    const head = [mask?.name, passthru?.name].filter(Boolean);
    this.print(
      this.op(mask ? `vector.mask ${head} { ${text} } : ${mask.type} -> ${this.typeOf(shape)}` : text),
      shape,
      at,
    );
  }

  wrap = (value: bigint): number => Number(isFloat(this.element) ? value : BigInt.asIntN(widthOf(this.element), value));

  /** A way of combining, and a source of elements that keeps floats exact under it. */
  kind(): { kind: string; combine(a: number, b: number): number; value(shape: Shape | undefined): Known } {
    this.element = this.pick(NUMBERS);
    const unsigned = (x: bigint): bigint => BigInt.asUintN(widthOf(this.element), x);
    const [least, most] = [(a: bigint, b: bigint) => (a < b ? a : b), (a: bigint, b: bigint) => (a > b ? a : b)];
    const kinds: Record<string, (a: bigint, b: bigint) => bigint> = {
      add: (a, b) => a + b,
      mul: (a, b) => a * b,
      ...(isFloat(this.element)
        ? { minnumf: least, maxnumf: most, minimumf: least, maximumf: most }
        : {
            and: (a, b) => a & b,
            or: (a, b) => a | b,
            xor: (a, b) => a ^ b,
            minsi: least,
            maxsi: most,
            minui: (a, b) => least(unsigned(a), unsigned(b)),
            maxui: (a, b) => most(unsigned(a), unsigned(b)),
          }),
    };
    const kind = this.chance() ? "add" : this.pick(Object.keys(kinds));
    return {
      kind,
      combine: (a, b) => this.wrap(kinds[kind](BigInt(a), BigInt(b))),
      value: (shape) => this.value(shape, this.element, kind === "mul" ? () => this.pick([-1, 1]) : undefined),
    };
  }
}

/** Which elements of a memref a transfer reaches. */
function transfer(w: Writer, isRead: boolean) {
  const shape = w.shape(0);
  const repeats = shape.map(() => isRead && w.below(5) === 0);
  const rank = repeats.filter((each) => !each).length + w.below(2);
  const free = w.chance() ? range(rank) : w.shuffled(range(rank));
  const dims = repeats
    .toReversed()
    .map((each) => (each ? undefined : free.pop()))
    .toReversed();
  const start = range(rank).map(() => w.below(2));
  const sizes = start.map((from, dim) => from + Math.max(1, (shape[dims.indexOf(dim)] ?? 1) + w.pick([-1, 0, 0, 1])));
  const inBounds = dims.map((dim, n) => dim === undefined || (start[dim] + shape[n] <= sizes[dim] && w.chance()));
  const masked = range(rank)
    .map((dim) => dims.indexOf(dim))
    .filter((n) => n >= 0);
  const mask = masked.length > 0 && w.chance() ? w.mask(pickAll(shape, masked)) : undefined;
  const memory = w.memory(sizes);
  const isOn = (indices: Indices): boolean => mask?.at(pickAll(indices, masked)) !== 0;
  function placeOf(indices: Indices): number | undefined {
    const place = start.map((from, dim) => from + (indices[dims.indexOf(dim)] ?? 0));
    return isOn(indices) && place.every((each, dim) => each < sizes[dim]) ? flat(sizes, place) : undefined;
  }
  const attributes = `{in_bounds = [${inBounds}], permutation_map = ${mapText(rank, dims)}}`;
  const [outer, inner] = w.chance() ? [mask, ""] : [undefined, mask ? `, ${mask.name}` : ""];
  return {
    shape,
    memory,
    address: `${memory.name}[${w.indices(start)}]`,
    outer,
    rest: `${inner} ${attributes}`,
    isOn,
    placeOf,
  };
}

/** A block of a memref, for the plain and the masked accesses. */
function block(w: Writer) {
  const shape = w.shape();
  const start = [...range(w.below(2)), ...shape].map(() => w.below(2));
  const extra = start.length - shape.length;
  const sizes = start.map((from, dim) => from + (shape[dim - extra] ?? 1) + w.below(2));
  const memory = w.memory(sizes);
  const placeOf = (indices: Indices): number =>
    flat(
      sizes,
      start.map((from, dim) => from + (indices[dim - extra] ?? 0)),
    );
  return {
    shape,
    memory,
    address: `${memory.name}[${w.indices(start)}]`,
    placeOf,
    mask: w.mask(shape),
    value: w.value(shape),
  };
}

function scattered(w: Writer) {
  const [shape, sizes] = [w.shape(1, 2), range(1 + w.below(2)).map(() => 2 + w.below(4))];
  const start = sizes.map((size) => w.below(size));
  const first = flat(sizes, start);
  const steps = w.value(shape, w.pick(["i8", "i32", "index"]), () => w.below(product(sizes)) - first);
  const [memory, mask, value] = [w.memory(sizes), w.mask(shape), w.value(shape)];
  const text = `${memory.name}[${w.indices(start)}] [${steps.name}], ${mask.name}, ${value.name} : ${[memory, steps, mask, value].map(({ type }) => type)}`;
  return { shape, memory, mask, value, text, placeOf: (indices: Indices) => first + steps.at(indices) };
}

function packed(w: Writer) {
  const [count] = w.shape(1, 1);
  const [memory, mask, value] = [w.memory([count + 1]), w.mask([count]), w.value([count])];
  const text = `${memory.name}[${w.index(1)}], ${mask.name}, ${value.name} : ${[memory, mask, value].map(({ type }) => type)}`;
  return { count, memory, mask, value, text, on: range(count).filter((lane) => mask.at([lane])) };
}

function position(w: Writer) {
  const shape = w.shape(0);
  const indices = shape.slice(0, w.below(shape.length + 1)).map((size) => w.below(size));
  const rest = indices.length < shape.length ? shape.slice(indices.length) : undefined;
  return {
    whole: w.value(shape),
    indices,
    rest,
    text: indices.map((each) => (w.chance() ? each : w.index(each))).join(", "),
  };
}

const WRITERS: Record<string, (w: Writer) => void> = {
  broadcast(w) {
    const shape = w.shape(0);
    const own = shape.slice(w.below(shape.length + 1)).map((size) => w.pick([size, size, 1]));
    const x = w.value(own.length === 0 && w.chance() ? undefined : own);
    const at = (indices: Indices): number =>
      x.at(indices.slice(shape.length - own.length).map((index, dim) => index % own[dim]));
    w.check(`vector.broadcast ${x.name} : ${x.type} to ${w.typeOf(shape)}`, shape, at);
  },
  transpose(w) {
    const shape = w.shape();
    const [x, order] = [w.value(shape), w.shuffled(range(shape.length))];
    const result = pickAll(shape, order);
    const at = (indices: Indices): number => x.at(order.map((_, dim) => indices[order.indexOf(dim)]));
    w.check(`vector.transpose ${x.name}, [${order}] : ${x.type} to ${w.typeOf(result)}`, result, at);
  },
  shape_cast(w) {
    const own = w.shape(0);
    const [shape, result] = w.shuffled([own, w.pick([[product(own)], w.shuffled([...own, 1])])]);
    const x = w.value(shape);
    w.check(`vector.shape_cast ${x.name} : ${x.type} to ${w.typeOf(result)}`, result, (indices) =>
      x.at(unflat(shape, flat(result, indices))),
    );
  },
  bitcast(w) {
    const [narrow, wide] = w.pick([
      ["i8", "i32"],
      ["i4", "i8"],
      ["i8", "i24"],
      ["i4", "i24"],
    ]);
    const [shape, parts] = [w.shape(), widthOf(wide) / widthOf(narrow)];
    const x = w.value(shape.with(-1, shape.at(-1)! * parts), narrow);
    w.element = wide;
    const part = (indices: Indices, n: number): bigint =>
      BigInt.asUintN(widthOf(narrow), BigInt(x.at(indices.with(-1, indices.at(-1)! * parts + n))));
    const at = (indices: Indices): number =>
      w.wrap(range(parts).reduce((bits, n) => bits | (part(indices, n) << BigInt(n * widthOf(narrow))), 0n));
    w.check(`vector.bitcast ${x.name} : ${x.type} to ${w.typeOf(shape)}`, shape, at);
  },
  shuffle(w) {
    const [first, ...rest] = w.shape();
    const second = 1 + w.below(3);
    const [x, y] = [first, second].map((size) => w.value([size, ...rest]));
    const mask = range(1 + w.below(2 * first)).map(() => w.below(first + second));
    const at = ([n, ...others]: Indices): number =>
      mask[n] < first ? x.at([mask[n], ...others]) : y.at([mask[n] - first, ...others]);
    w.check(`vector.shuffle ${x.name}, ${y.name} [${mask}] : ${x.type}, ${y.type}`, [mask.length, ...rest], at);
  },
  interleave(w) {
    const shape = w.shape();
    const [both, result] = [[w.value(shape), w.value(shape)], shape.with(-1, 2 * shape.at(-1)!)];
    const at = (indices: Indices): number => both[indices.at(-1)! % 2].at(indices.with(-1, indices.at(-1)! >> 1));
    w.check(`vector.interleave ${both.map(({ name }) => name)} : ${both[0].type} -> ${w.typeOf(result)}`, result, at);
  },
  deinterleave(w) {
    const shape = w.shape();
    const x = w.value(shape.with(-1, 2 * shape.at(-1)!));
    const pair = w.op(`vector.deinterleave ${x.name} : ${x.type} -> ${w.typeOf(shape)}`, 2);
    for (const n of [0, 1])
      w.print(`${pair}#${n}`, shape, (indices) => x.at(indices.with(-1, 2 * indices.at(-1)! + n)));
  },
  from_elements(w) {
    const shape = range(w.below(3)).map(() => 1 + w.below(4));
    const [x, count] = [w.value(shape), product(shape)];
    const [parts, order] = [w.op(`vector.to_elements ${x.name} : ${x.type}`, count), w.shuffled(range(count))];
    w.check(`vector.from_elements ${order.map((n) => `${parts}#${n}`)} : ${x.type}`, shape, (indices) =>
      x.at(unflat(shape, order[flat(shape, indices)])),
    );
  },
  extract(w) {
    const { whole, indices, rest, text } = position(w);
    w.check(`vector.extract ${whole.name}[${text}] : ${w.typeOf(rest)} from ${whole.type}`, rest, (inner) =>
      whole.at([...indices, ...inner]),
    );
  },
  insert(w) {
    const { whole, indices, rest, text } = position(w);
    const x = w.value(rest);
    const at = (all: Indices): number =>
      indices.every((each, dim) => each === all[dim]) ? x.at(all.slice(indices.length)) : whole.at(all);
    w.check(`vector.insert ${x.name}, ${whole.name} [${text}] : ${x.type} into ${whole.type}`, whole.shape, at);
  },
  extract_strided_slice(w) {
    const shape = w.shape();
    const offsets = shape.slice(0, 1 + w.below(shape.length)).map((size) => w.below(size));
    const sizes = offsets.map((offset, dim) => 1 + w.below(shape[dim] - offset));
    const [x, result] = [w.value(shape), shape.map((size, dim) => sizes[dim] ?? size)];
    const lists = `{offsets = [${offsets}], sizes = [${sizes}], strides = [${sizes.map(() => 1)}]}`;
    w.check(`vector.extract_strided_slice ${x.name} ${lists} : ${x.type} to ${w.typeOf(result)}`, result, (indices) =>
      x.at(indices.map((each, dim) => each + (offsets[dim] ?? 0))),
    );
  },
  insert_strided_slice(w) {
    const shape = w.shape();
    const [offsets, lead] = [shape.map((size) => w.below(size)), w.below(shape.length)];
    const sizes = shape.map((size, dim) => (dim < lead ? 1 : 1 + w.below(size - offsets[dim])));
    const [x, whole] = [w.value(sizes.slice(lead)), w.value(shape)];
    const at = (indices: Indices): number => {
      const inner = indices.map((each, dim) => each - offsets[dim]);
      return inner.every((each, dim) => each >= 0 && each < sizes[dim]) ? x.at(inner.slice(lead)) : whole.at(indices);
    };
    const lists = `{offsets = [${offsets}], strides = [${sizes.slice(lead).map(() => 1)}]}`;
    w.check(`vector.insert_strided_slice ${x.name}, ${whole.name} ${lists} : ${x.type} into ${whole.type}`, shape, at);
  },
  create_mask(w) {
    const shape = w.shape(0);
    const sizes = (shape.length > 0 ? shape : [1]).map((size) => w.below(size + 3) - 1);
    w.element = "i1";
    w.check(`vector.create_mask ${w.indices(sizes)} : ${w.typeOf(shape)}`, shape, (indices) =>
      Number(sizes.every((size, dim) => (indices[dim] ?? 0) < size)),
    );
  },
  constant_mask(w) {
    const shape = w.shape();
    const sizes = w.below(5) === 0 ? shape.map(() => 0) : shape.map((size) => 1 + w.below(size));
    w.element = "i1";
    w.check(`vector.constant_mask [${sizes}] : ${w.typeOf(shape)}`, shape, (indices) =>
      Number(sizes.every((size, dim) => indices[dim] < size)),
    );
  },
  step(w) {
    const shape = w.shape(1, 1);
    w.element = "index";
    w.check(`vector.step : ${w.typeOf(shape)}`, shape, ([lane]) => lane);
  },
  fma(w) {
    const shape = w.shape(0);
    w.element = w.pick(["f16", "f32", "f64"]);
    const [x, y, z] = range(3).map(() => w.value(shape));
    w.check(`vector.fma ${x.name}, ${y.name}, ${z.name} : ${x.type}`, shape, (at) => x.at(at) * y.at(at) + z.at(at));
  },
  reduction(w) {
    const [{ kind, combine, value }, shape] = [w.kind(), w.chance() ? w.shape(0, 1) : [4 * w.shape(1, 1)[0]]];
    const [x, acc] = [value(shape), w.chance() ? value(undefined) : undefined];
    const mask = shape.length > 0 && w.chance() ? w.mask(shape) : undefined;
    const elements = [
      ...(acc ? [acc.at([])] : []),
      ...allIndices(shape)
        .filter((at) => mask?.at(at) !== 0)
        .map(x.at),
    ];
    if (elements.length === 0) return WRITERS.reduction(w);
    w.check(
      `vector.reduction <${kind}>, ${x.name}${acc ? `, ${acc.name}` : ""} : ${x.type} into ${w.element}`,
      undefined,
      () => elements.reduce(combine),
      mask,
    );
  },
  multi_reduction(w) {
    const [{ kind, combine, value }, shape] = [w.kind(), w.shape()];
    const kept = range(shape.length).filter(w.chance);
    const result = kept.length > 0 ? pickAll(shape, kept) : undefined;
    const [x, acc, mask] = [value(shape), value(result), w.chance() ? w.mask(shape) : undefined];
    const totals = allIndices(result ?? []).map(acc.at);
    for (const at of allIndices(shape).filter((each) => mask?.at(each) !== 0)) {
      const place = flat(result ?? [], pickAll(at, kept));
      totals[place] = combine(totals[place], x.at(at));
    }
    const summed = range(shape.length).filter((dim) => !kept.includes(dim));
    w.check(
      `vector.multi_reduction <${kind}>, ${x.name}, ${acc.name} [${summed}] : ${x.type} to ${acc.type}`,
      result,
      (at) => totals[flat(result ?? [], at)],
      mask,
    );
  },
  scan(w) {
    const [{ kind, combine, value }, shape, inclusive] = [w.kind(), w.shape(), w.chance()];
    const dim = w.below(shape.length);
    const [x, first] = [value(shape), value(shape.toSpliced(dim, 1))];
    const at = (indices: Indices): number => {
      const before = range(indices[dim]).map((n) => x.at(indices.with(dim, n)));
      return (inclusive ? [...before, x.at(indices)] : [first.at(indices.toSpliced(dim, 1)), ...before]).reduce(
        combine,
      );
    };
    const pair = w.op(
      `vector.scan <${kind}>, ${x.name}, ${first.name} {inclusive = ${inclusive}, reduction_dim = ${dim}} : ${x.type}, ${first.type}`,
      2,
    );
    w.print(`${pair}#0`, shape, at);
    w.print(`${pair}#1`, first.shape, (indices) => at(indices.toSpliced(dim, 0, shape[dim] - 1)));
  },
  outerproduct(w) {
    const [{ kind, combine, value }, shape] = [w.kind(), w.shape(1, 2)];
    const [x, y] = [value([shape[0]]), value(shape.length > 1 ? [shape[1]] : undefined)];
    const acc = w.chance() ? value(shape) : undefined;
    const mask = acc && w.chance() ? w.mask(shape) : undefined;
    const at = (indices: Indices): number => {
      const term = w.wrap(BigInt(x.at(indices.slice(0, 1)) * y.at(indices.slice(1))));
      return !acc ? term : mask?.at(indices) === 0 ? acc.at(indices) : combine(term, acc.at(indices));
    };
    w.check(
      `vector.outerproduct ${x.name}, ${y.name}${acc ? `, ${acc.name} {kind = #vector.kind<${kind}>}` : ""} : ${x.type}, ${y.type}`,
      shape,
      at,
      mask,
    );
  },
  contract(w) {
    const [{ kind, combine, value }, sizes] = [w.kind(), w.shape(1, 4)];
    // Each loop is summed, or belongs to both factors, to the left one or to the right one.
    const roles = w.shuffled(sizes.map((_, n) => (n === 0 ? "lr" : w.pick(["lr", "lra", "la", "ra"]))));
    const [left, right, kept] = [..."lra"].map((letter) =>
      w.shuffled(range(sizes.length).filter((loop) => roles[loop].includes(letter))),
    );
    const [x, y] = [left, right].map((loops) => value(pickAll(sizes, loops)));
    const result = kept.length > 0 ? pickAll(sizes, kept) : undefined;
    if (w.chance()) w.element = isFloat(w.element) ? "f64" : "i64";
    const [acc, mask] = [value(result), w.chance() ? w.mask(sizes) : undefined];
    const totals = allIndices(result ?? []).map(acc.at);
    for (const at of allIndices(sizes).filter((each) => mask?.at(each) !== 0)) {
      const place = flat(result ?? [], pickAll(at, kept));
      totals[place] = combine(totals[place], w.wrap(BigInt(x.at(pickAll(at, left)) * y.at(pickAll(at, right)))));
    }
    const iterators = roles.map((role) => (role === "lr" ? '"reduction"' : '"parallel"'));
    const traits = `{indexing_maps = [${[left, right, kept].map((loops) => mapText(sizes.length, loops))}], iterator_types = [${iterators}], kind = #vector.kind<${kind}>}`;
    w.check(
      `vector.contract ${traits} ${x.name}, ${y.name}, ${acc.name} : ${x.type}, ${y.type} into ${acc.type}`,
      result,
      (at) => totals[flat(result ?? [], at)],
      mask,
    );
  },
  transfer_read(w) {
    const { shape, memory, address, outer, rest, isOn, placeOf } = transfer(w, true);
    const [padding, passthru] = [w.value(undefined), outer && w.chance() ? w.value(shape) : undefined];
    const at = (indices: Indices): number =>
      passthru && !isOn(indices) ? passthru.at(indices) : (memory.data[placeOf(indices) ?? -1] ?? padding.at([]));
    w.check(
      `vector.transfer_read ${address}, ${padding.name}${rest} : ${memory.type}, ${w.typeOf(shape)}`,
      shape,
      at,
      outer,
      passthru,
    );
  },
  transfer_write(w) {
    const { shape, memory, address, outer, rest, placeOf } = transfer(w, false);
    const x = w.value(shape);
    const text = `vector.transfer_write ${x.name}, ${address}${rest} : ${x.type}, ${memory.type}`;
    w.op(outer ? `vector.mask ${outer.name} { ${text} } : ${outer.type}` : text, 0);
    for (const at of allIndices(shape)) if (placeOf(at) !== undefined) memory.data[placeOf(at)!] = x.at(at);
    memory.print();
  },
  load(w) {
    const { shape, memory, address, placeOf } = block(w);
    w.check(`vector.load ${address} : ${memory.type}, ${w.typeOf(shape)}`, shape, (at) => memory.data[placeOf(at)]);
  },
  store(w) {
    const { shape, memory, address, placeOf, value } = block(w);
    w.op(`vector.store ${value.name}, ${address} : ${memory.type}, ${value.type}`, 0);
    for (const at of allIndices(shape)) memory.data[placeOf(at)] = value.at(at);
    memory.print();
  },
  maskedload(w) {
    const { shape, memory, address, placeOf, mask, value } = block(w);
    const text = `vector.maskedload ${address}, ${mask.name}, ${value.name} : ${memory.type}, ${mask.type}, ${value.type} into ${value.type}`;
    w.check(text, shape, (at) => (mask.at(at) ? memory.data[placeOf(at)] : value.at(at)));
  },
  maskedstore(w) {
    const { shape, memory, address, placeOf, mask, value } = block(w);
    w.op(`vector.maskedstore ${address}, ${mask.name}, ${value.name} : ${memory.type}, ${mask.type}, ${value.type}`, 0);
    for (const at of allIndices(shape).filter(mask.at)) memory.data[placeOf(at)] = value.at(at);
    memory.print();
  },
  gather(w) {
    const { shape, memory, mask, value, text, placeOf } = scattered(w);
    w.check(`vector.gather ${text} into ${value.type}`, shape, (at) =>
      mask.at(at) ? memory.data[placeOf(at)] : value.at(at),
    );
  },
  scatter(w) {
    const { shape, memory, mask, value, text, placeOf } = scattered(w);
    w.op(`vector.scatter ${text}`, 0);
    for (const at of allIndices(shape).filter(mask.at)) memory.data[placeOf(at)] = value.at(at);
    memory.print();
  },
  expandload(w) {
    const { count, memory, value, text, on } = packed(w);
    w.check(`vector.expandload ${text} into ${value.type}`, [count], ([lane]) =>
      on.includes(lane) ? memory.data[1 + on.indexOf(lane)] : value.at([lane]),
    );
  },
  compressstore(w) {
    const { memory, value, text, on } = packed(w);
    w.op(`vector.compressstore ${text}`, 0);
    on.forEach((lane, n) => (memory.data[1 + n] = value.at([lane])));
    memory.print();
  },
};

/** `rounds` programs for each op. */
export function vectorPrograms(seed: number, rounds: number, { large = false } = {}): VectorProgram[] {
  return Object.entries(WRITERS).flatMap(([op, write], number) =>
    range(rounds).map((round) => {
      const w = new Writer((seed * 1009 + round) * 101 + number, large);
      write(w);
      const name = `${op}_${large ? "large" : "small"}_${round}`;
      return {
        op,
        name,
        text: `func.func @${name}() {\n${w.lines.join("\n")}\nreturn\n}\n`,
        expected: w.printed.join("\n"),
      };
    }),
  );
}

/** One module whose `main` runs all the programs, each after a line with its name. */
export const moduleOf = (programs: readonly VectorProgram[]): string =>
  `${programs.map(({ text }) => text).join("")}func.func @main() {
    ${programs.map(({ name }) => `vector.print str "@${name}\\n"\ncall @${name}() : () -> ()`).join("\n")}
    return
  }`;

/** The programs for which the output of that module is wrong, with what they printed. The sign of 0 is left out. */
export function wrongPrograms(
  programs: readonly VectorProgram[],
  output: string,
): (VectorProgram & { actual?: string })[] {
  const printed = output
    .replace(/-0\b/g, "0")
    .split(/^@.*\n/m)
    .slice(1);
  return programs
    .map((program, n) => ({ ...program, actual: printed[n]?.slice(0, -1) }))
    .filter(({ actual, expected }) => actual !== expected);
}
