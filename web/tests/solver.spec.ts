// The solver in the browser gives what the native one does.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Description } from "../src/solver/protocol.ts";
import { native, root, withFile } from "./native.ts";
import { expect, test } from "./user.ts";
import { askWorker } from "./worker.ts";

const rulesOf = (name: string) => readFileSync(join(root, "games", `${name}.game`), "utf8");
const catalogue = readdirSync(join(root, "games")).map((file) => file.replace(".game", ""));

interface NativeAnswer {
  outcome: string;
  move?: unknown;
  turns_string?: string;
  grundy_string?: string;
  score?: string;
}

function suggestedWords({ parameters, coordinates }: Description): string[] {
  const given = [...parameters, ...coordinates].filter(({ suggestion }) => suggestion);
  return given.map(({ name, suggestion }) => `${name}=${suggestion}`);
}

test.beforeEach(async ({ user }) => {
  await user.open({ rules: "" });
});

test("answers for the catalogue, and past 2^32 and 2^64", async ({ page }) => {
  const queries: [string, string[]][] = [
    ["cow-checkers", ["2**32+5", "3e9"]],
    ["cow-checkers", ["2**64+3", "2**65"]],
    ["stones", ["N=2**33", "K=2**32+1", "L=2**32+1", "M=1"]],
    ["stones", ["N=1e30", "K=2**65", "L=3", "M=2**64"]],
    ["nim", ["2**32", "+", "2**63", "+", "2**64+7"]],
    ["kayles", ["2**64+1"]],
  ];
  for (const name of catalogue) {
    queries.push([
      name,
      suggestedWords(await askWorker(page, "describe", { rules: rulesOf(name) })),
    ]);
  }
  for (const [name, words] of queries) {
    const isSmall = !words.join().includes("**");
    const { hasScores } = await askWorker(page, "describe", { rules: rulesOf(name) });
    for (const also of isSmall && !hasScores ? (["turns", "grundy"] as const) : [undefined]) {
      const flags = [
        ...(also ? [`--${also}`] : []),
        ...(hasScores ? ["--score"] : []),
        "--format",
        "json",
      ];
      const expected = JSON.parse(native("solve", name, ...words, ...flags)) as NativeAnswer;
      const answer = await askWorker(page, "solve", {
        rules: rulesOf(name),
        words,
        ...(also && { also }),
      });
      expect(expected.outcome, name).not.toBe("unknown");
      expect([
        name,
        answer.outcome,
        answer.move?.parts,
        answer.turns,
        answer.grundy,
        answer.score,
      ]).toEqual([
        name,
        expected.outcome,
        expected.move,
        expected.turns_string,
        expected.grundy_string,
        expected.score,
      ]);
    }
  }
});

test("states the catalogue's proofs in the same words", async ({ page }) => {
  // These take seconds, most to end with no proof. WHOWINS_EFFORT includes them.
  const slow =
    /^(chomp|chomp-3|coins-in-a-row|cow-checkers-problem|exact-nim-5|grundys-game|maharaja|three-pile-wythoff|toads-and-frogs|token-on-a-graph)$/;
  const given: Record<string, string[]> = {
    octal: ["D=1,5,6"],
    subtraction: ["S=1,3,4"],
    "fraenkel-wythoff": ["A=2"],
  };
  for (const name of catalogue.filter((one) => process.env.WHOWINS_EFFORT ?? !slow.test(one))) {
    const fixed = given[name] ?? [];
    const output = native("prove", name, ...fixed, "--format", "json");
    const proof = askWorker(page, "prove", { rules: rulesOf(name), fixed, value: "outcome" });
    if (output === "") {
      await expect(proof, name).rejects.toThrow();
    } else {
      const expected = JSON.parse(output.replaceAll(`${name}:`, "rules:")) as Record<
        string,
        unknown
      >;
      expect(await proof, name).toMatchObject(expected);
    }
  }
});

/** Between them they need every instruction, with values on both sides of a word's limits. */
const expressions = [
  "n + 2**63 - 2000 > 2**63 + 1 or n % 3 == 0",
  "(n - 2**63 + 1000 - 2 * n) % 7",
  "(big + n * 2**52) % 11",
  "(-big - n * 2**52) % 11",
  "big * (n - 1500) % 13",
  "n * 3074457345618258 % 17",
  "(n - 1500) / 7 + (1500 - n) % 9",
  "(n - 1500) / (n % 10 - 5 or 1) + big % (n + 1)",
  "(n << n % 70) % 19 + (-n << 53) % 5",
  "(-big >> n % 70) % 23",
  "(n & 85 | n >> 4) xor n",
  "min(n % 7, 3 - n % 5) + max(n % 4, -n % 3) + abs(n - 1500)",
  "(n % 3 < 1) + 2 * (n % 5 <= 2) + 4 * (n % 7 > 3) + 8 * (n % 11 >= 5) + (n % 13 != 2)",
  "gcd(n, 360) + isqrt(n) + popcount(n) + bitlength(n) + isprime(n) + 3 ** (n % 50) % 7",
  "sum(d for d in digits(n)) + max(d % 5 for d in divisors(n + 1))",
  "[4, 1, 5][n % 3] + any(k * k == n for k in 0..60) + (n % 50 in primes(3, 30))",
];

test("tables from kernels in WebAssembly equal the plain evaluator's", async ({ page }) => {
  const games = expressions.map(
    (text) =>
      `position n\nlet big = 2**62 + n\nmove (n - 1 - (${text}) % 5)\nmove (n - 7) if big > 0`,
  );
  games.push("position n\nsplit (a) + (n - a - n % 3 - 1) for a in 0..n % 40");
  games.push(
    "param A[] in .. = [5, -2, 9]\nposition n\nmove (n - k) gain A[n % 3] * k for k in 1..4",
  );
  for (const [index, rules] of games.entries()) {
    const value = rules.includes("gain") ? "score" : index % 2 === 0 ? "grundy" : "turns";
    const flags = ["n=0..4000", "--value", value, "--engine", "reference", "--format", "bfile"];
    const rows = withFile("a.game", rules, (path) => native("table", path, ...flags));
    const axes = [{ name: "n", first: "0", last: "4000" }];
    const { arrays } = await askWorker(page, "picture", {
      rules,
      words: [],
      axes,
      side: "1",
      value,
      onlySearch: true,
    });
    const values = Array.from(arrays.at(-1) ?? [], (number, n) => `${n} ${number}\n`);
    expect(values.join(""), rules).toBe(rows);
  }
});
