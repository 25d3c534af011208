import { hash, timingSafeEqual } from "node:crypto";

/** Hashes are compared, so the time taken tells neither the token's length nor how much of it was right. */
export function hasBearerToken(authorization: string | undefined, token: string): boolean {
  const given = /^bearer +(.+)$/i.exec(authorization ?? "")?.[1];
  return given !== undefined && timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", token, "buffer"));
}
