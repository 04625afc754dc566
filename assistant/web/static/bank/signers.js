// The signatures that a form still needs, beyond that of whoever is signed in.

import { h, pageData } from "../lib/dom.js";
import { t } from "../lib/words.js";
import { announce, textField } from "./fields.js";

const { accounts, person, supervisor } = pageData;

/** How each missing signer most likely proves who they are: a supervisor by PIN, a dealer by password. */
function missing({ two, aSupervisor }) {
  if (!accounts) return [];
  if (two) return person ? [supervisor ? "password" : "pin"] : ["password", "pin"];
  return aSupervisor && !supervisor ? ["pin"] : [];
}

function signature(title, way, likelyName) {
  // Nameless, these are in no draft. "new-password" stops a browser from filling in one that it has saved.
  const secret = { type: "password", autocomplete: "new-password", maxlength: 256 };
  const labels = {
    pin: textField(t("sign.pin"), { ...secret, inputmode: "numeric", "data-keys": "numeric" }),
    name: textField(t("sign.name"), { value: likelyName, maxlength: 256, autocapitalize: "words" }),
    password: textField(t("sign.password"), secret),
  };
  const [pin, name, password] = Object.values(labels).map((label) => label.querySelector("input"));
  const other = h("button.button.quiet", { type: "button", onclick: changeWay });

  function show() {
    labels.pin.hidden = way !== "pin";
    labels.name.hidden = labels.password.hidden = way === "pin";
    other.textContent = t(way === "pin" ? "sign.with_password" : "sign.with_pin");
  }

  function changeWay() {
    pin.value = password.value = "";
    way = way === "pin" ? "password" : "pin";
    show();
    announce(other);
  }

  show();
  return {
    element: h("fieldset.signature", h("legend", title), Object.values(labels), other),
    proof: () => (way === "pin" ? { pin: pin.value } : { name: name.value, password: password.value }),
    blank: () => (way === "pin" ? [pin] : [name, password]).find((input) => !input.value),
    erase: () => (pin.value = password.value = ""),
  };
}

/** `needs` says whether it takes `two` people, and whether one must be `aSupervisor`. */
export function signatures(needs, dealer) {
  const ways = missing(needs);
  const title = (index) => t(!needs.two ? "sign.supervisor" : index === ways.length - 1 ? "sign.second" : "sign.first");
  const all = ways.map((way, index) => signature(title(index), way, dealer === person ? "" : dealer));
  const signedIn = needs.two && person && h("p.muted", t("sign.signed_in", { name: person }));
  const nextBlank = () => all.map(({ blank }) => blank()).find(Boolean);
  return {
    element: h("div.stack", { hidden: !all.length }, signedIn, all.map(({ element }) => element)),
    /** Null until all are given. */
    proofs: () => (nextBlank() ? null : all.map(({ proof }) => proof())),
    askForNext: () => nextBlank().focus(),
    erase: () => all.forEach(({ erase }) => erase()),
  };
}
