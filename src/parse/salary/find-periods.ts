import { anyWord } from "../price/price-words.js";

export type SalaryPeriod = "hour" | "day" | "week" | "month" | "year";
/** A fortnight, a shift or a lesson is `other`: pay for one must not pass for any of the five. */
export type WrittenPeriod = SalaryPeriod | "other";

interface FoundPeriod {
  period: WrittenPeriod;
  start: number;
  end: number;
}

const PER = `(?:/ ?|${anyWord("per an? each every pro je im am die par de_l' l' por al la el ao p all' в за")}[ ./]?)`;

/** A unit names a period after "per" or right after the amount. A word names one anywhere. */
const PERIODS: [WrittenPeriod, units: string, words: string][] = [
  [
    "other",
    "fortnight quarter semester term shift night session lesson class visit mile project word load course appointment article credit(?:_hour)? смену quartal trimestre quincena 回 件 コマ 건 회 课时 节",
    "fortnightly bi-?weekly semi-?monthly twice_(?:a_month|monthly) quarterly quincenal… quinzenal… p[./]?f",
  ],
  [
    "hour",
    "hours? hrs? h stunde std heure horas? uur ora godz(?:in[aę])? час tim(?:me)? hod(?:inu)? jam giờ 時間? 시간 小时 小時 时",
    "hourly p[./]?h perhour stunden(?:lohn|satz) stündlich horaire uurloon p/u 時間?給 시급 时薪 時薪 每小[时時] 시간당",
  ],
  [
    "day",
    "day d tag jour j d[ií]a dag giorno dzień день hari ngày 日 일 天",
    "daily day_rate per_diem p[./]?d tages(?:satz|lohn) täglich journalier tjm diari[oa]s? diári[oa]s? 日給(?!月給) 日当 日額 일급 일당 日薪 每[天日]",
  ],
  [
    "week",
    "week wk w woche semaine semana settimana tydzień неделю 週 周 주",
    "weekly p[./]?w wochenlohn wöchentlich hebdo… semanal… 週給 주급 [周週]薪 每周",
  ],
  [
    "month",
    "month mo mth mon m monat mois m[eê]s maand mnd mese mies(?:iąc)? мес(?:яц)? mån(?:ad|ed)? měs(?:íc)? bulan tháng 月 월",
    "monthly pcm p[./]?m monatlich… mtl (?:brutto)?monats… mensuel… mensual… mensa(?:l|is) mensil[ei] miesięcznie měsíčně aylık 月[給収額俸薪] 月收入 월급여? 每月 (?<![\\d가-힣])월(?=_?(?:[평최]|$)) (?<![\\dヶかカヵ个])月(?=_?$)",
  ],
  [
    "year",
    "year yr y annum anum a jahr an année año ano jaar anno rok год år tahun 年 년 연",
    "yearly annual(?:ly|i[sz]ed)? p[./]?_?a jährlich… (?:brutto)?jahres… annuel… anual… anuais annu[aeio] ral rocznie yıllık sba 年[収俸額薪] 年收入 연봉 每年 (?<![\\d가-힣])연(?=_?$) (?<!\\d)年(?=_?$)",
  ],
];
const PERIOD = new RegExp(
  PERIODS.map(([, units, words]) => {
    const unit = `(?:${units.split(" ").join("|").replaceAll("_", " ")})(?![a-zà-ɏа-я給収俸薪봉급])`;
    return `(${anyWord(words)}|${PER}(?<![a-z](?=[a-z]))${unit}|^ ?(?!an \\p{L}|\\p{L}(?![a-zà-ɏ]))${unit})`;
  }).join("|"),
  "gu",
);

/** The periods that lower-case text names, in order. */
export function findPeriods(lower: string): FoundPeriod[] {
  return [...lower.matchAll(PERIOD)].flatMap((match) => {
    const period = PERIODS.find((_, index) => match[index + 1])?.[0];
    return period ? [{ period, start: match.index, end: match.index + match[0].length }] : [];
  });
}

export function withoutPeriods(lower: string): string {
  return lower.replace(PERIOD, " ");
}
