// Random loop nests over buffers that may overlap, of the kinds that the back end reorders and vectorizes.
import { seededNumbers } from "./running.js";

const TYPES = ["f32", "f32", "f64", "i32", "i32", "i8", "i16", "i64"];
const SIDE = 44;

/** `@main` runs one nest, and returns the buffers that it may have changed, and what it reduced. */
export function randomLoopProgram(seed) {
  const { below } = seededNumbers(seed);
  const pick = (items) => items[below(items.length)];
  const type = pick(TYPES);
  const isFloat = type[0] === "f";
  const shape = pick([`${SIDE}x${SIDE}`, `${SIDE}x${SIDE}`, "?x?"]);
  const view = `memref<${shape}x${type}, strided<[${pick([SIDE, "?"])}, 1], offset: ?>>`;
  const whole = `memref<${SIDE * (SIDE + 2)}x${type}>`;
  const lines = [];
  let count = 0;
  const emit = (text) => (lines.push(`%v${++count} = ${text}`), `%v${count}`);
  const number = (value, of = type) => emit(`arith.constant ${of[0] === "f" ? value.toFixed(2) : value} : ${of}`);

  function subscript(counters, preferred) {
    const counter = below(4) > 0 && preferred ? preferred : pick(counters);
    const choice = below(14);
    if (choice === 0) return number(below(4), "index");
    if (choice === 1) return emit(`arith.addi ${counter}, ${number(1 + below(3), "index")} : index`);
    if (choice === 2) return emit(`arith.subi ${number(SIDE - 1, "index")}, ${counter} : index`);
    if (choice === 3)
      return emit(
        `arith.remui ${emit(`arith.addi ${counter}, ${pick(counters)} : index`)}, ${number(SIDE, "index")} : index`,
      );
    return counter;
  }
  const element = (counters, buffer, preferred = []) =>
    `${buffer}[${[0, 1].map((dim) => subscript(counters, preferred[dim])).join(", ")}] : ${view}`;
  const OPS = isFloat
    ? ["addf", "addf", "mulf", "subf", "maximumf", "minnumf"]
    : ["addi", "addi", "muli", "subi", "xori", "maxsi", "minui"];
  const combine = (lhs, rhs) => emit(`arith.${pick(OPS)} ${lhs}, ${rhs} : ${type}`);

  function value(counters, depth) {
    const choice = below(depth === 0 ? 6 : 13);
    const inner = () => value(counters, depth - 1);
    if (choice < 4)
      return emit(
        `memref.load ${element(counters, pick(["%b", "%b", "%c", "%c", "%c", "%a"]), [undefined, pick(counters)])}`,
      );
    if (choice === 4) return number(below(5) - 2);
    if (choice === 5) {
      const integer = emit(`arith.index_cast ${pick(counters)} : index to ${isFloat ? "i32" : type}`);
      return isFloat ? emit(`arith.sitofp ${integer} : i32 to ${type}`) : integer;
    }
    if (choice < 11) return combine(inner(), inner());
    const [lhs, rhs] = [inner(), inner()];
    const test = emit(`arith.${isFloat ? "cmpf olt" : "cmpi slt"}, ${lhs}, ${rhs} : ${type}`);
    if (choice === 11) return emit(`arith.select ${test}, ${lhs}, ${inner()} : ${type}`);
    const result = emit(`scf.if ${test} -> ${type} {`);
    lines.push(`scf.yield ${combine(lhs, rhs)} : ${type}`, "} else {", `scf.yield ${rhs} : ${type}`, "}");
    return result;
  }

  function range(counters) {
    const upper = pick([
      ...counters.slice(0, 1),
      "%n",
      "%n",
      "%m",
      ...[1, 3, 8, 17, 37, 40].map((size) => () => number(size, "index")),
    ]);
    return `${number(pick([0, 0, 0, 1]), "index")} to ${typeof upper === "string" ? upper : upper()} step ${number(below(12) === 0 ? 2 : 1, "index")}`;
  }

  function reduction(counters, initial) {
    const [counter, total] = [`%i${++count}`, `%t${count}`];
    const result = emit(`scf.for ${counter} = ${range(counters)} iter_args(${total} = ${initial}) -> ${type} {`);
    lines.push(`scf.yield ${combine(total, value([...counters, counter], 1))} : ${type}`, "}");
    return result;
  }

  function statement(counters) {
    const target = element(counters, below(8) === 0 ? "%b" : "%a", [pick(counters), pick(counters)]);
    const computed = below(5) === 0 ? reduction(counters, value(counters, 0)) : value(counters, 1 + below(2));
    lines.push(
      `memref.store ${below(2) === 0 ? combine(emit(`memref.load ${target}`), computed) : computed}, ${target}`,
    );
  }

  function nest(counters, depth) {
    const counter = `%i${++count}`;
    lines.push(`scf.for ${counter} = ${range(counters)} {`);
    const inside = [...counters, counter];
    if (below(8) === 0) statement(inside);
    if (depth > 1) nest(inside, depth - 1);
    else statement(inside);
    lines.push("}");
  }

  nest([], 1 + below(3));
  const total = reduction([], number(1));
  const viewOf = (name, source, offset) => `
  ${name}s = memref.reinterpret_cast ${source} to offset: [${offset}], sizes: [${SIDE}, ${SIDE}], strides: [${SIDE}, 1] : ${whole} to memref<${SIDE}x${SIDE}x${type}, strided<[${SIDE}, 1], offset: ${offset}>>
  ${name} = memref.cast ${name}s : memref<${SIDE}x${SIDE}x${type}, strided<[${SIDE}, 1], offset: ${offset}>> to ${view}`;
  const fill = (buffer, factor) => `
    %p${factor} = arith.muli %word, %k${factor} : i32
    %r${factor} = arith.remui %p${factor}, %k13 : i32
    %e${factor} = ${isFloat ? `arith.sitofp %r${factor} : i32 to ${type}` : type === "i32" ? `arith.addi %r${factor}, %k3 : i32` : `arith.${type === "i64" ? "extui" : "trunci"} %r${factor} : i32 to ${type}`}
    ${isFloat ? `%s${factor} = arith.divf %e${factor}, %seven : ${type}` : ""}
    memref.store %${isFloat ? "s" : "e"}${factor}, ${buffer}[%i] : ${whole}`;
  return `func.func private @nest(%a: ${view}, %b: ${view}, %c: ${view}, %n: index, %m: index) -> ${type} {
  ${lines.join("\n  ")}
  return ${total} : ${type}
}
func.func @main() -> (${whole}, ${whole}, ${type}) {
  %x = memref.alloc() : ${whole}
  %y = memref.alloc() : ${whole}
  ${[3, 5, 13].map((k) => `%k${k} = arith.constant ${k} : i32`).join("\n  ")}
  ${isFloat ? `%seven = arith.constant 7.0 : ${type}` : ""}
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %size = arith.constant ${SIDE * (SIDE + 2)} : index
  scf.for %i = %zero to %size step %one {
    %word = arith.index_cast %i : index to i32${fill("%x", 3)}${fill("%y", 5)}
  }${viewOf("%a", "%x", 1)}${viewOf("%b", pick(["%y", "%y", "%y", "%x"]), pick([0, 1, 2, SIDE]))}${viewOf("%c", "%y", 3)}
  %n = arith.constant ${pick([0, 2, 19, 33, 40])} : index
  %m = arith.constant ${pick([5, 16, 39])} : index
  %total = func.call @nest(%a, %b, %c, %n, %m) : (${view}, ${view}, ${view}, index, index) -> ${type}
  return %x, %y, %total : ${whole}, ${whole}, ${type}
}`;
}
