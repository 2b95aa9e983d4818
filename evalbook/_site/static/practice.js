// Exercises, quizzes and progress. Python and the editor load when an exercise is first touched.
(() => {
  const store = window.evalbookProgress;
  const { tr, language, top } = window.evalbookEdition;
  const runtime = new URL(`${top}_runtime/`, document.currentScript.src);
  const lessonOf = (address) => new URL(address).pathname.match(/book\/(\w+\/\w+)(\.html)?$/)?.[1];
  const lesson = document.querySelector(".eb-quiz") && lessonOf(location.href);
  const links = [...document.querySelectorAll(".bd-sidebar-primary a.reference")];
  const exercises = [...document.querySelectorAll(".eb-exercise")];
  const questions = [...document.querySelectorAll(".eb-quiz fieldset")];
  const FROM_FILE = tr("A page opened as a file cannot run Python. Run evalbook serve, and open the address that it prints.");
  const editors = new Map();
  let python = null, queue = Promise.resolve(), active = null;

  const part = (root, name) => root.querySelector(`.eb-${name}`);
  const box = (root) => root.querySelector("textarea");
  const keyOf = (root) => `exercise:${root.dataset.exercise}`;
  const starters = new Map(exercises.map((root) => [root, box(root).defaultValue]));

  function setCode(root, value) {
    if (box(root).value === value) return;
    box(root).value = value;
    box(root).rows = value.split("\n").length;
    editors.get(root)?.update();
  }

  function say(root, state, message = "") {
    const feedback = part(root, "feedback");
    if (state) feedback.dataset.state = state;
    else delete feedback.dataset.state;
    if (feedback.textContent !== message) feedback.textContent = message;
    part(root, "stop").disabled = state !== "running";
  }

  // The editions share their progress, so a saved verdict may be in the other language.
  function sayAgain(root, { state, message, language: savedIn = "en" }) {
    const brief = state === "correct" ? tr("Correct.") : tr("Not yet. Press Check to see why.");
    say(root, state, state && savedIn !== language ? brief : message);
  }

  const isRunning = (root) => part(root, "feedback").dataset.state === "running";

  function keep(root, verdict = {}) {
    store.setOrWarn(keyOf(root), { code: box(root).value, ...verdict }, root);
    noteProgress();
  }

  function noteProgress() {
    const solved = exercises.every((root) => store.get(keyOf(root))?.state === "correct");
    store.set(`lesson:${lesson}`, { finished: solved && questions.every((q) => q.querySelector(".eb-right :checked")) });
    showTicks();
  }

  function showTicks() {
    for (const link of links) {
      link.querySelector(".eb-tick")?.remove();
      if (!store.get(`lesson:${lessonOf(link.href)}`)?.finished) continue;
      link.append(Object.assign(document.createElement("span"), { className: "eb-tick", role: "img", ariaLabel: tr("finished"), textContent: " ✓" }));
    }
  }

  function wake() {
    python ??= import(new URL("python.js", runtime)).then((module) => {
      module.progress.addEventListener("change", () => exercises.forEach((root) => (part(root, "loading").textContent = module.stage())));
      module.start();
      // If the editor fails to load, the plain box still works.
      import(new URL("editor.js", runtime)).then(({ enhance }) => exercises.forEach((root) => editors.set(root, enhance(box(root)))), () => {});
      return module;
    });
    return python;
  }

  function check(root) {
    if (isRunning(root)) return;
    if (location.protocol === "file:") return say(root, "error", FROM_FILE);
    const { exercise: id, answer: name } = root.dataset, source = box(root).value;
    const turn = (root.turn = Symbol());
    say(root, "running", tr("Checking…"));
    part(root, "printed").textContent = "";
    queue = queue.then(async () => {
      if (root.turn !== turn) return;
      active = root;
      const unreachable = { state: "error", message: tr("Python could not be loaded. Check your connection, and reload the page.") };
      const result = await wake().then((module) => root.turn === turn && module.run({ id, name, source, starter: starters.get(root) }), () => unreachable);
      active = null;
      if (root.turn !== turn) return;
      const { state, message, printed = "" } = result;
      say(root, state, message);
      part(root, "printed").textContent = printed;
      if (box(root).value === source) keep(root, { state, message, language });
    });
  }

  function stop(root) {
    root.turn = null;
    if (active === root) python?.then((module) => module.stop(tr("Stopped.")));
    say(root, "error", tr("Stopped."));
  }

  function reset(root) {
    const before = store.get(keyOf(root)) ?? { code: box(root).value };
    if (isRunning(root)) stop(root);
    say(root, null);
    part(root, "printed").textContent = "";
    if (box(root).value === starters.get(root)) return;
    setCode(root, starters.get(root));
    keep(root);
    Object.assign(part(root, "undo"), {
      hidden: false,
      onclick({ target }) {
        setCode(root, before.code);
        sayAgain(root, before);
        keep(root, before);
        target.hidden = true;
      },
    });
  }

  for (const root of exercises) {
    box(root).readOnly = false;
    if (location.protocol === "file:") part(root, "loading").textContent = FROM_FILE;
    else root.addEventListener("focusin", () => wake().catch(() => {}), { once: true });
    root.addEventListener("input", () => {
      box(root).rows = box(root).value.split("\n").length;
      part(root, "undo").hidden = true;
      if (part(root, "feedback").dataset.state === "correct") say(root, null);
      keep(root);
    });
    root.addEventListener("keydown", (event) => {
      if (event.isComposing) return; // the keys belong to an input method, such as pinyin
      if (event.key === "Escape") part(root, "check").focus();
      else if (event.key === "Enter" && (event.ctrlKey || event.metaKey || event.shiftKey)) check(root);
      else return;
      event.preventDefault();
      event.stopPropagation();
    }, true);
    part(root, "check").onclick = () => check(root);
    part(root, "stop").onclick = () => (stop(root), part(root, "check").focus());
    part(root, "reset").onclick = () => reset(root);
    let shown;
    store.watch(() => {
      const saved = store.get(keyOf(root));
      if (!saved || isRunning(root) || shown === JSON.stringify(saved)) return;
      shown = JSON.stringify(saved);
      setCode(root, saved.code);
      sayAgain(root, saved);
    });
  }

  questions.forEach((question, index) => {
    const key = `quiz:${lesson}/${index + 1}`;
    question.addEventListener("change", ({ target }) => {
      store.setOrWarn(key, { choice: target.value }, question);
      noteProgress();
    });
    store.watch(() => question.querySelectorAll("input").forEach((input) => (input.checked = input.value === store.get(key)?.choice)));
  });
  if (lesson) store.set("place:last", { lesson });
  store.watch(showTicks);

  const download = lesson && location.protocol !== "file:" && document.querySelector("a.btn-download-source-button");
  if (download) {
    download.onclick = async (event) => {
      event.preventDefault();
      const notebook = await (await fetch(download.href)).json();
      for (const cell of notebook.cells) {
        const root = exercises.find(({ dataset }) => dataset.exercise === cell.metadata.evalbook?.exercise);
        if (root) cell.source = box(root).value;
        if (cell.id === "install") cell.source = [cell.source].flat().join("").replace(/(?<=pip install )evalbook-\S+\.whl/, (wheel) => new URL(`../${wheel}`, runtime));
      }
      store.saveFile(download.pathname.split("/").pop(), notebook);
    };
  }

  const home = document.querySelector(".eb-progress");
  if (home) {
    home.hidden = false;
    part(home, "export").onclick = store.exportFile;
    home.querySelector("input").onchange = async ({ target }) => {
      if (target.files[0]) part(home, "outcome").textContent = await store.importFile(target.files[0]);
      target.value = "";
    };
    const resume = document.querySelector(".eb-continue");
    store.watch(() => {
      const place = store.get("place:last");
      const last = place ? links.findIndex((link) => lessonOf(link.href) === place.lesson) : -1;
      const next = last < 0 ? null : links.slice(last).find((link) => !store.get(`lesson:${lessonOf(link.href)}`)?.finished);
      resume.hidden = !next;
      if (next) resume.replaceChildren(Object.assign(document.createElement("a"), { href: next.href, textContent: tr("Continue: {lesson}", { lesson: next.textContent.trim() }) }));
    });
  }
})();
