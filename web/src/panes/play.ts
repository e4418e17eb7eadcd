import { Activity } from "../activity";
import { button, byId, element, make } from "../dom";
import { playerName, queryAt, queryOf, type Setting } from "../setting";
import { Failure } from "../solver/failure";
import type { Answer, Ask, Position, Turn } from "../solver/protocol";

/** For each `move` statement. Any other legal move can still be clicked in the plot, or typed. */
const movesFetched = 400;
const movesListed = 120;

/** What the plot shows of a game in progress. */
export interface Board {
  position: Position;
  /** Whose turn the plot is to show. */
  player: number;
  moves: Position[];
  trail: Position[];
  hint?: Position | undefined;
}

interface Stage extends Turn {
  player: number;
  /** The points that the user has collected so far, less the solver's. */
  lead: bigint;
}

interface Match {
  setting: Setting;
  user: number;
  /** From the start. The user is to move in the last, unless the game is over. */
  turns: Stage[];
}

function hintText({ outcome, move, turns, score }: Answer): string {
  const length = turns ? ` in ${turns} turn${turns === "1" ? "" : "s"}` : "";
  const target = move?.text ?? "";
  if (score !== undefined) return `Move to ${target}, for a score of ${score} from here.`;
  return {
    win: `You can win${length}: move to ${target}.`,
    draw: `You can hold a draw: move to ${target}.`,
    lose: `You lose${length} against best play. Try ${target}.`,
    unknown: `I cannot tell who wins. Try ${target}.`,
  }[outcome];
}

/** A game between the user and the solver, which is also the referee. */
export class PlayPane {
  private readonly pane = element("play");
  private readonly activity = new Activity(this.pane, element("play-activity"));
  private readonly status = element("play-status");
  private readonly moves = element("moves");
  private readonly typed = byId("typed-move", HTMLInputElement);
  private setting: Setting | undefined;
  private match: Match | undefined;

  constructor(private readonly onBoard: (board: Board | undefined) => void) {
    element("play-first").onclick = () => {
      this.start(true);
    };
    element("play-second").onclick = () => {
      this.start(false);
    };
    element("hint").onclick = () => {
      this.hint();
    };
    element("undo").onclick = () => {
      this.undo();
    };
    element("end-play").onclick = () => {
      this.end();
    };
    element("move-form").onsubmit = (event) => {
      event.preventDefault();
      this.move(this.typed.value);
    };
  }

  get isGoingOn(): boolean {
    return this.match !== undefined && !this.match.turns.at(-1)?.ending;
  }

  show(setting: Setting | undefined): void {
    this.setting = setting;
    this.end();
  }

  end(): void {
    this.activity.cancel();
    this.match = undefined;
    this.render("");
  }

  start(movesFirst: boolean): void {
    const { setting } = this;
    if (!setting) return;
    this.activity.run("Thinking", async (ask) => {
      const { player } = setting;
      const first = await ask("turn", { ...queryOf(setting), each: movesFetched });
      const match = {
        setting,
        user: movesFirst ? player : 3 - player,
        turns: [{ ...first, player, lead: 0n }],
      };
      await this.reply(ask, match, `You are ${playerName(setting, match.user)}.`);
    });
  }

  /** `otherwise` is offered if the text is no legal move. */
  move(text: string, otherwise?: HTMLElement): void {
    const { match } = this;
    if (!match || !this.isGoingOn) return;
    this.activity.run("Thinking", async (ask) => {
      let target: Position;
      try {
        target = await ask("readMove", { ...this.queryIn(match), text });
      } catch (error) {
        if (!(error instanceof Failure) || error.fault.kind !== "input") throw error;
        this.render(`Not a move: ${error.fault.message.split(/ The rules are|\n/)[0] ?? ""}`);
        if (otherwise) this.status.append(" ", otherwise);
        return;
      }
      this.typed.value = "";
      await this.reply(ask, await this.after(ask, match, target), `You move to ${target.text}.`);
    });
  }

  /** Makes the solver's move, if one is due. Until then, nothing is changed. */
  private async reply(ask: Ask, match: Match, story: string): Promise<void> {
    const now = match.turns.at(-1);
    const isDue = now && now.player !== match.user && !now.ending;
    const move = isDue && (await ask("advise", this.queryIn(match))).move;
    if (move) {
      match = await this.after(ask, match, move);
      story += ` I move to ${move.text}.`;
    }
    this.match = match;
    this.render(story);
  }

