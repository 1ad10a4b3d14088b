const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
const entityOf = (char: string): string => ENTITIES[char] ?? char;

export const escapeText = (text: string): string => text.replace(/[&<>]/g, entityOf);

export const escapeAttribute = (text: string): string => text.replace(/[&<>"]/g, entityOf);

export const linkHtml = (href: string | undefined, text: string): string =>
  href ? `<a href="${escapeAttribute(href)}">${escapeText(text)}</a>` : escapeText(text);

/** Plain text with names between backticks. */
export const quotedHtml = (text: string): string => escapeText(text).replace(/`([^`]*)`/g, "<code>$1</code>");
