// Paths as entities spell them: `{name}` is a parameter. In a request's path `{}` is a piece that isn't known.

export const segmentsOf = (path: string): string[] => path.split("/").filter(Boolean);

export const isParameter = (segment: string): boolean => segment.includes("{");

/** Equal for paths that the same requests reach. */
export const shapeOf = (path: string): string => `/${segmentsOf(path.replace(/\{[^}]*\}/g, "{}")).join("/")}`;

/** How many fixed segments a request shares with an endpoint's last ones; nothing where it doesn't fit them. */
export function sharedSegments(request: string, endpoint: string, whole: boolean): number | undefined {
  const [asked, served] = [segmentsOf(request), segmentsOf(endpoint)];
  if (whole ? asked.length !== served.length : asked.length >= served.length) return undefined;
  const tail = served.slice(served.length - asked.length);
  if (!asked.every((segment, at) => segment === tail[at] || isParameter(tail[at] ?? ""))) return undefined;
  return asked.filter((segment, at) => segment === tail[at] && !isParameter(segment)).length;
}

export const methodFits = (asked: string | undefined, served: string): boolean =>
  asked === undefined || asked === "ANY" || served === "ANY" || asked === served;
