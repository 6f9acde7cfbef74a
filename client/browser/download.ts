const LONGEST_PART = 60;

/** A name such as `8A-Rescue-2026-09-14.csv`, which every file system accepts. The date is this device's. */
export function fileName(parts: readonly string[], extension: string, date = new Date()): string {
  const day = [date.getFullYear(), date.getMonth() + 1, date.getDate()].map((figure) =>
    String(figure).padStart(2, '0'),
  );
  const words = parts.flatMap(
    (part) =>
      Array.from(part)
        .slice(0, LONGEST_PART)
        .join('')
        .match(/[\p{L}\p{M}\p{N}]+/gu) ?? [],
  );
  return `${[...words, ...day].join('-')}.${extension}`;
}

/** What this device's spreadsheet expects between cells: where the comma marks decimals, a semicolon. */
export function csvSeparator(): 'comma' | 'semicolon' {
  return (1.5).toLocaleString(navigator.language).includes(',') ? 'semicolon' : 'comma';
}

/** Has the browser save something as a file. A table gets the mark by which Excel knows UTF-8. */
export function download(name: string, content: Blob | string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob(name.endsWith('.csv') ? ['\ufeff', content] : [content]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
