/** Packages whose artifacts' names cannot be told from their own. */
const KNOWN = new Map([
  ["com.google.common", "com.google.guava:guava"],
  ["com.google.gson", "com.google.code.gson:gson"],
  ["org.junit", "junit:junit"],
]);

/** So many segments name a product, and fewer only its maker: `com.fasterxml.jackson`, but not `org.apache`. */
const PRODUCT_SEGMENTS = 3;

/** Whether a Maven `group:artifact` is named like the package that an import lies in. */
export function providesImport(coordinates: string, imported: string): boolean {
  const [group = "", artifact = ""] = coordinates.split(":");
  const [segments, ofGroup] = [imported.split("."), group.split(".")];
  const isUnder = (prefix: string): boolean => `${imported}.`.startsWith(`${prefix}.`);
  return (
    isUnder(ofGroup.slice(0, PRODUCT_SEGMENTS).join(".")) ||
    // `lombok` of `org.projectlombok:lombok`, and `okhttp3` of `com.squareup.okhttp3:okhttp`.
    [artifact, ofGroup.at(-1)].includes(segments[0]) ||
    [...KNOWN].some(([prefix, known]) => known === coordinates && isUnder(prefix))
  );
}
