export const lowerFirst = (name: string): string => name.charAt(0).toLowerCase() + name.slice(1);

export const upperFirst = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/** A comment's first sentence, on one line. */
export const firstSentence = (comment: string | null | undefined): string | undefined =>
  /^.*?(?:\.(?= )|$)/.exec(
    (comment ?? "")
      .trim()
      .split(/\n\s*\n/)[0]
      ?.replace(/\s+/g, " ") ?? "",
  )?.[0] || undefined;
