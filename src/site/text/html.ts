const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

export const escapeText = (text: string): string => text.replace(/[&<>]/g, (char) => ENTITIES[char] ?? char);

export const escapeAttribute = (text: string): string => text.replace(/[&<>"]/g, (char) => ENTITIES[char] ?? char);

export const linkHtml = (href: string | undefined, text: string): string =>
  href ? `<a href="${escapeAttribute(href)}">${escapeText(text)}</a>` : escapeText(text);

/** Plain text with names between backticks. */
export const quotedHtml = (text: string): string => escapeText(text).replace(/`([^`]*)`/g, "<code>$1</code>");
