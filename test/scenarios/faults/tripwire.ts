import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** Which message of a command sets the harm off. */
export interface Moment {
  /** `commit` counts only commits, where most is at stake. */
  of: "message" | "commit";
  number: number;
  /** Whether the server still gets that message. Its answer comes too late either way. */
  isDelivered: boolean;
}

/**
 * A relay between one command and PostgreSQL that counts what the command sends, so that harm falls in the middle of
 * its work however fast the machine is. The command's first transaction, its look at the migrations, is not counted.
 */
export async function startTripwire(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const pairs = new Set<{ client: Socket; server: Socket; isOpen: boolean; isSilent: boolean }>();
  const sent = { message: 0, commit: 0 };
  let isAtWork = false;
  let trap: { moment: Moment; harm: () => void } | undefined;

  // Half open, so that a silent link does not even answer a goodbye.
  const relay = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
    const server = connect(`${target.searchParams.get("host")}/.s.PGSQL.${target.port}`);
    const pair = { client, server, isOpen: false, isSilent: false };
    pairs.add(pair);
    for (const [from, to] of [
      [client, server],
      [server, client],
    ]) {
      from.on("error", () => pair.isSilent || to.destroy()).on("end", () => pair.isSilent || to.end());
    }
    server.on("data", (chunk) => {
      pair.isOpen = true;
      if (!pair.isSilent) client.write(chunk);
    });
    client.on("data", (chunk) => {
      if (pair.isSilent) return;
      const isCommit = chunk.includes("commit\0");
      const isCounted = isAtWork && pair.isOpen;
      isAtWork ||= isCommit;
      if (isCounted) sent.message++;
      if (isCounted && isCommit) sent.commit++;
      const sprung = trap && sent[trap.moment.of] >= trap.moment.number ? trap : undefined;
      if (!sprung || sprung.moment.isDelivered) server.write(chunk);
      if (!sprung) return;
      trap = undefined;
      // Harm that leaves the link up, such as a full disk, comes first and then lets the message through.
      const held = sprung.moment.isDelivered ? undefined : chunk;
      sprung.harm();
      if (held && !pair.isSilent && !client.destroyed) server.write(held);
    });
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");

  function cut() {
    for (const { client, server } of pairs) {
      client.destroy();
      server.end().resume();
    }
    pairs.clear();
  }

  return {
    url: `postgresql://${target.username}@127.0.0.1:${(relay.address() as AddressInfo).port}${target.pathname}`,
    sent,
    arm(moment: Moment, harm: () => void) {
      trap = { moment, harm };
    },
    cut,
    /** The open connections carry nothing more, and neither end learns of it. New ones work. */
    goSilent() {
      for (const pair of pairs) pair.isSilent ||= pair.isOpen;
    },
    close() {
      relay.close();
      cut();
    },
  };
}
