/** A line that opens or closes a Markdown code fence. */
export const FENCE = /^ {0,8}(?:```|~~~)[`~]{0,9} ?[\w-]{0,20} {0,9}$/m;

/** A text with its fences and the prose around them emptied, line for line. */
export function codeIn(text: string): string {
  const parts = text.split(FENCE);
  return parts.map((part, index) => (index % 2 === 1 ? part : part.replace(/[^\n]+/g, ''))).join('');
}
