// Lets a large field bypass the generated decoder, which reads a list a number at a time into an
// array that keeps growing. For a batch of paths that takes as long as the server does.
import { BinaryReader } from "@bufbuild/protobuf/wire";

/** Splits a message into each value of one length-delimited field, and the message without them. */
export function takeField(message: Uint8Array, field: number) {
  const values: Uint8Array[] = [];
  const others: Uint8Array[] = [];
  const reader = new BinaryReader(message);
  let othersBegin = 0;
  while (reader.pos < reader.len) {
    const begin = reader.pos;
    const [number, type] = reader.tag();
    if (number === field) {
      values.push(reader.bytes());
      others.push(message.subarray(othersBegin, begin));
      othersBegin = reader.pos;
    } else {
      reader.skip(type);
    }
  }
  return { values, rest: Buffer.concat([...others, message.subarray(othersBegin)]) };
}

/** On the wire a packed list is already a little-endian array. The copy aligns it. */
export function floatsIn(packed: Uint8Array = new Uint8Array()): Float32Array {
  return new Float32Array(new Uint8Array(packed).buffer);
}
