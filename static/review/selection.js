// Selecting words in a context sentence names a term on that sentence's side.

// A selection that starts or ends inside a word takes the whole word, where the script has spaces.
const LETTER = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー])[\p{L}\p{M}\p{N}]/u;

function offsetIn(sentence, node, offset) {
  const before = document.createRange();
  before.selectNodeContents(sentence);
  const place = before.comparePoint(node, offset);
  if (place) return place < 0 ? 0 : sentence.textContent.length;
  before.setEnd(node, offset);
  return before.toString().length;
}

function selectedWords(sentence, range) {
  const text = sentence.textContent;
  const inWord = (position) => LETTER.test(text[position - 1] ?? " ") && LETTER.test(text[position] ?? " ");
  let start = offsetIn(sentence, range.startContainer, range.startOffset);
  let end = offsetIn(sentence, range.endContainer, range.endOffset);
  while (inWord(start)) start -= 1;
  while (inWord(end)) end += 1;
  return text.slice(start, end).replace(/^[\s,.;:…]+|[\s,.;:…]+$/gu, "");
}

// Calls `use(side, words, sentence)` when the pointer ends a selection in an element with `data-side`.
export function onWordsSelected(use) {
  document.addEventListener("pointerup", (event) => {
    const selection = getSelection();
    if (selection.isCollapsed || event.target.closest("button, input, a")) return;
    const sentence = selection.anchorNode.parentElement.closest("[data-side]");
    const words = sentence && selectedWords(sentence, selection.getRangeAt(0));
    if (words) use(sentence.dataset.side, words, sentence);
  });
}
