// What the browser keeps between visits.

type Key = "work" | "drafts" | "theme";
const stores = ["sessionStorage", "localStorage"] as const;

export function recall(key: Key): string | undefined {
  // Two tabs must not swap their work on a reload, nor write over each other's drafts.
  for (const store of key === "work" ? stores : stores.toReversed()) {
    try {
      const text = window[store].getItem(`whowins.${key}`);
      if (text !== null) return text;
    } catch {
      // The browser may forbid storage.
    }
  }
  return undefined;
}

/** False if it is too long to keep, or storage is forbidden. What was kept before then stays. */
export function keep(key: Key, text: string): boolean {
  let isKept = true;
  for (const store of stores) {
    try {
      window[store].setItem(`whowins.${key}`, text);
    } catch {
      isKept = false;
    }
  }
  return isKept;
}
