import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";

const HOSTS = [
  ["UTC", "C"],
  ["Pacific/Kiritimati", "tr_TR.UTF-8"],
  ["America/Los_Angeles", "de_DE.UTF-8"],
  ["Asia/Kathmandu", "ar_EG.UTF-8"],
];
const PARSERS = {
  parsePrice: ["price/parse-price", ["1.299,00 €", "$1,299", "INR 1,29,900", "¥1.2万"]],
  parseSalary: ["salary/parse-salary", ["$70-85k a year", "45.000 € pro Jahr", "月給25万円"]],
  parseDate: [
    "date/parse-date",
    ["1 day ago", "3 MINUTES AGO", "03/02/2026", "3 APRIL", "Friday", "2026-03-09T23:30:00-08:00", "1773109800"],
  ],
};

const program = `
  const results = [];
  for (const [name, [file, texts]] of Object.entries(${JSON.stringify(PARSERS)})) {
    const parser = await import(${JSON.stringify(new URL("../../dist/parse/", import.meta.url))} + file + ".js");
    for (const raw of texts)
      for (const market of ["us", "de", "jp"])
        for (const timeZone of [undefined, "America/Los_Angeles"])
          results.push(parser[name](raw, { market, timeZone, now: new Date("2026-03-10T02:30Z") }));
  }
  console.log(JSON.stringify(results));`;

test("the parsers give the same results under any TZ and LANG", async () => {
  const [first, ...others] = await Promise.all(
    HOSTS.map(async ([TZ, LANG]) => {
      const env = { TZ, LANG, LC_ALL: LANG };
      const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "-e", program], { env });
      return JSON.parse(stdout);
    }),
  );
  expect(first).toContainEqual({ status: "ok", date: "2026-03-08", raw: "1 day ago" });
  expect(first).toContainEqual(expect.objectContaining({ status: "ok", amount: "1299.00", currency: "EUR" }));
  expect(first).toContainEqual(expect.objectContaining({ status: "ok", min: "70000", max: "85000" }));
  for (const other of others) expect(other).toEqual(first);
});
