// Starts the page: from a link, from the work that was kept, or else with Cow Checkers.
import { App } from "./app";
import { element } from "./dom";
import { copy } from "./handover";
import { Lane } from "./solver/lane";
import { recall } from "./storage";
import "./style.css";
import { startTheme } from "./theme";
import { fromText, toText, withShortInput } from "./work";

const loading = element("loading");
let app: App | undefined;

/** The link leaves the address, or a reload would bring it back over later edits. */
function openLink(): boolean {
  const text = location.hash.slice(1);
  if (!new URLSearchParams(text).has("rules")) return false;
  app?.open(fromText(text));
  history.replaceState(null, "", location.pathname + location.search);
  return true;
}

async function share({ work }: App): Promise<void> {
  const link = new URL(`#${toText(withShortInput(work))}`, location.href).href;
  if (await copy(link, "A link to these rules and this position")) return;
  prompt("Copy this link:", link);
}

async function start(): Promise<void> {
  const lane = new Lane();
  const started = (app = new App(await lane.begin()("catalogue", {})));
  lane.close();
  const kept = recall("work");
  started.work = kept ? fromText(kept) : started.examples.workFor("cow-checkers");
  if (!openLink()) started.open(started.work);
  window.onhashchange = openLink;
  element("share").onclick = () => void share(started);
  loading.remove();
}

startTheme(() => app?.plot.plot.recolour());
start().catch((error: unknown) => {
  loading.className = "error";
  loading.textContent = error instanceof Error ? error.message : String(error);
});
