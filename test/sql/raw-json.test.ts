import { expect, test } from "vitest";
import { fetched, land, openDatabase } from "../db/open-database.js";

const long = "x".repeat(50_000);
const CASES: [string | Buffer, unknown][] = [
  ['{"price": "1,99 €"}', { price: "1,99 €" }],
  [`\n ["${long}"]`, [long]],
  ['\ufeff{"a": 1}', { a: 1 }],
  ['["a\\u0000b", "\\\\u0000", "\\\\\\u0000"]', ["ab", "\\u0000", "\\"]],
  ['["\\ud83d", "\\uDE42 \\ud83d\\ude42", "\\\\ud83d"]', ["\ufffd", "\ufffd 🙂", "\\ud83d"]],
  ['["\\ud83d\\ud83d\\ude42\\ude42\\u0000"]', ["\ufffd🙂\ufffd"]],
  ["", null],
  ['{"a":', null],
  ["<p>Lamp</p>", null],
  ["<p>Lamp</p>".repeat(1000), null],
  [Buffer.from('["caf\xe9"]', "latin1"), null],
  ["[".repeat(200_000), null],
  ["[1e999999999]", null],
];

test("raw_json reads what jsonb alone would refuse, and gives null for what is not JSON", async () => {
  const { db, rows } = await openDatabase();
  await land(
    db,
    CASES.map(([body], index) => fetched(100 + index, { body: Buffer.from(body as string) })),
  );
  const read = await rows("select raw_json(body, body_codec) as json from scrape_raw order by source_url");
  expect(read.map(({ json }) => json)).toEqual(CASES.map(([, json]) => json));
});
