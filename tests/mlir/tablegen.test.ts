import { expect } from "chai";
import { execFileSync, spawnSync } from "node:child_process";
import { disk } from "../../generator/cli/files.js";
import { includesFrom, readSource } from "../../generator/driver/sources.js";
import { dumpJson, dumpRecords, evaluate } from "../../generator/tablegen/index.js";
import { errorsOf, evaluateText, INCLUDES, invalidFixtures, validFixtures } from "../generator/tablegen/support.js";

const reference = (args, input = "") =>
  execFileSync("llvm-tblgen-22", args, { input, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 30 });

const withoutPositions = (json) => json.replace(/"!locs":\[[^\]]*\]/g, "");

describe("TableGen, against llvm-tblgen", () => {
  for (const { name, text } of validFixtures()) {
    it(`prints the same records for ${name}`, () => {
      const evaluation = evaluateText(text);
      expect(dumpRecords(evaluation)).to.equal(reference(["-I", INCLUDES], text));
      expect(withoutPositions(dumpJson(evaluation))).to.equal(
        withoutPositions(reference(["-I", INCLUDES, "--dump-json"], text)),
      );
    });
  }

  for (const { name, text } of invalidFixtures()) {
    it(`also rejects ${name}`, () => {
      expect(spawnSync("llvm-tblgen-22", ["-I", INCLUDES], { input: text }).status).to.equal(1);
    });
  }

  for (const file of [
    "mlir/Dialect/SPIRV/IR/SPIRVOps.td",
    "mlir/Dialect/OpenMP/OpenMPOps.td",
    "llvm/Target/Target.td",
  ]) {
    it(`prints the same records for the installed ${file}`, () => {
      const root = execFileSync("llvm-config-22", ["--includedir"], { encoding: "utf8" }).trim();
      const evaluation = evaluate(readSource(disk, `${root}/${file}`), {
        macros: [],
        ...includesFrom(disk, () => [root]),
      });
      expect(errorsOf(evaluation)).to.deep.equal([]);
      const ours = dumpRecords(evaluation).split("\n");
      const theirs = reference(["-I", root, `${root}/${file}`]).split("\n");
      expect(ours.find((line, index) => line !== theirs[index])).to.equal(undefined);
      expect(ours.length).to.equal(theirs.length);
    });
  }
});
