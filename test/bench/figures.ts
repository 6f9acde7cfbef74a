export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

export function percentile(values: number[], share: number) {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)];
}

export async function timed(work: () => unknown) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Prints a Markdown table, with numbers to three digits. */
export function table(title: string, headings: string[], rows: unknown[][]) {
  const cell = (value) =>
    typeof value === 'number' ? (Number.isFinite(value) ? Number(value.toPrecision(3)) : '') : (value ?? '');
  const lines = [headings, headings.map(() => '---'), ...rows].map(
    (row) => `| ${row.map(cell).join(' | ')} |`,
  );
  console.log(`\n${title}\n\n${lines.join('\n')}`);
}

/** How often a page draws, over a second and a half. */
export function framesASecond(page): Promise<number> {
  return page.evaluate(`new Promise((resolve) => {
    const began = performance.now();
    let frames = 0;
    const tick = () => (performance.now() - began < 1500 ? (frames++, requestAnimationFrame(tick)) : resolve(frames / 1.5));
    requestAnimationFrame(tick);
  })`);
}
