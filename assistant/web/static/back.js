// Goes back by the browser's history, which keeps what was typed in the form there.

const back = document.getElementById("back");
back.hidden = history.length < 2;
back.addEventListener("click", () => history.back());
