// The lint's findings, as a list and as pins with the same numbers.
import type { Finding } from "../data";
import { button, byId, make, prose } from "../dom";
import { vector } from "../geometry";
import type { Label } from "../labels";

const severities = ["error", "warning", "note"] as const;
const mostListed = 500;

export class FindingList {
  private readonly entries: { finding: Finding; row: HTMLElement; pin?: Label }[];
  private chosen = -1;

  constructor(
    findings: Finding[],
    private readonly onChoose: (finding: Finding) => void,
  ) {
    const bySeverity = severities.map((severity) => findings.filter((finding) => finding.severity === severity));
    this.entries = bySeverity
      .flat()
      .slice(0, mostListed)
      .map((finding, index) => {
        const { rule, severity, message, help, source, at } = finding;
        const choose = () => this.choose(index);
        const row = button(
          `finding ${severity}`,
          choose,
          make("b", "number", String(index + 1)),
          make("span", "rule", rule, make("small", "", severity)),
          make("span", "message", ...prose(message)),
          make("span", "help", ...prose(help)),
          make("span", "source", source),
        );
        const element = button(`pin ${severity}`, choose, String(index + 1));
        element.title = message;
        return { finding, row, pin: at && { at: vector(at).setY(at[1] + 1), element, pin: true } };
      });
    const counts = bySeverity.flatMap(({ length }, index) =>
      length > 0
        ? [make("span", `count ${severities[index]}`, `${length} ${severities[index]}${length > 1 ? "s" : ""}`)]
        : [],
    );
    byId("counts").replaceChildren(...counts);
    const rest = findings.length - this.entries.length;
    byId("findings").replaceChildren(
      ...this.entries.map((entry) => entry.row),
      ...(findings.length === 0 ? [make("p", "clean", "No findings.")] : []),
      ...(rest > 0 ? [make("p", "", ...prose(`\`deadfall validate\` lists ${rest} more.`))] : []),
    );
  }

  pins(): Label[] {
    return this.entries.flatMap((entry) => entry.pin ?? []);
  }

  chooseNext(): void {
    if (this.entries.length > 0) this.choose((this.chosen + 1) % this.entries.length);
  }

  /** -1 chooses none. */
  choose(index: number): void {
    this.chosen = index;
    for (const [other, { row, pin }] of this.entries.entries()) {
      for (const element of [row, pin?.element]) element?.classList.toggle("chosen", other === index);
    }
    const entry = this.entries[index];
    entry?.row.scrollIntoView({ block: "nearest" });
    if (entry) this.onChoose(entry.finding);
  }
}
