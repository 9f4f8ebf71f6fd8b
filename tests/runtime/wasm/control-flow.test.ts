import { expect } from "chai";
import { compiled, seededNumbers } from "../../support/running.js";

const FUEL = 300;

/** Each block mixes its number into a hash, swaps two arguments, and goes where the hash says until the fuel is gone. */
function graphFunction(name, edges) {
  const blocks = edges.map((targets, n) => {
    const jump = (target) => `^b${target}(%left${n}, %y${n}, %hash${n} : i32, i32, i32)`;
    const cases = targets.slice(1).map((target, at) => `, ${at + 1}: ${jump(target)}`);
    return `^b${n}(%fuel${n}: i32, %x${n}: i32, %y${n}: i32):
      %number${n} = arith.constant ${n} : i32
      %count${n} = arith.constant ${targets.length} : i32
      %mixed${n} = arith.muli %x${n}, %prime : i32
      %hash${n} = arith.addi %mixed${n}, %number${n} : i32
      %left${n} = arith.subi %fuel${n}, %one : i32
      %done${n} = arith.cmpi eq, %left${n}, %zero : i32
      cf.cond_br %done${n}, ^exit(%hash${n} : i32), ^choose${n}
    ^choose${n}:
      %high${n} = arith.shrui %hash${n}, %shift : i32
      %way${n} = arith.remui %high${n}, %count${n} : i32
      cf.switch %way${n} : i32, [default: ${jump(targets[0])}${cases.join("")}]`;
  });
  return `func.func @${name}(%seed: i32) -> i32 {
    ${Object.entries({ zero: 0, one: 1, shift: 9, prime: 16777619, fuel: FUEL })
      .map(([each, value]) => `%${each} = arith.constant ${value} : i32`)
      .join("\n")}
    cf.br ^b0(%fuel, %seed, %one : i32, i32, i32)
    ${blocks.join("\n")}
  ^exit(%result: i32):
    return %result : i32
  }`;
}

function walk(edges, seed) {
  for (let [block, fuel, x, y] = [0, FUEL, seed, 1]; ;) {
    const hash = (Math.imul(x, 16777619) + block) | 0;
    if (--fuel === 0) return hash;
    [block, x, y] = [edges[block][(hash >>> 9) % edges[block].length], y, hash];
  }
}

async function checkGraphs(graphs) {
  const program = await compiled(graphs.map((edges, n) => graphFunction(`g${n}`, edges)).join("\n"));
  graphs.forEach((edges, n) => {
    for (const seed of [1, 77, -5])
      expect(program.get(`g${n}`)(seed), JSON.stringify(edges)).to.equal(walk(edges, seed));
  });
}

