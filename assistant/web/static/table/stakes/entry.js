// Which wager is being keyed, and the chips counted for it so far. Each screen has its own.

import { pageData, toast } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { send } from "../commands.js";
import { decimal } from "../labels.js";
import { byCode, completed, screen, takesKeys } from "../screen.js";
import { acknowledge, isUnannounced, noteAnotherWager, noteRound } from "./surprises.js";

const CARDS_PAST_A_COUNT = 2; // One may come between two chips. After two, the croupier is dealing.
const UNTOUCHED = { chosen: null, sum: 0, cardsSince: 0, begun: false, finished: false };
const entry = { ...UNTOUCHED };

/** The supervisor's page is for keying every stake, whatever the house asks of its croupiers. */
export const keysAllStakes = (view) => view.rules.stakes === "all" || Boolean(pageData.stakesOnly);

export const takesBets = (view) => ["idle", "betting"].includes(view.phase) && takesKeys(view);

const isOver = (view) => ["settled", "incomplete", "void"].includes(view.phase);

/** The chips on the felt may by now be the next round's, so no stake is offered unless someone picks its wager. */
export const boxesHavePlayed = (view) => isOver(view) || view.phase === "dealer" || (view.phase === "waiting" && !view.boxes.some(({ turn }) => turn));

export const idOf = ({ round, box, bettor, bet }) => [round, box, bettor, bet].join(" ");

/** A box's wagers in the current round. An empty box has one, so that a player can join. */
export const wagersOn = (box) => box.wagers.map((wager) => ({ ...wager, empty: !box.in_play }));

/** The amounts that the payouts on the screen are waiting for. Those of the round before name it. */
export const wantedIn = ({ wanted, round, settlement_round }) =>
  wanted.map((wager) => ({ ...wager, round: settlement_round === round ? null : settlement_round }));

/** A finished round's other stakes are left to the box's sheet, or the next round's would be keyed over them. */
function keyable(view) {
  const wanted = wantedIn(view);
  const all = keysAllStakes(view) || takesBets(view) ? view.boxes.flatMap(wagersOn) : [];
  if (takesBets(view)) return [...all, ...wanted];
  return [...wanted, ...all.filter((wager) => !wanted.some((each) => idOf(each) === idOf(wager)) && !(isOver(view) && wager.confirmed))];
}

export const isKeyable = (view, wager) => keyable(view).some((each) => idOf(each) === idOf(wager));

/** A wager that may not have been staked is asked about unprompted only if the box has lately had it. */
function asksItself(view, wager) {
  if (wager.why) return wager.on_record || wager.recent.length > 0;
  const isLeftAlone = takesBets(view) ? entry.finished || (isUnannounced() && view.wanted.length > 0) : boxesHavePlayed(view);
  return keysAllStakes(view) && !wager.confirmed && !wager.empty && !isLeftAlone;
}

/** The wager that an amount would now be given to. */
export function target(view) {
  const wagers = keyable(view);
  return wagers.find((wager) => idOf(wager) === entry.chosen) ?? wagers.find((wager) => asksItself(view, wager));
}

/** A wager of the view for `round`, as this view has it. One that a payout waits for outlasts its round's turn. */
export const keyableNow = (view, wager, round) =>
  keyable(view).find((each) => idOf({ ...each, round: each.round ?? view.round }) === idOf({ ...wager, round: wager.round ?? round }));

/** Call it with each new view, before that is drawn. */
export function followTable(before, view, isOwnPress) {
  const asked = target(before);
  if (view.round !== before.round) noteRound(before, view, isOwnPress);
  // A table's first round opens with its first stake, and the keying goes on.
  if (![null, view.round].includes(before.round)) {
    const stillAsked = asked?.why && isUnannounced() && keyableNow(view, asked, before.round);
    if (entry.sum && !stillAsked) toast(t("refusal.moved_on"), "warn");
    Object.assign(entry, UNTOUCHED, stillAsked && { chosen: idOf(stillAsked), sum: entry.sum });
  } else if (asked && idOf(asked) !== idOf(target(view) ?? {})) {
    if (!isOwnPress) noteAnotherWager();
    if (entry.sum) toast(t("refusal.moved_on"), "warn");
    entry.sum = 0; // Those chips were counted for a wager that is no longer there.
  }
  if (view.round === before.round && !pageData.stakesOnly) followCards(view, cardsOut(view) - cardsOut(before));
}

