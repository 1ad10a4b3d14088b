const withoutControls = (text: string): string => text.replace(/[^\P{Cc}\n]|[\u2028\u2029]/gu, "\ufffd");

/** The runner obeys a line that starts with `::`, and `##[` anywhere in a line. */
export const inert = (text: string): string =>
  withoutControls(text)
    .replace(/^(\s*):(?=:)/gm, "$1\u02d0")
    .replaceAll("##[", "## [");

export const log = (message: string): void => console.log(inert(message));

export const shorten = (text: string, most: number): string =>
  text.length <= most ? text : `${text.slice(0, most - 1).replace(/\p{Surrogate}$/u, "")}…`;

/** An indented block of Markdown, which no text inside it can close. */
export const verbatim = (text: string): string =>
  `${withoutControls(shorten(text, 20_000)).replace(/^/gm, "    ")}\n\n`;

export const failureSummary = (message: string): string => `### archatlas could not finish\n\n${verbatim(message)}`;

export const PART_ALONE_NOTE = "This folder was analysed alone: callers and tests in the other parts are not seen.";
