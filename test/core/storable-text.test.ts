import fc from "fast-check";
import { expect, test } from "vitest";
import { storableJson, storableText } from "../../src/core/storable-text.js";

test("NUL is dropped, half an emoji is replaced, and all else stays", () => {
  expect(storableText("a\0b \ud83d \ude42 🙂 \\u0000")).toBe("ab \ufffd \ufffd 🙂 \\u0000");
});

test("JSON is cleaned as text is, in keys and at any depth", () => {
  const texts = fc.string({ unit: fc.constantFrom("\0", "\ud83d", "\ude42", "\\", "u0000", "ud83d", '"') });
  fc.assert(
    fc.property(texts, (text) => {
      const clean = storableText(text);
      expect(JSON.parse(storableJson({ [text]: [{ text }, 1, null] }))).toEqual({
        [clean]: [{ text: clean }, 1, null],
      });
    }),
  );
});
