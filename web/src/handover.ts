// The ways that text leaves the page.
import { debounced, element, make } from "./dom";

const toast = element("toast");
const hideSoon = debounced(2500, () => {
  toast.textContent = "";
});

export function announce(message: string): void {
  toast.textContent = message;
  hideSoon();
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 60_000);
}

export async function copy(text: string, what: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    announce(`${what} is copied.`);
    return true;
  } catch {
    return false; // A page from a host without HTTPS has no clipboard.
  }
}
