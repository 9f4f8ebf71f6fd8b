// Programs on tensors that print what they compute, one element to a line.
import fc from "fast-check";

const times = <Item>(count: number, make: (n: number) => Item): Item[] =>
  Array.from({ length: count }, (_, n) => make(n));
export const volume = (shape: readonly number[]): number => shape.reduce((all, size) => all * size, 1);

export interface Tensor {
  name: string;
  shape: number[];
  type: string;
}

export class Program {
  readonly lines: string[] = [];
  readonly element: string;
  #count = 0;

  constructor(element: string) {
    this.element = element;
  }

  /** With `hidden`, the type states no size. */
  typeOf = (shape: readonly number[], hidden = false): string =>
    `tensor<${shape.map((size) => `${hidden ? "?" : size}x`).join("")}${this.element}>`;

  emit(text: string): string {
    this.lines.push(`%v${this.#count} = ${text}`);
    return `%v${this.#count++}`;
  }

  tensor = (text: string, shape: number[], type = this.typeOf(shape)): Tensor => ({
    name: this.emit(text),
    shape,
    type,
  });

  hide({ name, shape, type }: Tensor): Tensor {
    const hidden = this.typeOf(shape, true);
    return this.tensor(`tensor.cast ${name} : ${type} to ${hidden}`, shape, hidden);
  }

  constant(shape: number[], values: readonly number[]): Tensor {
    const spell = (value: number): string => (this.element === "i32" ? `${value}` : value.toFixed(3));
    const nested = (dim: number, start: number): string =>
      dim === shape.length
        ? spell(values[start])
        : `[${times(shape[dim], (n) => nested(dim + 1, start * shape[dim] + n))}]`;
    return this.tensor(
      `arith.constant dense<${values.length === 1 ? spell(values[0]) : nested(0, 0)}> : ${this.typeOf(shape)}`,
      shape,
    );
  }

  empty = (shape: number[]): Tensor => this.tensor(`tensor.empty() : ${this.typeOf(shape)}`, shape);

  print({ name, shape, type }: Tensor): void {
    const [zero, one, ...sizes] = [0, 1, ...shape].map((size) => this.emit(`arith.constant ${size} : index`));
    this.lines.push(...sizes.map((size, dim) => `scf.for %i${dim} = ${zero} to ${size} step ${one} {`));
    const element = this.emit(`tensor.extract ${name}[${shape.map((_, dim) => `%i${dim}`)}] : ${type}`);
    this.lines.push(`vector.print ${element} : ${this.element}`, ...shape.map(() => "}"));
  }

  toString = (): string => `func.func @main() {\n${this.lines.join("\n")}\nreturn\n}`;
}

const group = (tensors: readonly Tensor[]): string =>
  `(${tensors.map(({ name }) => name)} : ${tensors.map(({ type }) => type)})`;
export const insAndOuts = (inputs: readonly Tensor[], output: Tensor): string =>
  `ins${group(inputs)} outs${group([output])}`;

