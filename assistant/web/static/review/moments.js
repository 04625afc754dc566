// Where in a round's clip a card came, or a finding shows. Each is a second, or undefined.

const boxOf = (step) => (step.to === "D" ? 0 : parseInt(step.to));
const timed = (steps) => steps.filter(({ second }) => second !== null);
const lastCard = (steps) => timed(steps).findLast(({ card }) => card)?.second;

/** The `nth` card of that face on a box; for one that only a correction brought, the box's card in that position. */
export function momentOfCard(steps, box, face, nth, position) {
  const dealt = timed(steps).filter((step) => step.card && boxOf(step) === box);
  const same = dealt.filter(({ parts }) => parts.some(({ kind, value }) => kind === "card" && value === face));
  return (same[nth] ?? dealt[position] ?? dealt.at(-1))?.second ?? lastCard(steps);
}

export function momentOfFinding(steps, { kind, alert, places }) {
  if (alert?.card) return timed(steps).find(({ card }) => card === alert.card)?.second;
  if (kind === "mispay" || kind === "late_bet") {
    const sign = kind === "mispay" ? /given/ : /added|changed/;
    const chips = timed(steps).filter(({ line }) => line.startsWith(`stacks ${alert.box} `));
    return chips.find(({ line }) => sign.test(line))?.second ?? lastCard(steps);
  }
  if (places.length) return timed(steps).findLast((step) => step.card && boxOf(step) === places[0].box)?.second;
  return alert ? lastCard(steps) : 0;
}
