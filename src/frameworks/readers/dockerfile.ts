const FROM = /^[ \t]*FROM[ \t]+(?:--\S+[ \t]+)*(\S+)(?:[ \t]+AS[ \t]+(\S+))?/gim;

/** The outside image that a Dockerfile's last stage, or its `target`, rests on. */
export function baseImageOf(text: string, target?: string): string | undefined {
  const stages = new Map<string, string>();
  let last: string | undefined;
  for (const [, base = "", name] of text.matchAll(FROM)) {
    last = stages.get(base.toLowerCase()) ?? base;
    if (name) stages.set(name.toLowerCase(), last);
  }
  return target === undefined ? last : stages.get(target.toLowerCase());
}
