const grouped = new Intl.NumberFormat("en-US");

export const number = (value: number): string =>
  Number.isInteger(value) && Math.abs(value) < 1000 ? String(value) : grouped.format(value);

/** `1 module`, `1,204 modules`. */
export const count = (value: number, noun: string, plural = `${noun}s`): string =>
  `${number(value)} ${value === 1 ? noun : plural}`;

/** Never rounds to 0% or 100%: those are claims of their own. */
export function percent(part: number, whole: number): string {
  if (part === 0 || whole === 0) return "0%";
  if (part === whole) return "100%";
  const share = (part / whole) * 100;
  if (share < 1) return "<1%";
  return `${Math.min(Math.round(share), 99)}%`;
}
