import { parseBoolean } from "./boolean.js";

const WORDS = [
  "InStock",
  "OutOfStock",
  "SoldOut",
  "PreOrder",
  "PreSale",
  "BackOrder",
  "Discontinued",
  "LimitedAvailability",
  "InStoreOnly",
  "OnlineOnly",
  "MadeToOrder",
  "Reserved",
] as const;

/** schema.org's ItemAvailability. */
type Availability = (typeof WORDS)[number];

type ParsedAvailability =
  | { status: "ok"; value: Availability; raw: string }
  | { status: "missing" | "unparseable"; reason: "empty" | "unknown_availability"; raw: string };

const BY_LOWER_CASE = new Map(WORDS.map((word) => [word.toLowerCase(), word]));
const LONGEST_TEXT = 500;
/** A template prints its phrase for stock around a count of zero too: `Only 0 left`, `In stock (0)`. */
const NONE_LEFT =
  /^\D*(?:(?:only|noch|que) 0(?![\d.,%])|[ (]0 ?(?:\)|$|(?:stuck|stk|pcs|items?|units?|ks|szt|шт|点|個|件)(?!\p{L})))/u;

/** Phrases are written without accents. Those of scripts without spaces match inside a run of letters too. */
function phrases(spaced: string, unspaced = "(?!)"): RegExp {
  const either = (list: string): string => fold(list.replace(/\s*\n\s*/g, "|"));
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${either(spaced)})(?!\\p{L})|${either(unspaced)}`, "u");
}

function fold(text: string): string {
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");
}

function compilePhrases() {
  return {
    /** The more specific first. */
    states: [
      [
        "Discontinued",
        phrases(
          "discontinued|nicht mehr hergestellt|descatalogado|fuori produzione|снят с производства",
          "販売終了|生産終了|단종|停产",
        ),
      ],
      [
        "PreOrder",
        phrases(
          "pre ?orders?|vorbestell(?:en|bar|ung)|precommande[rz]?|preventa|pre venda|preordin[ae]|предзаказ",
          "予約受付中|予約商品|预售|預購",
        ),
      ],
      [
        "BackOrder",
        phrases("back ?order(?:ed)?|nachbestellt|im ruckstand|en reapprovisionnement|in nabestelling", "取り寄せ"),
      ],
      [
        "MadeToOrder",
        phrases(
          "made to order|auf bestellung|sur commande|bajo pedido|sob encomenda|su ordinazione|под заказ",
          "受注生産",
        ),
      ],
    ] as [Availability, RegExp][],
    out: phrases(
      `out of stock|sold ?out|unavailable|(?:no|zero|0) (?:items? |units? )?(?:in )?stock|0 (?:available|left|auf lager)
       ausverkauft|vergriffen|rupture|epuisee?s?|indisponibles?|hors stock|agotad[oa]s?|sin (?:stock|existencias)
       esgotad[oa]s?|indisponivel|sem (?:estoque|stock)|fora de (?:estoque|stock)|esaurit[oaie]|uitverkocht
       slutsald|slut i lager|tillfalligt slut|udsolgt|utsolgt|loppuunmyyty|niedostepn[yae]|wyprzedan[yae]
       brak (?:w magazynie|na stanie|towaru)|vyprodano|nedostupn[ye]|elfogyott|stoc epuizat|tukendi|stokta (?:yok|değil)
       распродано?|отсутствует|недоступ(?:ен|но)|εξαντληθηκε`,
      "在庫切れ|在庫(?:なし|無し|が?ありません)|売り?切れ|品切れ|完売|入荷待ち|缺货|缺貨|无货|無貨|没有?现?货|[无無][现現][货貨]|售罄|售完|품절|재고 ?없음|매진",
    ),
    limited: phrases(
      `only \\d+ (?:\\p{L}+ )?(?:left|in stock|available)|low (?:in )?stock|limited (?:stock|availability)|few left
       last (?:one|items?)|(?:almost|nearly) (?:sold out|gone|out of stock)|nur noch (?:\\d+|wenige)|fast ausverkauft
       plus que \\d+|bientot epuisee?|ultimas unidades|casi agotad[oa]|ultimi pezzi|bijna uitverkocht`,
      "残りわずか|残り\\d+点|仅剩|품절 ?임박",
    ),
    inStock: phrases(
      `in ?stock|on stock|available|ready to ship|add to (?:cart|basket|bag)|auf lager|lieferbar|verfugbar|vorratig|lagernd
       en stock|disponibles?|en existencias?|em (?:estoque|stock)|disponivel|disponibil[ei]|disponibilita immediata
       op voorraad|leverbaar|beschikbaar|i lager|pa lager|varastossa|dostepn[yae]|w magazynie|na stanie|skladem|raktaron
       in stoc|stokta|в наличии|в наявності|διαθεσιμο`,
      "在庫(?:あり|有)|有货|有貨|现货|現貨|재고 ?있음",
    ),
    negation: phrases(
      "not|no|never|isn't|aren't|nicht|kein\\p{L}*|pas|plus|non|nao|niet|geen|ej|inte|ikke|ei|nie|neni|nincs|nu|нет|не|немає|μη",
    ),
    /** A promise or a question, which says nothing of today. */
    later: phrases(
      `when|if|soon|will|again|notify|check|(?:available|stock|expected) (?:from|on|in \\d+)|ab|bald|wieder|wenn|demnachst|voraussichtlich
       bientot|a partir|quand|pronto|proximamente|cuando|em breve|quando|presto|binnenkort|weer|vanaf|snart|wkrotce|скоро
       in kurze|prochainement|prossimamente|due|to see|\\d+ (?:weeks|wochen|semaines|semanas|settimane|weken)
       (?:disponib\\p{L}+|dostepn.|skladem|lager) (?:le|el|dal|desde|sous|od|fra|fran) \\d+
       (?:available|stock) (?:\\d+(?:st|nd|rd|th)? |in |early |mid |late )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?`,
      "[货貨]通知",
    ),
    /** What is or is not available here is a service or a choice, and not the product. */
    otherSubject: phrases(
      `(?:pick ?up|collect(?:ion)?|delivery|shipping|financ(?:e|ing)|gift wrap\\p{L}*|abholung|retrait) (?:\\p{L}+ ){0,2}(?:(?:un)?available|verfugbar|(?:in)?disponible)
       (?:not |un)available (?:for (?:\\p{L}+ ){0,2}(?:pick ?up|collect(?:ion)?)|in stores?)|available (?:sizes|colou?rs|options|offers)
       pre ?orders? (?:are |is )?(?:closed|ended|sold out)`,
    ),
  };
}

let known: ReturnType<typeof compilePhrases> | undefined;

/** The schema.org word for a schema.org URL, a yes or no, or a shop's phrase. Mixed messages are refused. */
export function parseAvailability(raw: string): ParsedAvailability {
  if (raw.trim() === "") return { status: "missing", reason: "empty", raw };
  const value = raw.length > LONGEST_TEXT ? undefined : (schemaWord(raw) ?? yesOrNo(raw) ?? phraseWord(raw));
  return value ? { status: "ok", value, raw } : { status: "unparseable", reason: "unknown_availability", raw };
}

/** Whether the product cannot be had, now or to order. */
export function isUnavailable(availability: string | null | undefined): boolean {
  return availability === "OutOfStock" || availability === "SoldOut" || availability === "Discontinued";
}

function schemaWord(raw: string): Availability | undefined {
  const word = raw.trim().replace(/^(?:(?:https?:)?\/\/(?:www\.)?schema\.org\/|schema:)|[_-]|\/$/gi, "");
  return BY_LOWER_CASE.get(word.toLowerCase());
}

function yesOrNo(raw: string): Availability | undefined {
  const answer = parseBoolean(raw);
  return answer.status !== "ok" ? undefined : answer.value ? "InStock" : "OutOfStock";
}

function phraseWord(raw: string): Availability | undefined {
  const text = fold(raw.toLowerCase())
    .replace(/’/g, "'")
    .replace(/(?<=\p{L})[-_](?=\p{L})/gu, " ")
    .replace(/\s+/g, " ")
    .replace("can be backordered", "");
  const labelled = /^([^:]+): ?([^:]+)$/.exec(text);
  const answer = labelled && yesOrNo(labelled[2] ?? "");
  if (answer) return clauseWord(labelled[1] ?? "") === "InStock" ? answer : undefined;
  const words = new Set(text.split(/[.,;:!|()–—。、]| - /).flatMap((clause) => clauseWord(clause) ?? []));
  if (words.has("InStock") && words.has("OutOfStock")) return undefined;
  if ((words.has("InStock") || words.has("LimitedAvailability")) && NONE_LEFT.test(text)) return "OutOfStock";
  return [...words].find((word) => word !== "InStock" && word !== "OutOfStock") ?? [...words][0];
}

function clauseWord(clause: string): Availability | undefined {
  known ??= compilePhrases();
  const { states, out, limited, inStock, negation, later, otherSubject } = known;
  if (otherSubject.test(clause)) return undefined;
  // A negation stands before its phrase; the Portuguese `no` after one means "in the".
  const isDenied = (match: RegExpExecArray): boolean =>
    negation.test(clause.slice(0, match.index)) ||
    /^ (?:nicht|niet|ikke|inte|not|нет)(?!\p{L})/u.test(clause.slice(match.index + match[0].length));
  for (const [word, pattern] of [...states, ["LimitedAvailability", limited], ["OutOfStock", out]] as const) {
    const match = pattern.exec(clause);
    if (match) return isDenied(match) || (word === "OutOfStock" && /\b(?:if|when)\b/.test(clause)) ? undefined : word;
  }
  const match = inStock.exec(clause);
  if (!match) return undefined;
  if (isDenied(match)) return "OutOfStock";
  return later.test(clause) ? undefined : "InStock";
}
