// Whatever bytes are changed, reading gives IR or a located error, and IR that was read can be written again.
// docs/contributing.md lists the variables for longer runs.
import { expect } from "chai";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { DiagnosticError, printOperation } from "ods-ts";
import { readBytecode, writeBytecode } from "ods-ts/bytecode";
import { newContext } from "../support/bytecode.js";
import { emptyProject, fixture } from "../support/user-project.js";

const { FUZZ_SECONDS, FUZZ_SEED = "1", FUZZ_FOLDERS } = process.env;
const RUNS = 1500;
const BATCH = 100;
const ODD_BYTES = [0, 1, 2, 3, 0x7f, 0x80, 0xcb, 0xff];

const seeds = [fixture("bytecode"), ...(FUZZ_FOLDERS?.split(delimiter) ?? [])].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /\.(mlirbc|bc)$/.test(name))
    .sort()
    .map((name) => new Uint8Array(readFileSync(join(folder, name)))),
);

let state = Number(FUZZ_SEED);
const below = (bound) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * bound);

/** The length stays, since a change of it would only ever be found in the heads of the sections. */
function mutant(seed) {
  const bytes = seed.slice();
  for (let edits = 1 + below(3); edits > 0; edits--) {
    const [at, from, kind] = [4 + below(bytes.length - 4), below(bytes.length), below(6)];
    if (kind === 0) bytes[at] = ODD_BYTES[below(ODD_BYTES.length)];
    else if (kind === 1) bytes[at] ^= 1 << below(8);
    else if (kind === 2) bytes.copyWithin(at, from, from + 1 + below(6));
    else if (kind === 3) bytes[at] = below(128) * 2 + 1;
    else bytes[at] += kind === 4 ? 2 : -2;
  }
  return bytes;
}

/** Gives whether the bytes were read. Throws at a fault. */
function attempt(bytes) {
  let module;
  try {
    module = readBytecode(newContext(), bytes);
    printOperation(module, { debugInfo: true });
  } catch (error) {
    if (error instanceof DiagnosticError) return false;
    throw error;
  }
  const again = readBytecode(newContext(), writeBytecode(module));
  expect(printOperation(again, { generic: true })).to.equal(printOperation(module, { generic: true }));
  return true;
}

describe("mutated bytecode", () => {
  it("is read or refused", async function () {
    this.timeout(0);
    const faults = new Set();
    const folder = emptyProject(`mutants-bytecode-${FUZZ_SEED}`);
    const start = process.cpuUsage();
    const spent = () => (({ user, system }) => (user + system) / 1e6)(process.cpuUsage(start));
    let [runs, read] = [0, 0];
    for (; FUZZ_SECONDS ? spent() < Number(FUZZ_SECONDS) : runs < RUNS; runs++) {
      if (runs % BATCH === 0) await new Promise(setImmediate);
      const bytes = mutant(seeds[below(seeds.length)]);
      try {
        read += Number(attempt(bytes));
      } catch (error) {
        const [message, place] = error.stack.replace(/\d+/g, "N").split("\n");
        const fault = `${message.slice(0, 120)}${place}`;
        if (!faults.has(fault)) writeFileSync(join(folder, `${faults.size}.mlirbc`), bytes);
        faults.add(fault);
      }
    }
    if (FUZZ_SECONDS) console.log(`${runs} mutants, of which ${read} were read`);
    expect([...faults]).to.eql([]);
    expect(read).to.be.above(runs / 50);
  });
});
