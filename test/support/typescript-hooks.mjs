// Module hooks by which Node loads TypeScript. Node 20 has no way of its own, and later ones refuse parameter properties.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { transformSync } from "rolldown/utils";

const OPTIONS = { tsconfig: false, sourcemap: true, typescript: { onlyRemoveTypeImports: true } };

// The transform rewrites a tagged template that holds `</script`, with a helper from a package that is not installed.
const TEMPLATE_HELPER = "@oxc-project/runtime/helpers/taggedTemplateLiteral";
const TEMPLATE_HELPER_CODE = "export default (texts, raw = [...texts]) => Object.assign(texts, { raw });";

/** @type {import("node:module").ResolveHook} */
export const resolve = (specifier, context, nextResolve) =>
  specifier === TEMPLATE_HELPER
    ? { url: `data:text/javascript,${encodeURIComponent(TEMPLATE_HELPER_CODE)}`, shortCircuit: true }
    : nextResolve(specifier, context);

/** @type {import("node:module").LoadHook} */
export function load(url, context, nextLoad) {
  if (!url.endsWith(".ts")) return nextLoad(url, context);
  const file = fileURLToPath(url);
  const { code, map, errors } = transformSync(file, readFileSync(file, "utf8"), OPTIONS);
  if (errors.length > 0) throw errors[0];
  const inlineMap = Buffer.from(JSON.stringify({ ...map, sources: [url], sourcesContent: [] })).toString("base64");
  const source = `${code}\n//# sourceMappingURL=data:application/json;base64,${inlineMap}`;
  return { format: "module", source, shortCircuit: true };
}
