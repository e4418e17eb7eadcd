// A tab's own copy comes first, so that two tabs do not swap their work on a reload.

type Key = "work" | "draft" | "theme";
const stores = ["sessionStorage", "localStorage"] as const;

export function recall(key: Key): string | undefined {
  for (const store of stores) {
    try {
      const text = window[store].getItem(`whowins.${key}`);
      if (text !== null) return text;
    } catch {
      // The browser may forbid storage.
    }
  }
  return undefined;
}

/** False if it is too long to keep, or storage is forbidden. */
export function keep(key: Key, text: string): boolean {
  let isKept = false;
  for (const store of stores) {
    try {
      window[store].removeItem(`whowins.${key}`);
      window[store].setItem(`whowins.${key}`, text);
      isKept = true;
    } catch {
      // The other store may still take it.
    }
  }
  return isKept;
}
