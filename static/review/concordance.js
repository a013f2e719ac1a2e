// Selecting words in the concordance fills in the form that adds a pair.

import { onWordsSelected } from "./selection.js";

const form = document.getElementById("add-pair");

onWordsSelected((side, words, sentence) => {
  form.elements[side].value = words;
  form.elements[`${side}_context`].value = sentence.textContent;
});
