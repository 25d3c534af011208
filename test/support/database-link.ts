import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { onTestFinished } from "vitest";

/** A loopback relay to the tests' PostgreSQL, on which the link can be harmed. Call it inside a test. */
export async function startDatabaseLink(databaseUrl: string) {
  const target = new URL(databaseUrl);
  const path = `${target.searchParams.get("host")}/.s.PGSQL.${target.port}`;
  const pairs = new Set<[client: Socket, server: Socket]>();
  const state = { isDown: false, losesCommitAfter: "" };

  const relay = createServer((client) => {
    if (state.isDown) return void client.destroy();
    const server = connect(path);
    const pair: [Socket, Socket] = [client, server];
    pairs.add(pair);
    const end = () => {
      pairs.delete(pair);
      for (const socket of pair) socket.destroy();
    };
    for (const socket of pair) socket.on("error", end).on("close", end);
    let isMarked = false;
    client.on("data", (chunk) => {
      isMarked ||= state.losesCommitAfter !== "" && chunk.includes(state.losesCommitAfter);
      if (!isMarked || !chunk.includes("commit\0")) return;
      state.losesCommitAfter = "";
      server.unpipe(client).once("data", end).resume();
    });
    client.pipe(server).pipe(client);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");

  function cut() {
    for (const [client] of pairs) client.destroy();
  }
  onTestFinished(() => {
    relay.close();
    cut();
  });

  return {
    url: `postgresql://${target.username}@127.0.0.1:${(relay.address() as AddressInfo).port}${target.pathname}`,
    /** Ends the connections that are open now. */
    cut,
    goDown() {
      state.isDown = true;
      cut();
    },
    comeBack() {
      state.isDown = false;
    },
    /** The connections that are open now stay open, but carry nothing more. */
    goSilent() {
      for (const [client, server] of pairs) {
        client.unpipe(server).resume();
        server.unpipe(client).resume();
      }
    },
    /** The next transaction that sends this text commits, but its client never hears of it. */
    loseCommitAfter(text: string) {
      state.losesCommitAfter = text;
    },
  };
}
