import { lookup } from "node:dns/promises";
import { once } from "node:events";
import { createServer, request } from "node:http";
import { type AddressInfo, connect, isIP, type Socket } from "node:net";
import { type Duplex, pipeline } from "node:stream";
import type { NetworkOptions, Reach } from "../http/network.js";
import { isPrivateAddress } from "../http/private-address.js";

export interface PageProxy {
  url: string;
  close(): void;
}

/**
 * A page's only way to the network. Redirects, WebSockets and workers escape playwright's routing, and a name may
 * resolve differently the second time; so addresses are checked here, where the connection is made.
 */
export async function openPageProxy(options: NetworkOptions, reach: () => Promise<Reach>): Promise<PageProxy> {
  const { resolve = resolveAll, isPrivate = isPrivateAddress } = options;
  const sockets = new Set<Duplex>();

  function track<T extends Duplex>(socket: T): T {
    sockets.add(socket);
    socket.on("error", () => socket.destroy()).once("close", () => sockets.delete(socket));
    return socket;
  }

  async function dial(text: string): Promise<Socket> {
    const url = new URL(text);
    const host = url.hostname.replace(/^\[|\]$/g, "");
    const [all, allowed] = await Promise.all([isIP(host) ? [host] : resolve(host), reach()]);
    const found = all
      .filter((address) => allowed === "anywhere" || !isPrivate(address))
      .map((address) => ({ address, family: isIP(address) }));
    if (found.length === 0 || !server.listening) throw new Error(`${host} is out of reach`);
    const port = Number(url.port || 80);
    const socket = track(connect({ host, port, autoSelectFamily: true, lookup: (_, __, done) => done(null, found) }));
    await once(socket, "connect");
    return socket;
  }

  const server = createServer({ maxHeaderSize: 512 * 1024 }, (asked, answer) => {
    const relay = (socket: Socket): void => {
      const { "proxy-connection": _, ...headers } = asked.headers;
      const options = { method: asked.method, headers, maxHeaderSize: 512 * 1024, createConnection: () => socket };
      const onward = request(asked.url ?? "", options, (response) => {
        try {
          pipeline(response, answer.writeHead(response.statusCode ?? 502, response.rawHeaders), () => {});
        } catch {
          answer.destroy();
        }
      });
      answer.once("close", () => socket.destroy());
      asked.pipe(onward.on("error", () => answer.destroy()));
    };
    dial(asked.url ?? "")
      .then(relay)
      .catch(() => answer.destroy());
  });
  server.on("connection", track).on("connect", (asked, client, head) => {
    dial(`http://${asked.url}`).then(
      (socket) => {
        client.write("HTTP/1.1 200 Connection Established\r\n\r\n");
        socket.write(head);
        pipeline(client, socket, client, () => socket.destroy());
      },
      () => client.destroy(),
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

const resolveAll = async (host: string): Promise<string[]> =>
  (await lookup(host, { all: true })).map(({ address }) => address);
