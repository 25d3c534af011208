// Writes src/core/cldr.generated.ts. Usage: node scripts/generate-cldr.mjs [folder that holds the unpacked packages]
// The packages are large and seldom needed, so they are fetched here and are not dependencies.
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const VERSION = "48.2.0";
const PACKAGES = ["cldr-core", "cldr-numbers-full", "cldr-dates-full", "cldr-localenames-full"];
/** Regions of CLDR that ISO 3166 only reserves. Kosovo is kept: it has shops. */
const NOT_COUNTRIES = new Set(["AC", "CP", "CQ", "DG", "EA", "IC", "TA", "ZZ"]);
/** Where the language of shops and job boards is not the most spoken one. */
const TRADE_LANGUAGES = { en: "IN PK PH KE UG RW ZW MT PG WS TO", fr: "TN MA DZ SN MG HT", es: "PY", ru: "BY" };

function fetchPackages() {
  const prefix = mkdtempSync(join(tmpdir(), "cldr-"));
  process.on("exit", () => rmSync(prefix, { recursive: true }));
  execFileSync("npm", ["install", "--prefix", prefix, "--ignore-scripts", ...PACKAGES.map((p) => `${p}@${VERSION}`)]);
  return join(prefix, "node_modules");
}

const root = process.argv[2] ?? fetchPackages();
const read = (path) => JSON.parse(readFileSync(join(root, path), "utf8"));
const supplement = (name) => read(`cldr-core/supplemental/${name}.json`).supplemental[name];
const localeData = (part, locale, file) => read(`cldr-${part}-full/main/${locale}/${file}.json`).main[locale];
const hasLocale = (locale) => existsSync(join(root, "cldr-numbers-full/main", locale));

const likely = supplement("likelySubtags");
const territories = supplement("territoryInfo");
const codes = supplement("codeMappings");
const { region, fractions } = supplement("currencyData");
const names = localeData("localenames", "en", "territories").localeDisplayNames.territories;

function localeOf(language, country) {
  const script = (likely[`${language}-${country}`] ?? likely[language])?.split("-")[1];
  return [`${language}-${country}`, `${language}-${script}-${country}`, language].find(hasLocale);
}

function languageOf(country) {
  const trade = Object.keys(TRADE_LANGUAGES).find((each) => TRADE_LANGUAGES[each].includes(country));
  const official = Object.entries(territories[country].languagePopulation ?? {})
    .filter(([, use]) => /official$/.test(use._officialStatus ?? ""))
    .sort(([, a], [, b]) => b._populationPercent - a._populationPercent)
    .map(([language]) => language.split(/[-_]/)[0]);
  const candidates = [trade, likely[`und-${country}`]?.split("-")[0] ?? "en", ...official, "en"];
  return candidates.find((each) => each?.length === 2 && hasLocale(each));
}

/** The decimal mark of money and the order of a short date, as in ",dmy". */
function formatOf(locale) {
  const symbols = localeData("numbers", locale, "numbers").numbers["symbols-numberSystem-latn"];
  const { short } = localeData("dates", locale, "ca-gregorian").dates.calendars.gregorian.dateFormats;
  const first = /[dMy]/.exec(short._value ?? short)[0];
  return (symbols.currencyDecimal ?? symbols.decimal) + { d: "dmy", M: "mdy", y: "ymd" }[first];
}

const tendersOf = (country, test) =>
  (region[country] ?? [])
    .flatMap(Object.entries)
    .filter(([, use]) => use._tender !== "false" && test(use))
    .map(([code]) => code);

const locales = read("cldr-core/availableLocales.json").availableLocales.full;
const countries = Object.keys(territories).filter((each) => /^[A-Z]{2}$/.test(each) && !NOT_COUNTRIES.has(each));
const languages = [...new Set(locales.map((each) => each.split("-")[0]))].filter((each) => each !== "und");
const countryRows = {};
const localeRows = {};
const symbols = {};
const currencies = new Set();

for (const country of countries) {
  const language = languageOf(country);
  const current = tendersOf(country, (use) => !use._to);
  const recent = tendersOf(country, (use) => use._to >= "2014");
  const spellings = ["", "-alt-short", "-alt-variant"].flatMap((alt) => names[country + alt] ?? []);
  const format = formatOf(localeOf(language, country));
  const tenders = [...new Set([...(current.length ? current : ["USD"]), ...recent])];
  countryRows[country.toLowerCase()] = [codes[country]._alpha3, language, format, tenders.join(" "), ...spellings].join(
    "|",
  );
  for (const code of tenders) currencies.add(code);

  const own = locales.filter((each) => each.endsWith(`-${country}`)).map((each) => each.split("-")[0]);
  for (const each of new Set([language, ...own, ...languages.filter((l) => likely[l]?.endsWith(`-${country}`))])) {
    const locale = localeOf(each, country);
    if (formatOf(locale) !== format) localeRows[`${each}-${country.toLowerCase()}`] = formatOf(locale);
    if (each.length > 2) continue;
    const local = localeData("numbers", locale, "currencies").numbers.currencies;
    for (const code of current) {
      const { symbol, "symbol-alt-narrow": narrow, "symbol-alt-variant": variant } = local[code] ?? {};
      for (const mark of [symbol, narrow, variant]) {
        const bare = mark?.replace(/\p{Cf}/gu, "").replace(/\s/g, " ");
        if (bare && bare !== code) symbols[code] = new Set(symbols[code]).add(bare);
      }
    }
  }
}

const digitsOf = (code) => Number(fractions[code]?._digits ?? 2);
const currencyRows = Object.fromEntries(
  [...currencies].sort().map((code) => [code, [digitsOf(code), ...(symbols[code] ?? [])].join("|")]),
);
const table = (name, about, rows) =>
  `/** ${about} */\nexport const ${name}: Readonly<Record<string, string>> = {\n${Object.entries(rows)
    .map(([key, row]) => `  ${JSON.stringify(key)}: ${JSON.stringify(row)},\n`)
    .join("")}};\n`;

writeFileSync(
  new URL("../src/core/cldr.generated.ts", import.meta.url),
  [
    `// Generated by scripts/generate-cldr.mjs from Unicode CLDR ${VERSION}. Do not edit.
// Data © Unicode, Inc., under the Unicode License v3: https://www.unicode.org/license.txt\n`,
    table(
      "COUNTRIES",
      "alpha-3 | language | decimal mark and date order | currencies, main first | names",
      countryRows,
    ),
    table("LOCALES", "Decimal mark and date order, where a language differs from its country.", localeRows),
    table("CURRENCIES", "decimals | symbols at home", currencyRows),
    `export const LANGUAGES: string = ${JSON.stringify(languages.join(" "))};\n`,
  ].join("\n"),
);
