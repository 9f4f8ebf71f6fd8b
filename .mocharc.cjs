/* global module, process */
module.exports = {
  import: "tsx",
  timeout: 120_000,
  reporter: "dot",
  // With --parallel, Mocha would leave one core idle, which is half of a small machine.
  jobs: Math.min(8, process.getBuiltinModule("node:os").availableParallelism()),
};
