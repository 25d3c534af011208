import { COUNTRIES, LANGUAGES, LOCALES } from "./cldr.generated.js";
import { UsageError } from "./errors.js";
import { suggest } from "./suggest.js";

export type DateOrder = "dmy" | "mdy" | "ymd";

export interface MarketFacts {
  /** The ISO 3166 alpha-2 code, in lower case. */
  country: string;
  language: string;
  /** The main currency, as an ISO 4217 code. */
  currency: string;
  /** Every currency that is at home here, or lately was. */
  currencies: readonly string[];
  decimalMark: "." | ",";
  dateOrder: DateOrder;
}

const LONGEST_NAME = 60;
const OTHER_NAMES: Record<string, string[]> = {
  ae: ["UAE"],
  gb: ["Great Britain", "Britain", "England", "Scotland", "Wales", "Northern Ireland"],
  kr: ["Korea", "Republic of Korea"],
  nl: ["Holland"],
  ru: ["Russian Federation"],
  us: ["United States of America"],
};

let countriesByName: Map<string, string> | undefined;
let languages: Set<string> | undefined;
const factsByMarket = new Map<string, MarketFacts>();

/** The stored form of a market: `DE` is `de`, `uk` is `gb`, `fr_CA` is `fr-ca`. Names and alpha-3 codes count. */
export function readMarket(text: string): string | undefined {
  if (Object.hasOwn(COUNTRIES, text)) return text;
  const lower = text.trim().toLowerCase();
  if (Object.hasOwn(COUNTRIES, lower)) return lower;
  if (lower.length > LONGEST_NAME) return undefined;
  countriesByName ??= indexNames();
  const [, language, region] = /^([a-z]{2,3})[-_](?:[a-z]{4}[-_])?([a-z]{2})$/.exec(lower) ?? [];
  if (!language || !region) return countriesByName.get(nameKey(lower));
  languages ??= new Set(LANGUAGES.split(" "));
  const country = countriesByName.get(region);
  return country && languages.has(language) ? `${language}-${country}` : undefined;
}

/** A sentence that points from a word that is no market to the nearest one. */
export function suggestMarket(text: string): string {
  countriesByName ??= indexNames();
  const lower = text.trim().toLowerCase().slice(0, LONGEST_NAME);
  const parts = lower.split(/[-_]/);
  const nearestName = /"(.+?)"/.exec(suggest(nameKey(lower), [...countriesByName.keys()]))?.[1];
  const nearest =
    (parts.length === 2 ? (readMarket(parts[1] ?? "") ?? readMarket(parts[0] ?? "")) : undefined) ??
    homeOfLanguage(lower) ??
    countriesByName.get(nearestName ?? "") ??
    "us";
  const name = COUNTRIES[nearest]?.split("|")[4];
  return `Did you mean "${nearest}" (${name})? A market is a country code such as "de", or a language and a country such as "fr-ca".`;
}

/** The market that `--market` names, as it is stored. */
export function marketFlag(named: string): string {
  const market = readMarket(named);
  if (market) return market;
  throw new UsageError("unknown_market", `--market: there is no market "${named}".`, { remedy: suggestMarket(named) });
}

/** How a market writes money and dates. Throws a UsageError for a word that is no market. */
export function factsOf(market: string): MarketFacts {
  const known = factsByMarket.get(market);
  if (known) return known;
  const stored = typeof market === "string" ? readMarket(market) : undefined;
  if (!stored) {
    throw new UsageError("unknown_market", `There is no market "${String(market).slice(0, LONGEST_NAME)}".`, {
      remedy: suggestMarket(String(market)),
    });
  }
  const facts = factsByMarket.get(stored) ?? lookUp(stored);
  factsByMarket.set(stored, facts);
  return facts;
}

/** The value of the `Accept-Language` header that a shopper in this market sends. */
export function acceptLanguage(market: string): string {
  const { language, country } = factsOf(market);
  return `${language}-${country.toUpperCase()},${language};q=0.9`;
}

function lookUp(market: string): MarketFacts {
  const country = market.slice(-2);
  const [, mainLanguage = "", countryFormat = "", tenders = ""] = (COUNTRIES[country] ?? "").split("|");
  const format = LOCALES[market] ?? countryFormat;
  return {
    country,
    language: market.length > 2 ? market.slice(0, -3) : mainLanguage,
    currency: tenders.slice(0, 3),
    currencies: tenders.split(" "),
    decimalMark: format[0] === "," ? "," : ".",
    dateOrder: format.slice(1) as DateOrder,
  };
}

/** People write `ja` or `en` for a market; the country is named only where the language leaves little doubt. */
function homeOfLanguage(language: string): string | undefined {
  const homes = Object.keys(COUNTRIES).filter((country) => COUNTRIES[country]?.split("|")[1] === language);
  return homes.find((country) => ["us", "cn", "kr", "dk", "gr"].includes(country)) ?? homes[0];
}

function indexNames(): Map<string, string> {
  const index = new Map<string, string>();
  for (const [country, row] of Object.entries(COUNTRIES)) {
    const [alpha3 = "", , , , ...names] = row.split("|");
    for (const name of [country, alpha3, ...names, ...(OTHER_NAMES[country] ?? [])]) index.set(nameKey(name), country);
  }
  return index;
}

function nameKey(name: string): string {
  return name
    .normalize("NFD")
    .toLowerCase()
    .replace(/^the | and |\(.*\)/g, "")
    .replace(/\bsaint\b/, "st")
    .replace(/[\p{M}\s.,'’&-]/gu, "");
}
