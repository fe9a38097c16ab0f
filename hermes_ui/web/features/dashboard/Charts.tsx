import { useState } from "react";
import { formatCompact, formatCost, formatDate, t } from "../../lib";
import { Card } from "../../ui";
import "./dashboard.css";

export interface Spend {
  input: number;
  output: number;
  /** Null where Hermes knows no price, which is not the same as free. */
  cost: number | null;
  /** Tokens that the cost leaves out. */
  unpriced: number;
}

export type Measure = "tokens" | "cost";

export const amount = (spend: Spend, measure: Measure) =>
  measure === "tokens" ? spend.input + spend.output : (spend.cost ?? 0);

export function amountText(spend: Spend, measure: Measure): string {
  if (measure === "tokens") return formatCompact(amount(spend, measure));
  if (spend.cost === null && spend.unpriced) return t("Unpriced");
  return formatCost(spend.cost ?? 0) + (spend.unpriced ? "+" : "");
}

const dayName = (time: number) => formatDate(time, { month: "short", day: "numeric" });
const percent = (value: number, of: number) => `${of ? (100 * value) / of : 0}%`;

function roundedUp(value: number): number {
  const step = 10 ** Math.floor(Math.log10(value));
  return value && Math.ceil(value / step) * step;
}

export function Days({ days, measure }: { days: (Spend & { time: number })[]; measure: Measure }) {
  const [picked, pick] = useState<number>();
  const top = roundedUp(Math.max(...days.map((day) => amount(day, measure))));
  const shown = days.find(({ time }) => time === picked) ?? days.at(-1);
  const reading = (day: (typeof days)[number]) => `${dayName(day.time)}: ${amountText(day, measure)}`;
  const scale = measure === "tokens" ? formatCompact : (dollars: number) => formatCost(dollars, 4);
  return (
    <Card
      title={measure === "tokens" ? t("Tokens by day") : t("Cost by day")}
      description={t("A session counts on the day that it began.")}
      actions={shown && <strong>{reading(shown)}</strong>}
    >
      <div className="dashboard-chart">
        <div className="dashboard-scale">
          {[top, top / 2, 0].map((value, index) => (
            <span key={index}>{scale(value)}</span>
          ))}
        </div>
        <div className="dashboard-days">
          {days.map((day) => (
            <div
              key={day.time}
              role="img"
              aria-label={reading(day)}
              data-picked={day === shown}
              onPointerEnter={() => pick(day.time)}
            >
              <i style={{ height: percent(amount(day, measure), top) }} />
            </div>
          ))}
        </div>
        <div className="dashboard-dates">
          {[0, days.length >> 1, -1].map((index) => (
            <span key={index}>{dayName(days.at(index)?.time ?? 0)}</span>
          ))}
        </div>
      </div>
    </Card>
  );
}

export function Ranking({ title, rows }: { title: string; rows: { name: string; value: number; text: string }[] }) {
  const top = Math.max(...rows.map(({ value }) => value));
  return (
    <Card title={title}>
      <ul className="dashboard-ranking">
        {rows.length === 0 && <li className="muted">{t("None in this period.")}</li>}
        {[...rows]
          .sort((a, b) => b.value - a.value)
          .map(({ name, value, text }) => (
            <li key={name}>
              <span className="truncate" title={name}>
                {name}
              </span>
              <span className="muted">{text}</span>
              <i style={{ width: percent(value, top) }} />
            </li>
          ))}
      </ul>
    </Card>
  );
}
