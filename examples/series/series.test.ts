import { test } from "node:test";
import { findTestFiles, runTestFile } from "ods-ts/testing";

for (const file of findTestFiles("tests")) test(file, () => runTestFile(file, { load: ["series.ts"] }));
