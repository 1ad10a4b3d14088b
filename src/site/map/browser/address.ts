// What the reader is looking at is kept after the `#`, so that it can be linked to.

const parameters = (): URLSearchParams =>
  new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");

export const addressed = (name: string): string | undefined => parameters().get(name) ?? undefined;

export function address(name: string, value: string | undefined): void {
  const all = parameters();
  if (value === undefined) all.delete(name);
  else all.set(name, value);
  history.replaceState(null, "", all.size > 0 ? `#${all}` : location.pathname);
}

/** Whether a click asks for the link here, and not in another tab. */
export const isPlainClick = (event: MouseEvent): boolean => !(event.ctrlKey || event.metaKey || event.shiftKey);
