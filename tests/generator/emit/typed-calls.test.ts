import { compileErrors, fixture } from "../../support/user-project.js";
import { refusesOnlyWrongLines } from "../../support/wrong-lines.js";

describe("typed construction", () => {
  const path = fixture("typed-calls.ts");
  refusesOnlyWrongLines(path, () => compileErrors([path]));
});
