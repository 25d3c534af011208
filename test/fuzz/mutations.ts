import fc from "fast-check";

/** FUZZ_SCALE multiplies the number of cases, and FUZZ_SEED gives others. */
export const cases = (count: number) => ({
  seed: Number(process.env.FUZZ_SEED ?? 1),
  numRuns: count * Number(process.env.FUZZ_SCALE ?? 1),
});

const SPLINTERS = [
  ...`"'\\,.;:-+/<>{}[]&#%=$€ \t\r\n\0\u00a0\u202e\ufeff\ufffd`,
  ...["\ud800", "\udc00", "😀", "İ", "ß", "٣", "９", "½", "万", "k", "e9", "1e400", "1e-99", "0", "-0", "00", "NaN"],
  ...["9".repeat(40), "null", "true", "[]", "{}", '""', "__proto__", "constructor", "toString", "\\u0000", "\\ud800"],
  ...["&#0;", "&#xD800;", "&amp;", "<!--", "<![CDATA[", "</script>", "%00", "%zz", "0000", "9999", "31", "\r\n\r\n"],
];

const splinter = fc.constantFrom(...SPLINTERS);

/** One of the good texts after a few cuts, repeats, insertions and splices. */
export function mutated(texts: string[], mostEdits = 4): fc.Arbitrary<string> {
  const insert = fc.oneof({ arbitrary: splinter, weight: 4 }, fc.string({ unit: "binary", maxLength: 2 }));
  const kind = fc.constantFrom("insert", "replace", "cut", "repeat", "splice", "word", "word");
  const edit = fc.tuple(kind, fc.noBias(fc.nat(9999)), fc.nat(12), insert, fc.constantFrom(...texts));
  return fc.tuple(fc.constantFrom(...texts), fc.array(edit, { maxLength: mostEdits })).map(([good, edits]) =>
    edits.reduce((text, [kind, place, length, insert, other]) => {
      const at = place % (text.length + 1);
      const [head, middle, tail] = [text.slice(0, at), text.slice(at, at + length), text.slice(at + length)];
      if (kind === "word") return head.replace(/\w{0,30}$/, "") + insert + (middle + tail).replace(/^\w*/, "");
      const parts = {
        insert: insert + middle,
        replace: insert,
        cut: "",
        repeat: middle.repeat(3),
        splice: other.slice(place % other.length).slice(0, length * 3),
      };
      return head + parts[kind] + tail;
    }, good),
  );
}

/** The value as JSON, with some of its parts swapped for values of any type. */
export function mistyped(value: unknown): fc.Arbitrary<string> {
  const other = fc.oneof(splinter, fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(null, [null], [[]], -1, 1e21, 1e-7));
  return fc.array(fc.tuple(fc.noBias(fc.nat(45)), other), { maxLength: 4 }).map((swaps) => {
    const byPlace = new Map(swaps);
    let place = 0;
    return JSON.stringify(value, (_, each) => (byPlace.has(++place) ? structuredClone(byPlace.get(place)) : each));
  });
}
