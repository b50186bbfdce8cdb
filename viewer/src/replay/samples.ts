import { MathUtils } from "three";
import type { Samples } from "../data";

/** The values at that time, without the time. Before the first sample and after the last, they are that sample's. */
export function valuesAt(samples: Samples, timeS: number): number[] {
  const timeOf = (index: number) => samples[index]?.[0] ?? 0;
  let low = 0;
  let high = samples.length - 1;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (timeOf(middle) <= timeS) low = middle;
    else high = middle;
  }
  const share = MathUtils.clamp(MathUtils.inverseLerp(timeOf(low), timeOf(high), timeS), 0, 1);
  const before = samples[low] ?? [];
  return before.map((value, index) => MathUtils.lerp(value, samples[high]?.[index] ?? value, share)).slice(1);
}
