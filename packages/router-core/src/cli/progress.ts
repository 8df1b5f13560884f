const BAR_WIDTH = 30;

/** Maps in order, one at a time, with a progress bar where stderr is a terminal. */
export async function mapWithProgress<T, U>(
  items: readonly T[],
  work: (item: T) => Promise<U>,
): Promise<U[]> {
  const draw = (text: string): unknown => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  const redrawEvery = Math.ceil(items.length / 200);
  const results: U[] = [];
  try {
    for (const item of items) {
      if (results.length % redrawEvery === 0) {
        const filled = Math.floor((BAR_WIDTH * results.length) / items.length);
        draw(`${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${results.length}/${items.length}`);
      }
      results.push(await work(item));
    }
    return results;
  } finally {
    draw("");
  }
}