/** Adds a random graph of structured ops on `i32` matrices, and prints some of its results. */
function addRandomOps(program: Program, choices: readonly number[]): void {
  let drawn = 0;
  const below = (limit: number): number => choices[drawn++ % choices.length] % limit;
  const pick = <Item>(items: readonly Item[]): Item => items[below(items.length)];
  const data = (shape: number[]): Tensor =>
    program.constant(
      shape,
      times(below(4) === 0 ? 1 : volume(shape), () => below(19) - 9),
    );
  const pool: Tensor[] = [];
  /** Mostly the latest, so that chains form. */
  const operand = (shape: number[]): Tensor => {
    const fitting = pool.filter((each) => `${each.shape}` === `${shape}`);
    return fitting.length === 0 || below(6) === 0
      ? data(shape)
      : below(3) > 0
        ? fitting[fitting.length - 1]
        : pick(fitting);
  };
  const maybeHidden = (tensor: Tensor): Tensor => (below(4) === 0 ? program.hide(tensor) : tensor);
  const shown = ({ name, shape, type }: Tensor): Tensor =>
    program.tensor(`tensor.cast ${name} : ${type} to ${program.typeOf(shape)}`, shape);
  const exact = (shape: number[]): Tensor => {
    const tensor = operand(shape);
    return tensor.type.includes("?") ? shown(tensor) : tensor;
  };
  const output = (shape: number[]): Tensor => maybeHidden(below(3) === 0 ? operand(shape) : program.empty(shape));
  const giving = (head: string, inputs: Tensor[], init: Tensor, body = ""): Tensor =>
    program.tensor(`${head} ${insAndOuts(inputs, init)} ${body} -> ${init.type}`, init.shape, init.type);
  const listing = (head: string, input: Tensor, init: Tensor, list: string): Tensor =>
    program.tensor(`${head} ${insAndOuts([input], init)} ${list}`, init.shape);

  const makers: ((rows: number, columns: number) => Tensor)[] = [
    (m, n) =>
      giving(`linalg.${pick(["add", "sub", "mul", "max"])}`, [operand([m, n]), operand([m, n])], output([m, n])),
    (m, n) => giving("linalg.matmul", [operand([m, 3]), operand([3, n])], operand([m, n])),
    (m, n) => giving("linalg.copy", [operand([m, n])], output([m, n])),
    (m, n) => giving("linalg.conv_1d", [operand([3]), operand([2])], m === n ? data([2]) : operand([2])),
    (m, n) => listing("linalg.transpose", exact([n, m]), program.empty([m, n]), "permutation = [1, 0]"),
    (m, n) => listing("linalg.broadcast", exact([n]), program.empty([m, n]), "dimensions = [0]"),
    (m, n) => listing("linalg.broadcast", exact([m]), program.empty([m, n]), "dimensions = [1]"),
    (m, n) => listing("linalg.reduce { arith.addi }", exact([m, n]), exact([m]), "dimensions = [1]"),
    (m, n) =>
      program.tensor(`arith.subi ${exact([m, n]).name}, ${exact([m, n]).name} : ${program.typeOf([m, n])}`, [m, n]),
    (m, n) =>
      giving(
        "linalg.fill",
        [{ name: program.emit(`arith.constant ${below(9)} : i32`), shape: [], type: "i32" }],
        output([m, n]),
      ),
    (m, n) => {
      const [flipsInput, flipsOutput, readsInit] = times(3, () => below(2) === 0);
      const maps = [flipsInput ? "j, i" : "i, j", "j", flipsOutput ? "j, i" : "i, j"].map(
        (results) => `affine_map<(i, j) -> (${results})>`,
      );
      const inputs = [operand(flipsInput ? [n, m] : [m, n]), operand([n])];
      const body = `{
        ^bb0(%a: i32, %b: i32, %old: i32):
          %at = linalg.index ${below(2)} : index
          %n = arith.index_cast %at : index to i32
          %p = arith.muli %a, %n : i32
          %q = arith.addi %p, ${readsInit ? "%old" : "%b"} : i32
          linalg.yield %q : i32
        }`;
      const init = (readsInit ? operand : output)(flipsOutput ? [n, m] : [m, n]);
      return giving(
        `linalg.generic {indexing_maps = [${maps}], iterator_types = ["parallel", "parallel"]}`,
        inputs,
        init,
        body,
      );
    },
  ];
  const sizes = [2 + below(2), 2 + below(2)];
  for (let count = 0; count < 10; count++)
    pool.push(pick(makers)(...((below(5) === 0 ? [sizes[1], sizes[0]] : [sizes[0], sizes[1]]) as [number, number])));
  for (const tensor of [pick(pool), ...pool.slice(-2)]) program.print(tensor);
}

/** A program with `count` such graphs. `SEED` in the environment chooses others. */
export function randomProgram(count: number): Program {
  const program = new Program("i32");
  const choices = fc.array(fc.nat(9999), { minLength: 400, maxLength: 400 });
  const seed = Number(process.env.SEED ?? 1);
  for (const drawn of fc.sample(choices, { seed, numRuns: count, unbiased: true })) addRandomOps(program, drawn);
  return program;
}
