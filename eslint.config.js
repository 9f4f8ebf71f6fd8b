import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

export default defineConfig(
  { ignores: ["api-reference", "build", "dist", "tests/.out", "examples/*/generated"] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    files: ["generator/**", "runtime/**", "shared/**", "tools/**/*.ts", "examples/**"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/explicit-module-boundary-types": "error",
      "@typescript-eslint/no-non-null-assertion": "error",
      eqeqeq: "error",
    },
  },
  { rules: { "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_" }] } },
  { files: ["tests/**"], rules: { "@typescript-eslint/no-unused-expressions": "off" } },
);
