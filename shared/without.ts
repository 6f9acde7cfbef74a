/** A copy of an object that lacks one of its fields. */
export function without<Whole extends object, Field extends keyof Whole>(
  whole: Whole,
  field: Field,
): Omit<Whole, Field> {
  const { [field]: _, ...rest } = whole;
  return rest;
}
