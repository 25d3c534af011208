/**
 * What shops print for a currency, beyond CLDR's symbols. Each line is `codes: marks`. Marks match in any case, and
 * `_` is a space. A market picks its own currency from the codes. Elsewhere the first code holds, unless a `?` leads.
 */
export const CURRENCY_WORDS = `
USD: us$ us_$ $us $_us u$s u$d usd$ us_dollar us_dollars u.s._dollars 美元 美金 米ドル 달러
USD CAD AUD NZD SGD HKD TWD CVE: $ dollar dollars dólar dólares dolar dolares долл долларов доллара ドル دولار dlls
CAD: ca$ ca_$ can$ cdn$ cad$ $ca $_ca $can $_can cdn 加元
CAD NIO: c$
AUD: a$ au$ au_$ aud$ $au $_au 澳元
NZD: nz$ nz_$ $nz $_nz
HKD: hk$ hk_$ 港元 港幣 港币
SGD: s$ sg$
TWD: nt$ nt_$ nt ntd 新台幣 台幣
MXN: mx$ mex$ mxn$ m.n
ARS: ar$
CLP: cl$ clp$
COP: col$ co$ cop$
UYU: $u uy$
DOP: rd$
TTD: tt$
JMD: j$
NAD: n$
XCD: ec$
BRL: r$ reais
? MXN ARS CLP COP UYU DOP CUP PHP: peso pesos
EUR: € euro euros eur eura eurot euroa eurų eurai eiro evro евро євро ευρώ ユーロ 欧元 歐元 유로 يورو
GBP: £ pound_sterling pounds_sterling sterling ポンド 英镑
JPY CNY: ¥
JPY: 円 yen jp¥ 日元 日圓 엔
CNY: rmb yuan cn¥ 人民币 人民幣
CNY TWD HKD MOP: 元 圓 块
KRW KPW: ₩ 원 won
INR: ₹ रु रुपये ரூ
INR PKR LKR NPR MUR SCR: rs ₨ rupee rupees روپے روپیہ
IDR: rp rupiah
MYR: rm ringgit
THB: ฿ บาท baht
VND: ₫ đ vnđ đồng dong
PHP: ₱
BDT: ৳ tk taka টাকা
MMK: ks kyat kyats ကျပ်
KHR: ៛ riel
MNT: ₮ төгрөг
? SEK NOK DKK ISK: kr kronor kroner krónur
SEK: skr
NOK: nkr
DKK: dkr
CHF: sfr franken
? CHF XOF XAF XPF CDF DJF GNF RWF BIF KMF: fr frs franc francs
? XOF XAF: cfa fcfa f_cfa f.cfa
XPF: cfpf fcfp f_cfp
PLN: zł zl złotych złote złoty zloty
CZK: kč kc korun
HUF: forint
RON MDL: lei leu
BGN: лв лева lv leva
HRK: kn kuna kune
RSD: din dinara дин динара рсд
MKD: ден денари den мкд
ALL: lek lekë leke
RUB BYN: ₽ руб р рубль рубля рублей rub rur ruble rubles rouble roubles
BYN: бел._руб бел.руб
UAH: ₴ грн гривень гривні гривня гривен гривны grn
KZT: ₸ тг тенге теңге tenge
UZS: сум сўм so'm soʻm
KGS: сом
TJS: сомони
AMD: ֏ դր դրամ драм
GEL: ₾ ლარი лари
AZN TMT: ₼ manat ман манат
TRY: ₺ tl ytl türk_lirası lira
ILS: ₪ nis ש"ח ש״ח שח שקל שקלים shekel shekels
SAR: ر.س sr ريال_سعودي \u20c1
? SAR QAR OMR YER IRR: ريال ریال ﷼ riyal riyals rial rials
AED: د.إ د.ا.ه درهم_إماراتي
? AED MAD: درهم دراهم dh dhs dirham dirhams
MAD: د.م
QAR: ر.ق qr ريال_قطري
OMR: ر.ع ro ريال_عماني
KWD: د.ك kd دينار_كويتي
BHD: د.ب bd دينار_بحريني
JOD: د.أ د.ا jd دينار_أردني
TND: د.ت dt
DZD: د.ج دج
IQD: د.ع
LBP: ل.ل
LYD: ld
? KWD BHD JOD IQD TND DZD LYD RSD: دينار dinar dinars
EGP: ج.م e£ l.e جنيه جنيه_مصري جنية
IRT: تومان تومن toman irt
NGN: ₦ naira
GHS: ₵ gh₵ gh¢ ghc cedis
KES: ksh kshs
TZS: tsh tshs
UGX: ush
ZAR: rand
ETB: birr ብር
PEN: s/ s/. soles
BOB VES: bs
PYG: ₲ gs guaraníes
CRC: ₡ colones
GTQ: quetzales
HNL: lps lempiras
PAB: b/.
AWG ANG XCG: ƒ
`;

/** Marks that are also plain words or letters, in their exact case, for markets where they mean money. */
export const LOCAL_WORDS = `
EGP: LE
NGN: N
PHP: P
DZD: da
VND: d
CHF XOF XAF XPF: F
BAM: km
CRC GHS: ¢
HUF: ft FT
`;
