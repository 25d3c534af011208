import { storableJson } from "../core/storable-text.js";
import { parseWindow } from "../core/window.js";
import type { Connection } from "../db/connection.js";
import { copyInto } from "../db/copy.js";
import { statement } from "../db/statement.js";
import { settleDeadLetters } from "./dead-letters.js";
import type { PreparedBatch } from "./prepare-batch.js";

/** The responses of a batch that share a source, a window and a role. */
interface Group {
  source: string;
  label: string;
  role: string;
  start: Date;
  bytes: number;
  ids: string[];
}

/**
 * Copies a batch into `scrape_raw` itself, and queues its pages for typing. The key refuses the whole batch if any of
 * it has landed before. It gives what settles the batch's dead letters, for the caller to run under their lock.
 */
export async function copyStraight(
  tx: Connection,
  { responses, copy, runId }: PreparedBatch,
): Promise<{ settle: () => Promise<void> }> {
  await copyInto(tx, "scrape_raw", copy);
  const groups = groupsOf(responses);
  const json = storableJson(groups);
  await tx.execute(statement("queue-groups"), [json, runId]);
  const settle = async (): Promise<void> => {
    const open = "select from dead_letter where source = any($1) and resolved_at is null and file is null limit 1";
    if ((await tx.execute(open, [groups.map(({ source }) => source)])) === 0) return;
    const landed = `select source, unnest(ids) as job_id, label as window_label
      from json_to_recordset($1) as groups (source text, label text, ids text[])`;
    await settleDeadLetters(tx, landed, [json]);
  };
  return { settle };
}

function groupsOf(responses: PreparedBatch["responses"]): Group[] {
  const byWindow = new Map<string, Group[]>();
  for (const { source, window, role, jobId, body } of responses) {
    const groups = byWindow.get(window) ?? [];
    let group = groups.find((each) => each.source === source && each.role === role);
    if (!group) {
      group = { source, label: window, role, start: parseWindow(window).start, bytes: 0, ids: [] };
      byWindow.set(window, [...groups, group]);
    }
    group.ids.push(jobId);
    group.bytes += body.length;
  }
  return [...byWindow.values()].flat();
}
