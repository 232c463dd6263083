// For the web page as well as its tests; scripts/lint-web runs it from the top of the repository.
import js from "@eslint/js";
import hooks from "eslint-plugin-react-hooks";
import globals from "globals";
import typescript from "typescript-eslint";

const markupSinks = "/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML)$/";

export default typescript.config(
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["**/*.{ts,tsx}"],
    extends: [typescript.configs.recommendedTypeChecked, hooks.configs["recommended-latest"]],
    languageOptions: { parserOptions: { project: "server/web/tsconfig.json", tsconfigRootDir: process.cwd() } },
    rules: {
      "no-restricted-syntax": [
        "error",
        { selector: `[name=${markupSinks}]`, message: "What users and bots write must stay text." },
      ],
    },
  },
);
