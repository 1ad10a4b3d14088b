import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { CLI } from "../support/package.ts";
import { commitAll, write } from "../support/repository.ts";

export const run = promisify(execFile);

export const ODD_FILES = [
  "web/[id].tsx",
  "shop/a#b.py",
  "web/100%.js",
  "web/index.html.ts",
  ".github/x.js",
  "web/index.html/inner.js",
  "index.html/top.js",
  "web/a b?&'é日本.js",
];

/** A shop in two languages, with two commands that tie for Home, a cycle, odd names and a hostile doc comment. */
export const SHOP: Record<string, string> = {
  ...Object.fromEntries(
    ODD_FILES.map((file) => [
      file,
      file.endsWith(".py") ? "def odd_one():\n    pass\n" : "export function oddOne() {}\n",
    ]),
  ),
  "package.json": JSON.stringify({
    name: "shop",
    description: "Sells <b>things</b>.",
    bin: { buy: "web/buy.ts", sell: "web/sell.ts" },
    dependencies: { chalk: "5" },
  }),
  "archatlas.yml": "components:\n  - { name: web, paths: [web] }\n  - { name: shop, paths: [shop] }\n",
  "README.md": "# Shop\n\nA small shop that takes orders and adds the tax to them.\n",
  "web/buy.ts": 'import { Cart } from "./cart.ts";\n\nnew Cart().total();\n',
  "web/sell.ts": 'import { Cart } from "./cart.ts";\n\nnew Cart().total();\n',
  "web/cart.ts": `import chalk from "chalk";
import { rate } from "./tax.ts";

export const CURRENCY = "EUR";

/** What a customer is about to buy. */
export class Cart {
  /** The price with tax. */
  total(): number {
    console.log(chalk.bold("quince marmalade"));
    return 100 * rate();
  }
}
`,
  "web/tax.ts": `import { CURRENCY } from "./cart.ts";

export function rate(): number {
  return CURRENCY === "EUR" ? 1.2 : 1;
}
`,
  "web/hostile.ts": `/**
 * Escapes <script>window.hacked = true</script> and <img src=x onerror="window.hacked = true">.
 *
 * [Click](javascript:window.hacked=true), ![pixel](https://images.example/pixel.png), [docs](https://docs.example/).
 */
export function hostile(text = "</pre><script>window.hacked = true</script>") {
  return text;
}
`,
  "shop/__init__.py": "",
  "shop/app.py": `"""Answers requests."""


class App:
    def full_dispatch_request(self):
        """Runs the hooks around :meth:\`handle\`."""
        return self.handle()

    def handle(self):
        return rate()


def rate():
    return 1
`,
  "shop/rate.py":
    '"""The rate, the rate and nothing but the rate: Cart total."""\n\n\ndef rate_of_rates():\n    pass\n',
};

/** Builds through the command line, in `scratch`, and gives the site's folder. `earlier` is how some files were before. */
export async function buildFixture(
  scratch: string,
  files: Record<string, string>,
  basePath = "/",
  earlier?: Record<string, string>,
): Promise<string> {
  const repository = path.join(scratch, "repository");
  const since = earlier ? ["--since", commitAll(write({ ...files, ...earlier }, repository))] : [];
  write(files, repository);
  const out = path.join(scratch, "out");
  const command = [CLI, "build", repository, "--out", out, "--base-path", basePath, ...since];
  await run(process.execPath, command, { env: { ...process.env, ARCHATLAS_CACHE_DIR: path.join(scratch, "cache") } });
  return path.join(out, "site");
}
