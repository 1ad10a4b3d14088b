/** Such a name says nothing without its folder. */
const ANONYMOUS = /^(__init__|index|mod)\.\w+$/;

/** The shortest end of a path that tells it from the others. */
export function tailAmong(path: string, others: string[]): string {
  const segments = path.split("/");
  const rivals = others.filter((other) => other !== path);
  for (let length = ANONYMOUS.test(segments.at(-1) ?? "") ? 2 : 1; length < segments.length; length++) {
    const tail = segments.slice(-length).join("/");
    if (!rivals.some((rival) => `/${rival}`.endsWith(`/${tail}`))) return tail;
  }
  return path;
}
