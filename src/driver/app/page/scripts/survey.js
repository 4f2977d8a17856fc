// All that is on show after some steps, as `gui/survey.rs` takes it.

import { controlsOn } from "./controls.js";
import { Digest } from "./digest.js";
import { digestOf } from "./pixels.js";
import { Plan } from "./plan.js";

/** A canvas that changes within so many milliseconds on the page's clock moves by itself. */
const GLANCE = 400;
const MAX_ELEMENTS = 2000;

/** @param {import("./opening.js").Opening} opening */
export async function surveyOf(opening) {
  const { stage, steps, question, named } = opening;
  if (new Plan(stage.realm.document).isEmpty) await opening.linger();
  const appearance = await appearanceOf(stage);
  const plan = new Plan(stage.realm.document);
  return {
    ...plan.described(),
    controls: question ?? controlsOn(stage, plan),
    named,
    steps_left: steps.length,
    is_asking: question !== null,
    is_busy: !stage.clock.isIdle,
    appearance,
  };
}

/** @param {import("./stage.js").Stage} stage */
async function appearanceOf(stage) {
  const paintings = () => [...stage.realm.document.getElementsByTagName("canvas")].map(digestOf);
  const [before, end] = [paintings(), stage.clock.now + GLANCE];
  if (before.length > 0) await stage.run(() => end);
  const steady = paintings().filter((painting, index) => painting === before[index]);

  const { body } = stage.realm.document;
  const state = (/** @type {any} */ element) => [
    element.getAttribute("class"),
    element.getAttribute("src"),
    element.checked,
    element.value,
    element.checkVisibility(),
  ];
  const elements = [...(body?.querySelectorAll("*") ?? [])].slice(0, MAX_ELEMENTS).map(state);
  const captions = stage.captions.all.map(({ text }) => text);
  return String(Digest.of(JSON.stringify([body?.innerText, captions, steady, elements])));
}
