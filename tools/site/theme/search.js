// Hands the theme the index and the worker that search/data.js holds.
/* global searchData */
{
  const config = document.getElementById("__config");
  const search = URL.createObjectURL(new Blob([searchData.worker], { type: "text/javascript" }));
  config.textContent = JSON.stringify({ ...JSON.parse(config.textContent), search });
  window.__search = {
    index: Promise.resolve(searchData.index),
    // Punctuation, as in World::step(), would be read as the operators of a query.
    transform: (query) => query.replace(/[^\p{L}\p{N}_]+/gu, " ").trim(),
  };
}
