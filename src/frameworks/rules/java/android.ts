import { ownRole, role } from "../../emit/roles.ts";
import { decorated } from "../../picks.ts";
import type { Framework } from "../../rule.ts";
import { isConcrete } from "../shared/annotations.ts";

/** The classes that the system makes and starts. */
const COMPONENTS = [
  ...["Activity", "Application", "Service"].map((name) => `android.app.${name}`),
  ...["BroadcastReceiver", "ContentProvider"].map((name) => `android.content.${name}`),
  "androidx.activity.ComponentActivity",
  "androidx.appcompat.app.AppCompatActivity",
  "androidx.fragment.app.FragmentActivity",
  "androidx.work.Worker",
  "androidx.work.CoroutineWorker",
];

export const android: Framework = {
  id: "android",
  label: "Android",
  docs: "https://developer.android.com/guide/components/fundamentals",
  uses: ["android", "androidx"],
  rules: [
    { id: "component", extends: COMPONENTS, where: isConcrete, emit: ownRole("entry") },
    {
      id: "composable",
      call: "Composable",
      from: "androidx.compose.runtime",
      where: ({ decorates }) => /^\p{Lu}/u.test(decorates?.name ?? ""),
      emit: role("ui", { target: decorated }),
    },
  ],
};