describe("compiled control flow", () => {
  it("follows random graphs, which are seldom reducible", () => {
    const { below } = seededNumbers(2);
    const graph = (size) => Array.from({ length: size }, () => Array.from({ length: 1 + below(5) }, () => below(size)));
    return checkGraphs(Array.from({ length: 30 }, (_, n) => graph(1 + (n % 10))));
  });

  it("follows a graph whose loops nest as deep as it is long", () => {
    const length = 60;
    return checkGraphs([
      Array.from({ length }, (_, n) => [Math.max(n - 1, 0), ...Array(3).fill(Math.min(n + 1, length - 1))]),
    ]);
  });

  it("recurses, calls indirectly and gives several results", async () => {
    const program = await compiled(
      `
      func.func private @fibonacci(%n: i32) -> (i64, i64) {
        %zero = arith.constant 0 : i32
        %one = arith.constant 1 : i32
        %isFirst = arith.cmpi eq, %n, %zero : i32
        %pair:2 = scf.if %isFirst -> (i64, i64) {
          %a = arith.constant 0 : i64
          %b = arith.constant 1 : i64
          scf.yield %a, %b : i64, i64
        } else {
          %m = arith.subi %n, %one : i32
          %a, %b = func.call @fibonacci(%m) : (i32) -> (i64, i64)
          %c = arith.addi %a, %b : i64
          scf.yield %b, %c : i64, i64
        }
        return %pair#0, %pair#1 : i64, i64
      }
      func.func private @host(i32) -> (i64, i64)
      func.func @main(%own: i1, %n: i32) -> (i64, i64) {
        %f = constant @fibonacci : (i32) -> (i64, i64)
        %g = constant @host : (i32) -> (i64, i64)
        %chosen = arith.select %own, %f, %g : (i32) -> (i64, i64)
        %r:2 = call_indirect %chosen(%n) : (i32) -> (i64, i64)
        return %r#0, %r#1 : i64, i64
      }`,
      { imports: { host: (n) => [n, -n] } },
    );
    expect(program.get("main")(true, 90)).to.eql([2880067194370816120n, 4660046610375530309n]);
    expect(program.get("main")(false, 90)).to.eql([90n, -90n]);
  });

  it("gives each call of a small recursive function its own values and its own stack slot", async () => {
    const { get } = await compiled(`
      func.func @weigh(%n: i32) -> i32 {
        %one = arith.constant 1 : i32
        %slot = memref.alloca() : memref<2xi32>
        %at = arith.constant 1 : index
        memref.store %n, %slot[%at] : memref<2xi32>
        %last = arith.cmpi sle, %n, %one : i32
        cf.cond_br %last, ^leaf, ^deeper
      ^leaf:
        return %one : i32
      ^deeper:
        %less = arith.subi %n, %one : i32
        %first = func.call @weigh(%less) : (i32) -> i32
        %half = arith.shrsi %n, %one : i32
        %second = func.call @weigh(%half) : (i32) -> i32
        %own = memref.load %slot[%at] : memref<2xi32>
        %product = arith.muli %second, %own : i32
        %sum = arith.addi %first, %product : i32
        return %sum : i32
      }`);
    const weigh = (n) => (n <= 1 ? 1 : weigh(n - 1) + weigh(n >> 1) * n);
    const sizes = [1, 2, 3, 7, 20];
    expect(sizes.map((n) => get("weigh")(n))).to.eql(sizes.map(weigh));
  });

  it("passes more values than an engine's limit", async () => {
    const names = Array.from({ length: 1100 }, (_, n) => `%${n}`);
    const types = names.map(() => "i32").join();
    const program = await compiled(`func.func @reverse(${names.map((name) => `${name}: i32`)}) -> (${types}) {
      return ${names.toReversed()} : ${types}
    }`);
    const args = [...names.keys()];
    expect(program.get("reverse")(...args)).to.eql(args.toReversed());
  });

  it("counts up to the top of a type without overflow", async () => {
    const counting = (
      name,
      type,
      flag = "",
    ) => `func.func @${name}(%from: ${type}, %to: ${type}, %step: ${type}) -> (i32, ${type}) {
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %r:2 = scf.for ${flag} %i = %from to %to step %step iter_args(%n = %zero, %last = %to) -> (i32, ${type}) : ${type} {
        %next = arith.addi %n, %one : i32
        scf.yield %next, %i : i32, ${type}
      }
      return %r#0, %r#1 : i32, ${type}
    }`;
    const { get } = await compiled(
      [counting("a", "i8"), counting("b", "i32"), counting("c", "i32", "unsigned"), counting("d", "i128")].join("\n"),
    );
    expect(get("a")(-128, 127, 100)).to.eql([3, 72]);
    expect(get("a")(5, -5, 1)).to.eql([0, -5]);
    expect(get("b")(-(2 ** 31), 2 ** 31 - 1, 2 ** 30)).to.eql([4, 2 ** 30]);
    expect(get("c")(2 ** 31 - 1, 2 ** 32 - 1, 2 ** 30)).to.eql([2, -(2 ** 30) - 1]);
    expect(get("d")(-(2n ** 70n), 2n ** 127n - 1n, 2n ** 126n)).to.eql([3, 2n ** 127n - 2n ** 70n]);
    expect(() => get("b")(0, 1, 0)).to.throw("'scf.for' op has a step that is not positive");
  });

  it("runs scf's other regions", async () => {
    const { get } = await compiled(`
      func.func @pick(%n: index) -> i32 {
        %r = scf.index_switch %n -> i32
        ${[-1, 0, 2, 3].map((n) => `case ${n} {\n%c = arith.constant ${10 * n} : i32\nscf.yield %c : i32\n}`).join("\n")}
        default {
          %c = arith.constant 99 : i32
          scf.yield %c : i32
        }
        return %r : i32
      }
      func.func @gcd(%x: i32, %y: i32) -> i32 {
        %zero = arith.constant 0 : i32
        %r:2 = scf.while (%a = %x, %b = %y) : (i32, i32) -> (i32, i32) {
          %more = arith.cmpi ne, %b, %zero : i32
          scf.condition(%more) %b, %a : i32, i32
        } do {
        ^bb0(%b: i32, %a: i32):
          %rest = scf.execute_region -> i32 {
            cf.br ^again(%a : i32)
          ^again(%left: i32):
            %less = arith.subi %left, %b : i32
            %isSmall = arith.cmpi slt, %left, %b : i32
            cf.cond_br %isSmall, ^done, ^again(%less : i32)
          ^done:
            scf.yield %left : i32
          }
          scf.yield %b, %rest : i32, i32
        }
        return %r#1 : i32
      }
      func.func @grid(%n: index) -> (index, index) {
        %zero = arith.constant 0 : index
        %one = arith.constant 1 : index
        %r:2 = scf.parallel (%i, %j) = (%zero, %one) to (%n, %n) step (%one, %one) init (%zero, %zero) -> (index, index) {
          %product = arith.muli %i, %j : index
          scf.reduce(%product, %product : index, index) {
          ^bb0(%a: index, %b: index):
            %sum = arith.addi %a, %b : index
            scf.reduce.return %sum : index
          }, {
          ^bb0(%a: index, %b: index):
            %most = arith.maxsi %a, %b : index
            scf.reduce.return %most : index
          }
        }
        return %r#0, %r#1 : index, index
      }`);
    expect([-2, -1, 0, 1, 2, 3, 4, 2 ** 32].map((n) => get("pick")(n))).to.eql([99, -10, 0, 99, 20, 30, 99, 99]);
    expect(get("gcd")(84, 36)).to.equal(12);
    expect(get("grid")(5)).to.eql([100n, 16n]);
  });
});
