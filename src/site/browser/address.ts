// What the reader is looking at is kept after the `#`, so that it can be linked to.

const parameters = (): URLSearchParams =>
  new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");

export const addressed = (name: string): string | undefined => parameters().get(name) ?? undefined;

/** The hash as it would be with some parameters set, and those without a value taken out. */
export function addressHash(change: Record<string, string | undefined>): string {
  const all = parameters();
  for (const [name, value] of Object.entries(change)) {
    if (value === undefined) all.delete(name);
    else all.set(name, value);
  }
  return all.size > 0 ? `#${all}` : "";
}

export function address(name: string, value: string | undefined): void {
  history.replaceState(null, "", addressHash({ [name]: value }) || location.pathname);
}

/** Whether a click asks for the link here, and not in another tab. */
export const isPlainClick = (event: MouseEvent): boolean => !(event.ctrlKey || event.metaKey || event.shiftKey);
