/** The lines of a stream, as many at a time as have arrived. Only `\n` ends a line, since JSON may hold other breaks. */
export async function* linesOf(stream: AsyncIterable<Uint8Array>, maxLength = Infinity): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let partial = "";
  for await (const chunk of stream) {
    const lines = decoder.decode(chunk, { stream: true }).split("\n");
    lines[0] = partial + (lines[0] ?? "");
    partial = lines.pop() ?? "";
    if (partial.length > maxLength) throw new Error(`A line is over the limit of ${maxLength} characters.`);
    if (lines.length > 0) yield lines;
  }
  if (partial !== "") yield [partial];
}