  private async after(ask: Ask, match: Match, target: Position): Promise<Match> {
    const { player: mover = 1, lead: before = 0n } = match.turns.at(-1) ?? {};
    const gain = match.setting.game.hasScores
      ? BigInt(await ask("gain", { ...this.queryIn(match), text: target.text }))
      : 0n;
    const [player, lead] = [3 - mover, mover === match.user ? before + gain : before - gain];
    const query = queryAt(match.setting, [target.text], player);
    const isEmpty = target.parts.length === 0;
    const turn = await ask("turn", { ...query, each: movesFetched, isEmpty });
    return { ...match, turns: [...match.turns, { ...turn, player, lead }] };
  }

  private queryIn({ setting, turns }: Match) {
    const now = turns.at(-1);
    return queryAt(setting, now ? [now.position.text] : [], now?.player ?? 1);
  }

  private hint(): void {
    const { match } = this;
    if (!match) return;
    this.activity.run("Thinking", async (ask) => {
      const advice = await ask("advise", this.queryIn(match));
      this.render(hintText(advice), advice.move);
    });
  }

  /** Where the user last had the move before now, or -1. */
  private earlierTurn(): number {
    const { match } = this;
    return match?.turns.slice(0, -1).findLastIndex(({ player }) => player === match.user) ?? -1;
  }

  private undo(): void {
    const earlier = this.earlierTurn();
    if (!this.match || earlier < 0) return;
    this.activity.cancel();
    this.match.turns.length = earlier + 1;
    this.render(`Back at ${this.match.turns[earlier]?.position.text ?? ""}.`);
  }

  private standing({ setting, user, turns }: Match, now: Stage): string {
    if (!now.ending) {
      const visits = turns.filter(
        ({ position, player }) => position.text === now.position.text && player === now.player,
      );
      const points = setting.game.hasScores ? `Your lead is ${now.lead}. ` : "";
      return `${points}Your turn at ${now.position.text}${visits.length > 1 ? ", as once before" : ""}.`;
    }
    const { outcome, condition, score } = now.ending;
    const isUsers = now.player === user;
    const reason = condition
      ? `The game ends, as ${condition}.`
      : `${isUsers ? "You" : "I"} have no move.`;
    if (setting.game.hasScores) {
      const lead = now.lead + BigInt(score) * (isUsers ? 1n : -1n);
      const result = lead > 0 ? `You win by ${lead}!` : `I win by ${-lead}.`;
      return `${reason} ${lead === 0n ? "It is a draw." : result}`;
    }
    if (outcome === "draw") return `${reason} It is a draw.`;
    return `${reason} ${(outcome === "win") === isUsers ? "You win!" : "I win."}`;
  }

  private render(story: string, hint?: Position): void {
    const { match } = this;
    const now = match?.turns.at(-1);
    const hadFocus = this.pane.contains(document.activeElement);
    this.pane.dataset.state = !now ? "idle" : now.ending ? "over" : "playing";
    byId("hint", HTMLButtonElement).disabled = !this.isGoingOn;
    byId("undo", HTMLButtonElement).disabled = this.earlierTurn() < 0;
    this.status.replaceChildren(story);
    if (match && now) this.status.append(" ", make("strong", {}, this.standing(match, now)));
    this.listMoves(now, hint);
    // A keyboard's place must not be lost with the button that held it.
    const focused = document.activeElement;
    if (hadFocus && !(focused?.matches("#play :enabled") && focused.checkVisibility())) {
      const next = this.moves.querySelector("button") ?? element(now ? "end-play" : "play-first");
      next.focus({ preventScroll: true });
    }
    const trail = match?.turns.map(({ position }) => position) ?? [];
    this.onBoard(match && now && { ...now, player: match.user, trail, hint });
  }

  private listMoves(turn: Turn | undefined, hint: Position | undefined): void {
    const all = turn?.moves ?? [];
    // Of many, an even sample, so that each rule has some.
    const listed = all.filter((_, index) => index % Math.ceil(all.length / movesListed) === 0);
    const texts = new Set([...(hint ? [hint] : []), ...listed].map(({ text }) => text));
    this.moves.replaceChildren(
      ...[...texts].map((text) => {
        const play = () => {
          this.move(text);
        };
        return button(text, play, text === hint?.text ? "hinted" : "");
      }),
    );
    if (turn && (!turn.areAll || listed.length < all.length)) {
      this.moves.append(make("span", {}, "and more, which you can type"));
    }
    this.moves.scrollTop = 0;
  }
}
