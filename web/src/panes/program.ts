import { button, make } from "../dom";
import { announce, copy, download } from "../handover";

/** Exported C++, with the ways to take it. */
export function programView(program: string, fileName: string): HTMLElement {
  const listing = make(
    "pre",
    { className: "listing", tabIndex: 0, role: "region", ariaLabel: "C++" },
    program,
  );
  const copyIt = async () => {
    if (await copy(program, "The C++")) return;
    getSelection()?.selectAllChildren(listing);
    announce("The C++ is selected, ready to copy.");
  };
  const save = () => {
    download(fileName, program);
  };
  const buttons = [
    button("Copy the C++", () => void copyIt(), "primary"),
    button("Download the C++", save),
  ];
  return make(
    "div",
    { className: "stack" },
    make("div", { className: "row" }, ...buttons),
    listing,
  );
}
