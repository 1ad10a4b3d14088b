/** What a page says when its address names something that this atlas lacks. */
export const goneNote = (kind: string, name: string): string =>
  `This atlas has no ${kind} “${name}”. It may have been moved or removed.`;

export const goneHomeNote = (path: string): string =>
  `This address starts from “${path}”, which is no longer a Home of this atlas.`;

/** Shows the note in the page's `#gone`, or with none takes it away. */
export function showGone(note?: string): void {
  const notice = document.getElementById("gone");
  if (!notice) return;
  notice.textContent = note ?? "";
  notice.hidden = note === undefined;
}
