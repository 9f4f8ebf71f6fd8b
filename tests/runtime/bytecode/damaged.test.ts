import { expect } from "chai";
import { Context, DiagnosticError, printOperation } from "ods-ts";
import { readBytecode } from "ods-ts/bytecode";
import { assembled, storedBytes, storedOp, varInt, varInts } from "../../support/bytecode.js";

const [ATTRIBUTES, RESULTS, OPERANDS, SUCCESSORS, REGIONS] = [1, 2, 4, 8, 16];
const read = (bytes) => readBytecode(new Context([], { allowUnregistered: true }), bytes, { fileName: "a.mlirbc" });
const alone = (op) => [...varInt(2), ...op];
const range = (count) => Array.from({ length: count }, (_, index) => index);
const INDEX_TYPE = varInt(1);

/** An op whose one result has the last of the types. */
const withTypes = (types) => assembled({ types, ir: alone(storedOp(RESULTS, varInts(1, types.length - 1))) });
/** An op with one region of one block, which has `ops`. */
const around = (valueCount, ...ops) => storedOp(REGIONS, varInts(2, 1, valueCount, ops.length * 2), ...ops);

function expectRefusal(bytes, message) {
  expect(() => read(bytes)).to.throw(DiagnosticError, /^a\.mlirbc:0:0: error: at offset \d+ of the bytecode: /);
  expect(() => read(bytes)).to.throw(message);
}

describe("damaged bytecode", () => {
  it("is told from a file that is put together in the same way and is sound", () => {
    expect(printOperation(read(withTypes([INDEX_TYPE])))).to.contain('%0 = "my.op"() : () -> index');
  });

  it("gets an error wherever it is cut off", () => {
    const bytes = storedBytes("sample.v6.mlirbc");
    for (let length = 0; length < bytes.length; length += 7) expectRefusal(bytes.subarray(0, length), "bytecode");
  });

  it("names both versions if it is too new", () => {
    const bytes = withTypes([INDEX_TYPE]).with(4, varInt(7)[0]);
    expectRefusal(
      bytes,
      "offset 4 of the bytecode: 'test' wrote version 7 of the format, and the newest that can be read is 6",
    );
  });

  const huge = 2 ** 40;
  for (const [what, ir] of Object.entries({
    ops: varInt(huge * 2),
    results: alone(storedOp(RESULTS, varInt(huge))),
    operands: alone(storedOp(OPERANDS, varInt(huge))),
    regions: alone(storedOp(REGIONS, varInt(huge * 2))),
    blocks: alone(storedOp(REGIONS, varInts(2, huge))),
    values: alone(around(huge)),
  })) {
    it(`cannot announce more ${what} than it has bytes`, () =>
      expectRefusal(assembled({ ir }), `${huge} ${what} cannot fit`));
  }

  it("cannot announce the same bytes for the values of many regions", () => {
    const nested = range(100).reduce((inner, depth) => around(depth * 5, inner), storedOp(0));
    expectRefusal(assembled({ ir: alone(nested) }), "more values cannot fit in the IR section");
  });

  it("cannot use a value or a block that is not there", () => {
    const user = storedOp(OPERANDS, varInts(1, 0));
    expectRefusal(assembled({ ir: alone(around(0, user)) }), "there is no value #0");
    expectRefusal(assembled({ ir: alone(around(1, user)) }), "its value #0 is not defined");
    expectRefusal(assembled({ ir: alone(around(0, storedOp(SUCCESSORS, varInts(1, 1)))) }), "there is no block #1");
  });

  it("cannot have an entry of the wrong kind", () => {
    expectRefusal(assembled({ ir: alone(storedOp(ATTRIBUTES, varInt(0))) }), "an op's attributes must be a dictionary");
    expectRefusal(withTypes([varInt(99)]), "the dialect 'builtin' has no type with the code 99");
    expectRefusal(withTypes([INDEX_TYPE, varInts(9, 0)]), "invalid element type for complex");
  });

  it("cannot have a type that contains itself", () => {
    expectRefusal(withTypes([varInts(15, 1, 1), varInts(15, 1, 0)]), "this type or attribute contains itself");
  });

  it("cannot nest types too deeply, in whichever order they are met", () => {
    const chain = (count) => [INDEX_TYPE, ...range(count).map((inner) => varInts(15, 1, inner))];
    expectRefusal(withTypes(chain(50_000)), "nested deeper than the limit of 400");
    const everyType = storedOp(RESULTS, varInts(1001, ...range(1001)));
    expectRefusal(assembled({ types: chain(1000), ir: alone(everyType) }), "nested deeper than the limit of 400");
  });

  it("cannot nest regions too deeply", () => {
    const opening = storedOp(REGIONS, varInts(2, 1, 0, 2));
    const ir = alone([...range(20_000).flatMap(() => opening), ...storedOp(0)]);
    expectRefusal(assembled({ ir }), "regions are nested deeper than the limit of 500");
  });

  it("cannot double a type again and again", () => {
    const types = [INDEX_TYPE, ...range(100).map((inner) => varInts(15, 2, inner, inner))];
    expectRefusal(withTypes(types), "stands for more than the limit of 4194304 types and attributes");
  });

  it("cannot make many entries of one long string", () => {
    const types = range(2000).map((width) => varInts(0, width * 4));
    const strings = types.map((_, type) => varInts(3, 3, type));
    const array = varInts(0, strings.length, ...range(strings.length).map((index) => index + 1));
    const ir = alone(storedOp(ATTRIBUTES, varInt(strings.length + 1)));
    expectRefusal(assembled({ attributes: [...strings, array], types, ir, text: "x".repeat(50_000) }), "entries share");
  });
});
