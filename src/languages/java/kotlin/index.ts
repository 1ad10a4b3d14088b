import { loadedLater } from "../../../model/collections.ts";
import { baseNameOf } from "../../../model/paths.ts";
import type { Dialect } from "../../contract/adapter.ts";
import type { Facts } from "../../contract/facts.ts";
import { rules } from "./standard.ts";

/** Java knows the top level of `orders.kt` as the class `OrdersKt`. */
function withFacadeNamed(facts: Facts, path: string): Facts {
  const declaration = facts.declarations.findLastIndex(({ name, traits }) => !name && traits?.includes("facade"));
  if (declaration < 0) return facts;
  const stem = baseNameOf(path)
    .replace(/\.kt$/, "")
    .replace(/[^\p{L}\p{N}]/gu, "_");
  const name = `${stem.charAt(0).toUpperCase()}${stem.slice(1)}Kt`;
  const scopes = facts.scopes.map((scope, index) =>
    index === facts.exports ? { ...scope, bindings: [...scope.bindings, { name, declaration }] } : scope,
  );
  return { ...facts, scopes };
}

export const kotlin: Dialect = {
  id: "kotlin",
  label: "Kotlin",
  extensions: [".kt"],
  // Gradle's scripts are manifests, as they are in Groovy.
  claimsIn: () => (path) => path.endsWith(".kts") && !path.endsWith(".gradle.kts"),
  parser: "archatlas-kotlin",
  extract: loadedLater(async () => (await import("./extract.ts")).extractKotlin),
  named: withFacadeNamed,
  rules,
};
