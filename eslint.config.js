import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

/** The layering of docs/architecture.md: `files` may import nothing that matches one of `patterns`. */
const forbidImports = (files, patterns, ignores = []) => ({
  files,
  ignores,
  rules: {
    "no-restricted-imports": [
      "error",
      { patterns: patterns.map((regex) => ({ regex, message: "See the layers in docs/architecture.md." })) },
    ],
  },
});

const RUNTIME = "(^|/)(runtime|generated)/|^ods-ts";
const GENERATOR = "(^|/)generator/";
const PACKAGES = "^[^.]";
const DISK = "^(node:)?(fs|child_process)";

export default defineConfig(
  { ignores: ["api-reference", "dist", "tests/.out", "examples/*/generated"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ["generator/**", "runtime/**", "examples/**"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-non-null-assertion": "error",
      eqeqeq: "error",
    },
  },
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
  { files: ["tests/**"], rules: { "@typescript-eslint/no-unused-expressions": "off" } },
  forbidImports(["generator/tablegen/**"], [RUNTIME, DISK, "/(model|emit|cli)/"]),
  forbidImports(["generator/model/**"], [RUNTIME, DISK, "/(emit|cli)/", "^ts-morph"]),
  forbidImports(["generator/emit/**"], [RUNTIME, DISK, "/(tablegen|cli)/"]),
  forbidImports(["generator/cli/**", "generator/*.ts"], [RUNTIME]),
  forbidImports(["generated/**"], [PACKAGES, GENERATOR, "/runtime/(?!base\\.js$)"]),
  forbidImports(
    ["runtime/**"],
    [
      PACKAGES,
      GENERATOR,
      "/generated/dialects/(?!builtin\\.js$)",
      "(?<!generated)/(dialects|transforms|lowerings|passes|cli)/(?!builtin/)",
    ],
    ["runtime/{dialects,transforms,lowerings,passes,cli}/**"],
  ),
  forbidImports(
    ["runtime/{core,codegen}/**", "runtime/base.ts"],
    [
      PACKAGES,
      GENERATOR,
      "/(generated|dialects|transforms|lowerings|passes|cli|text|verifier|analysis|conversion|rewrite|pass-manager)/",
    ],
  ),
  forbidImports(["runtime/dialects/**"], [GENERATOR, "/(transforms|lowerings|passes|cli)/"]),
  forbidImports(["runtime/{transforms,lowerings,passes}/**"], [GENERATOR, "/cli/"]),
  forbidImports(["runtime/cli/**"], [GENERATOR]),
);
