const search = document.getElementById("search");
const found = document.getElementById("found");
const plain = (text) => text.toLowerCase().replaceAll("’", "'");
const articles = [...document.querySelectorAll("article")].map((node) => [node, plain(node.textContent)]);

function filter() {
  const words = plain(search.value).split(/\s+/).filter(Boolean);
  for (const [node, text] of articles) node.hidden = !words.every((word) => text.includes(word));
  found.textContent = `${articles.filter(([node]) => !node.hidden).length} found`;
  found.hidden = !words.length;
  document.body.classList.toggle("searching", words.length > 0);
}

search.addEventListener("input", () => {
  filter();
  scrollTo(0, 0);
});

// A link may lead to something that the search is hiding.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  search.value = "";
  filter();
  for (const hex of document.querySelectorAll(".map a")) hex.classList.toggle("chosen", hex.hash === link.hash);
});
