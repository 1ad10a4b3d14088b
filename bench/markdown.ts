export const printRow = (cells: string[]): void => console.log(`| ${cells.join(" | ")} |`);

/** Starts a Markdown table. The columns of figures are aligned to the right. */
export function printHead(labels: string[], figures: readonly string[]): void {
  printRow([...labels, ...figures]);
  printRow([...labels.map(() => "---"), ...figures.map(() => "---:")]);
}
