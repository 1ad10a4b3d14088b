import { defaultAt, type TextRule } from "../../text.ts";

export const pythonTexts: TextRule[] = [
  { call: "get getenv", from: ["os.environ", "os.getenv"], text: defaultAt(1, "default") },
];
