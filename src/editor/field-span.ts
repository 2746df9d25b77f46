/**
 * Where a line's `field`th field starts and ends, counting fields from 1. A space as the delimiter
 * stands for any run of spaces and tabs. Undefined when the line has fewer fields.
 */
export function fieldSpan(
  line: string,
  field: number,
  delimiter: string,
): [number, number] | undefined {
  // Blanking what is quoted hides its delimiters, and moves nothing.
  const bare = line.replace(/"[^"]*"/g, (quoted) => '"'.repeat(quoted.length));
  if (delimiter === ' ') {
    const word = [...bare.matchAll(/\S+/g)].at(field - 1);
    return word && [word.index, word.index + word[0].length];
  }
  const fields = bare.split(delimiter, field);
  const end = fields.join(delimiter).length;
  return fields.length < field ? undefined : [end - fields[field - 1].length, end];
}
