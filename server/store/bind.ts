/**
 * Checks every value that goes to either database driver. libsql aborts the process when given a boolean or a `Buffer`, and
 * cuts a string at NUL; PostgreSQL refuses NUL.
 */
export function bindable(parameters: readonly unknown[]): (string | number | null)[] {
  return parameters.map((value) => {
    if (value === null || typeof value === 'number') return value;
    if (typeof value === 'string' && !value.includes('\0')) return value;
    throw new TypeError('Only numbers, null and strings without NUL can be stored.');
  });
}
