import type { Parsed } from "./parsed.js";

/** "Permanent", "CDI" and "freelance or employed" say nothing of the hours, so only plain equivalents are here. */
const WORDS: Record<string, string> = {
  FULL_TIME: `full ?time|vollzeit|(?:à )?temps (?:plein|complet)|plein temps|(?:a )?tiempo completo|jornada completa
    |tempo (?:integral|inteiro|pieno)|período integral|voltijds?|heltid|pełny etat|полная занятость|正社員|正職員?|フルタイム|정규직|풀타임|全[职職]`,
  PART_TIME: `part ?time|teilzeit|minijob|(?:à )?temps partiel|mi temps|(?:a )?tiempo parcial|medi[oa] (?:tiempo|jornada)|jornada parcial
    |meio período|tempo par[cz]iale?|deeltijds?|deltid|частичная занятость|パート(?:タイム)?|アルバイト|파트타임|아르바이트|시간제|兼[职職]`,
  CONTRACTOR:
    "contract(?:or)?|freelancer?|self employed|freiberuflich|freie mitarbeit|indépendant|aut[óô]nomo|業務委託|프리랜서",
  TEMPORARY: `temp(?:orary)?|fixed term(?: contract)?|seasonal|befristet|zeitarbeit|cdd|intérim|temporaire|temporal|temporário
    |tijdelijk|契約社員|派遣(?:社員)?|계약직|[临臨][时時]工?`,
  INTERN:
    "intern(?:ship)?|praktikum|stag(?:e|iaire)|prácticas|pasantía|estágio|インターン(?:シップ)?|인턴|[实實][习習]生?",
  VOLUNTEER: "volunteer|ehrenamt(?:lich)?|bénévol(?:e|at)|volunt[aá]rio|ボランティア",
  PER_DIEM: "per ?diem",
  OTHER: "other",
};
const TYPES = Object.entries(WORDS).map(
  ([type, words]) => [type, new RegExp(`^(?:${words.replace(/\n\s*/g, "")})(?: (?:job|position|employee))?$`)] as const,
);
const LONGEST = 200;

/** schema.org's words, joined by commas, if every part of the text has one. Any other text is kept as written. */
export function parseEmploymentType(raw: string): Parsed<{ value: string }> {
  const written = raw.trim();
  if (written === "") return { status: "missing", reason: "empty", raw };
  if (written.length > LONGEST) return { status: "ok", value: written, raw };
  const types = written
    .normalize("NFKC")
    .toLowerCase()
    .replace(/https?:\/\/schema\.org\/|["[\]]/g, "")
    .split(/[,;/|、・]| (?:or|and|oder|und|ou|o) /)
    .map((part) => part.replace(/[\s_\-‐–]+/g, " ").trim())
    .filter(Boolean)
    .map((part) => TYPES.find(([, words]) => words.test(part))?.[0]);
  const isMapped = types.length > 0 && types.every(Boolean);
  return { status: "ok", value: isMapped ? [...new Set(types)].join(", ") : written, raw };
}
