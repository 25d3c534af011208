import pg from "pg";

export type TypeParsers = Record<number, (text: string) => unknown>;

const { NUMERIC, INT8, TIMESTAMPTZ, JSON: PLAIN_JSON, JSONB } = pg.types.builtins;

export const asText = (text: string): string => text;

/** The text is in the ISO style and in UTC. A Date cannot hold `infinity`, which stays text. */
function asInstant(text: string): Date | string {
  const instant = new Date(text.replace(" ", "T").replace(/[+-]\d\d$/, "$&:00"));
  return Number.isNaN(instant.getTime()) ? text : instant;
}

const PINNED: TypeParsers = {
  [NUMERIC]: asText,
  [INT8]: asText,
  [TIMESTAMPTZ]: asInstant,
  [PLAIN_JSON]: JSON.parse,
  [JSONB]: JSON.parse,
};

/** Applications often replace these parsers for a pool or the whole process, and would turn our amounts into floats. */
export function typeParsers(more: TypeParsers = {}): pg.CustomTypesConfig {
  return { getTypeParser: (oid: number) => more[oid] ?? PINNED[oid] ?? pg.types.getTypeParser(oid) };
}
