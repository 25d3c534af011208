import { anyWord, anywhere } from "../price/price-words.js";

const PAY = `salary salaries pay wages? base basic rate compensation remuneration ctc stipend …gehalt …lohn …vergütung verdienst
  salaire rémunération fixe salario sueldo remuneración salário remuneração bolsa 給与 給料 基本給 固定給 初任給 급여 기본급 薪资 薪資 工资 底薪 待遇`;
const EXTRAS = `bonus… commissions? comm super superannuation equity stocks? options rsus? shares allowances? sign(?:ing)?[-_]?on signing
  relocation tuition match(?:ing)? tips incentives? pension overtime differential reimbursement housing airfare flights? severance (?<!(?:excellent|great|good|full)_)benefits budget referral funding revenue turnover
  …prämie… …zuschl[aä]g… …zulage… …zuschuss provision weihnachtsgeld urlaubsgeld primes? variables? tickets? indemnités?
  bonos? comisi[oó]n… incentivos? dietas vales? bônus comiss… auxílio ajuda subsídio v[rat] plr benefícios? packaging`;
/** These come before their amount, so after the pay they start a new item. */
const LEADING_EXTRAS = `賞与 ボーナス 手当 交通費 残業代 祝い?金 昇給 インセンティブ 상여금? 성과급 수당 식대 교통비 보너스 인센티브 奖金 獎金 年终奖 补贴 补助 津贴 津貼 提成 绩效 [餐房]补 全勤奖?`;
const TOTAL = "ote on[-_]target(?:_earnings)? total(?:_comp…)? package pkg tc zielgehalt 月収例 年収例";
const UP_TO = `up_?to max… under below less_than not?_more_than not_(?:to_)?exceed(?:ing)? capped_at moins_de menos_de unter bis(?:_zu)? höchstens jusqu'?_?[àa] hasta máx… até 最大 最高 上限 최대 최고 高达 可达
  fino_ad? massimo tot(?:_en_met)?(?!\\.) до не_более až upp_till opp_?til op_til enintään până_la έως hingga sampai maks… tới (?:lên_)?đến dưới tối_đa
  สูงสุด حتى (?<=^;_?|(?:salary|basic|base|paying|wynagrodzenie|stawka|mzda|plat):?_)(?:to|do)`;
const LINK = `(?:[ :.=~(-]|${anyWord(`${UP_TO} of to is worth from approx… around about von de du d'un… aliment… refeição transporte resto restaurant 月 年 約`)}){0,12}`;
const before = (list: string) => new RegExp(`${anyWord(list)}${LINK}$`);

/** Each pattern is for lower-case text of a bounded length. */
export const SALARY_WORDS = {
  pay: new RegExp(`${anyWord(PAY)}(?: range)?${LINK}$`),
  baseBefore: before("(?<!^_)base(?:_salary|_pay)? fixum grundgehalt 基本給 기본급 底薪"),
  baseAfter: /^ ?(?:base|basic|fixe|fijo|fixo)\b(?! ?:)/,
  extraBefore: before(`${EXTRAS} ${LEADING_EXTRAS}`),
  extraAfter: new RegExp(
    `^ ?(?:${anyWord("in of as de en an cash annual yearly monthly target performance retention joining welcome car travel meal shift learning training")} ){0,3}${anyWord(EXTRAS)}(?! ?(?:eligib|incl|available))|^[の的]?${anyWord(LEADING_EXTRAS)}(?:$|\\))`,
  ),
  /** Leads from the pay to something paid on top of it, or held within it. */
  added: new RegExp(`(?:\\+|${anyWord("plus zzgl inkl incl? including includes dont más mais うち 内 含")})${LINK}$`),
  totalBefore: before(TOTAL),
  totalAfter: new RegExp(`^[ (]{0,2}${anyWord(TOTAL)}`),
  upTo: new RegExp(`(?:${anyWord(UP_TO)}(?: ${anyWord(`${PAY} of de a`)}){0,3}[ :.]{0,3}|[<≤]=? ?)$`),
  upToAfter: new RegExp(`^ ?${anyWord("(?:'\\w{1,2}_)?kadar -ig max(?:imum)? or_less まで 以下 以内 迄 이하 까지")}`),
  range:
    /^(?:-{1,3}|[~_?/ー→]|\.{2,3}|…|(?:- ?)?(?:up ?)?to|bis(?: zu)?|à|a|au|até|hasta|al|tot(?: maximaal)?|do|до|až|till?|hingga|sampai|s\/d|đến|tới|ile|έως|ถึง|إلى|jusqu'à|から|至|到|에서|부터|(?:以上|이상) ?[~-]?|[-,;/]? ?(?:max|máx)\p{L}*[.:]*)$/u,
  rangeAnd: /^(?:and|und|et|y|e|en|och|og|&)$/,
  rangeOpens: before("between zwischen entre tussen tra fra mellan mellem mellom"),
  tax: new RegExp(`${anyWord("gross net brutto netto bruts? nets? brutos? netos? líquidos? lord[io] base")}`, "g"),
  gross: anywhere("gross before_tax brutto… bruts? brut[oa]s? lord[aieo] до_вычета 額面 세전 税前"),
  net: anywhere(
    "(?<!\\.)nets? after_tax take[-_]home netto… net[oa]s? líquid[oa]s? nett[ei] на_руки 手取り? 세후 실수령 税后 到手",
  ),
  proRata: /pro[ -]?rata/,
  count: new RegExp(
    `^\\+? ?(?:[x×°]|${anyWord(`st nd rd th hours hrs days weeks months years yrs employees people staff positions? openings? jobs? students
      fte km miles stunden tagen? wochen monaten? jahren? mitarbeiter… heures jours ans salariés horas días dias meses años anos vagas
      名 人 歳 代 回 件 社 時間 分 [ヶかカヵ]月 명 세 개월 시간 회 岁 个月`)})`,
  ),
  label: new RegExp(
    `(?:${anyWord("level grade band step tier class scale point ref id no job req tel phone call since founded zip postcode code plz in stufe gruppe eg niveau nivel nível")}[ .:]{0,3}|[a-z#]|[a-z]-)$`,
  ),
  undisclosed:
    anywhere(`competit… compétiti… attracti… attra[kyc]… negotia… neg nego doe doq depend… commensurate based_on market tb[acd]
    undisclosed not_(?:disclosed|specified|stated|provided|listed|available) unspecified confiden… n/a excellent generous great good
    on_(?:application|request) poa discussed agreed vereinbarung verhandl… verhandelbar vb vhb absprache leistungsgerecht… übertarif…
    wettbewerbsf… marktgerecht… keine_angaben? k\\.a selon suivant négoci… débattre définir non_(?:précisée?|communiquée?|spécifiée?|renseignée?)
    convenir negocia… negociável según acorde no_(?:especificado|disponible|mostrado) combinar compatível não_(?:informado|divulgado)
    応相談 相談 非公開 規定 考慮 応じ 협의 내규 면접 비공개 面议 面議 面谈 保密`),
};
