/** What a command needs to find a part from the repository's root, quoted for a POSIX shell. Empty for a whole atlas. */
export function repoFlag(folder: string | undefined): string {
  if (!folder) return "";
  const path = folder.replace(/^(?=-)/, "./");
  return ` --repo ${/^[\w./@+-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`}`;
}
