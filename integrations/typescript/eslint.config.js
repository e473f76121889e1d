import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/dist/", "**/target/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  { files: ["**/src/main/resources/**/*.js"], languageOptions: { globals: globals.browser } },
  {
    files: ["**/src/*.ts"],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
  },
);
