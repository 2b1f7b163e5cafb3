// The API's methods and messages, as types.
import { NavigationServiceDefinition } from "./generated/index.wend.v1.js";

export const methods = NavigationServiceDefinition.methods;
type Methods = typeof methods;

export type Method = keyof Methods;
export type UnaryMethod = {
  [M in Method]: Methods[M]["requestStream"] extends true ? never : M;
}[Method];

/** Any of a message's fields, as in `Fields<typeof v1.PathQuery>`. */
export type Fields<Type extends { fromPartial(fields: never): unknown }> = Parameters<
  Type["fromPartial"]
>[0];

export type Request<M extends Method> = Fields<Methods[M]["requestType"]>;
export type Reply<M extends Method> = ReturnType<Methods[M]["responseType"]["decode"]>;

interface Encoder<Message> {
  encode(message: Message): { finish(): Uint8Array };
}

export function encode<Message>(type: Encoder<Message>, message: Message): Buffer {
  const bytes = type.encode(message).finish();
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function encodeRequest<M extends Method>(method: M, request: Request<M>): Buffer {
  const type: Encoder<unknown> & { fromPartial(fields: unknown): unknown } =
    methods[method].requestType;
  return encode(type, type.fromPartial(request));
}

export function decodeReply<M extends Method>(method: M, bytes: Uint8Array): Reply<M> {
  return methods[method].responseType.decode(bytes) as Reply<M>;
}
