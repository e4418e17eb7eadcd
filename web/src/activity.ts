import { button, make } from "./dom";
import { Abandoned, Failure, sentence } from "./solver/failure";
import { Lane } from "./solver/lane";
import type { Ask, Progress } from "./solver/protocol";

/** In milliseconds. Quicker work shows nothing, so that the page does not flicker. */
const unnoticed = 300;

/** A pane's work: it shows the progress, a Stop button, and what went wrong. */
export class Activity {
  private readonly lane = new Lane((progress) => {
    this.report(progress);
  });
  private readonly bar = make("progress", { ariaLabel: "Progress" });
  private readonly notice = make("span", { className: "notice" });
  private current: object | undefined;
  private timer: number | undefined;

  /** `pane` is marked as busy, and `place` holds the rest. */
  constructor(
    private readonly pane: HTMLElement,
    private readonly place: HTMLElement,
  ) {}

  /** Takes the place of any earlier work. */
  run(label: string, work: (ask: Ask) => Promise<void>): void {
    const token = this.reset({});
    const again = () => {
      this.run(label, work);
    };
    const stop = () => {
      this.cancel();
      const retry = button("Try again", again);
      this.place.replaceChildren(make("span", { role: "status" }, "Stopped."), retry);
      retry.focus({ preventScroll: true });
    };
    this.timer = window.setTimeout(() => {
      this.bar.removeAttribute("value");
      this.notice.textContent = "";
      this.place.replaceChildren(
        make("span", {}, label),
        this.bar,
        button("Stop", stop),
        this.notice,
      );
    }, unnoticed);

    work(this.lane.begin()).then(
      () => {
        if (this.current === token) this.reset();
      },
      (error: unknown) => {
        if (error instanceof Abandoned || this.current !== token) return;
        this.reset();
        const message = error instanceof Failure ? error.message : String(error);
        this.place.append(make("pre", { className: "error", role: "alert" }, message));
      },
    );
  }

  cancel(): void {
    this.lane.stop();
    this.reset();
  }

  private reset(next?: object): object | undefined {
    clearTimeout(this.timer);
    this.place.replaceChildren();
    this.pane.ariaBusy = String(next !== undefined);
    return (this.current = next);
  }

  private report({ done, total, notice }: Progress): void {
    if (notice) this.notice.textContent = `${sentence(notice)}.`;
    else if (total && done) this.bar.value = done / total;
    else this.bar.removeAttribute("value");
  }
}