/** A croupier who is dealing has stopped keying stakes, so the keys go back to play well before they are needed. */
function followCards(view, more) {
  entry.cardsSince += Math.max(more, 0);
  if (entry.cardsSince < CARDS_PAST_A_COUNT) return;
  // Recorded once the deal is complete, chips that were counted in time would be a raise.
  if (entry.sum && view.phase === "dealing") give(target(view), entry.sum);
  if (!entry.sum) entry.begun = false;
}

const cardsOut = ({ boxes, dealer }) => boxes.flatMap(({ hands }) => hands.flatMap(({ cards }) => cards)).length + dealer.cards.length;

/** Then Enter still means "Next round", so that it cannot vouch for amounts that nobody has looked at. */
export const awaitsOpening = (view) => isUnannounced() && view.stage === "betting" && Boolean(byCode(view.actions, "confirm"));

export function joinRound() {
  sendSum();
  acknowledge();
  toast(t("stakes.already_open", screen.view), "warn");
  Object.assign(entry, UNTOUCHED);
  screen.redraw();
}

export const isTarget = (view, wager) => idOf(target(view) ?? {}) === idOf(wager);

export const sum = () => entry.sum;

/**
 * Whether the keypad works the row of chips: from the opening of a round until the croupier says that it is done.
 * Keying that has begun goes on if a card comes, or the next chip would be a card and Next a double.
 */
export function keypadStakes(view) {
  const { begun, finished } = entry;
  const overtaken = begun && !isOver(view) && !byCode(view.questions, "name_card");
  return keysAllStakes(view) && !finished && (overtaken || (view.phase === "betting" && view.prompt.code === "deal"));
}

function change(values) {
  const isForThisRound = !target(screen.view)?.round;
  Object.assign(entry, { begun: entry.begun || takesBets(screen.view), cardsSince: 0 }, values);
  if (isForThisRound) acknowledge();
  screen.redraw();
}

function sendAmount(wager, amount) {
  send(completed(wager, { amount: decimal(amount) }));
}

/** Chips are sent only once they are all counted, so that no part of a stake is ever paid or journalled. */
function sendSum() {
  const wager = target(screen.view);
  if (wager && entry.sum) sendAmount(wager, entry.sum);
}

export function choose(wager) {
  if (isTarget(screen.view, wager)) return;
  sendSum();
  change({ chosen: idOf(wager), sum: 0, finished: false });
}

/** The chips stay with their wager, though a card may come meanwhile. */
export const count = (amount) => change({ chosen: idOf(target(screen.view)), sum: amount });

/** Gives a wager its amount, and moves on: to the next that `comesFirst`, or that is in play, or else to the next box. */
export function give(wager, amount, comesFirst = () => false) {
  if (!isTarget(screen.view, wager)) sendSum();
  sendAmount(wager, amount);
  const rest = keysAllStakes(screen.view) && takesBets(screen.view) && !wager.why ? after(wager).filter(({ why }) => !why) : [];
  const following = rest.find(comesFirst) ?? rest.find(({ empty }) => !empty) ?? rest[0];
  change({ chosen: following ? idOf(following) : null, sum: 0 });
}

export function next() {
  const wager = target(screen.view);
  if (entry.sum) return give(wager, entry.sum);
  change({ chosen: idOf((wager && after(wager)[0]) ?? keyable(screen.view)[0]) });
}

export const hasNext = (view) => keyable(view).length > (target(view) && !entry.sum ? 1 : 0);

function after(wager) {
  const wagers = keyable(screen.view);
  return wagers.slice(wagers.findIndex((each) => idOf(each) === idOf(wager)) + 1);
}

export const confirmAction = (view) => !boxesHavePlayed(view) && byCode(view.actions, "confirm");

/** Says that every amount on the screen is right. */
export function finish() {
  const confirm = confirmAction(screen.view);
  sendSum();
  if (confirm) send(confirm.line);
  change({ chosen: null, sum: 0, begun: false, finished: true });
}
