export * as v1 from "./generated/index.wend.v1.js";
