// Many atlases can share one origin, so what belongs to a repository is kept under its name.

export const THEME_KEY = "archatlas:v1:theme";

export const repositoryKey = (name: string): string =>
  `archatlas:v1:${document.documentElement.dataset.repository}:${name}`;

/** Where storage is blocked, a choice holds until the reader leaves the page. */
const unsaved = new Map<string, string>();

export function recall(key: string): string | undefined {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

export function remember(key: string, value: string): void {
  try {
    localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Whether what is remembered will outlast the page. */
export function canRemember(): boolean {
  const key = "archatlas:v1:probe";
  remember(key, "");
  if (unsaved.delete(key)) return false;
  localStorage.removeItem(key);
  return unsaved.size === 0;
}
