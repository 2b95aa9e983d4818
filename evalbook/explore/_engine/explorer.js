// Swaps in states that Python drew when the page was built. No number is computed here.
(async (root) => {
  const packed = Uint8Array.from(atob(root.querySelector(".eb-states").textContent), (c) => c.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { texts, panels, readout, words } = await new Response(unpacked).json();
  const tr = (text, number) => words[text].replace("{number}", number);
  const controls = [...root.querySelectorAll(".eb-control input, .eb-control select")];
  const overlays = root.querySelectorAll(".eb-overlay");
  const pictures = [...root.querySelectorAll(".eb-panels > svg")];
  const values = () => controls.map((control) => Number(control.value));
  const current = ({ uses, states }, at = values()) =>
    states[uses.reduce((index, i) => index * texts[i].length + at[i], 0)];
  const shown = [];
  const tools = Object.assign(document.createElement("div"), { className: "eb-tools" });

  function show() {
    controls.forEach((control, i) => {
      if (control.type !== "range") return;
      control.setAttribute("aria-valuetext", texts[i][control.value]);
      control.parentNode.querySelector(".eb-value").textContent = texts[i][control.value];
    });
    panels.forEach((panel, i) => {
      if (shown[i] === current(panel)) return;
      shown[i] = current(panel);
      overlays[i].innerHTML = shown[i].map((piece) => panel.pieces[piece]).join("");
    });
    const line = root.querySelector(".eb-readout");
    if (line.textContent !== current(readout)) line.textContent = current(readout);
  }

  function addTool(tag, className, textContent, onclick = null) {
    return tools.appendChild(Object.assign(document.createElement(tag), { className, textContent, onclick }));
  }

  function addPlay(control) {
    const calm = matchMedia("(prefers-reduced-motion: reduce)");
    let timer = null;
    const stop = () => {
      timer = clearInterval(timer);
      button.textContent = calm.matches ? tr("Next step") : tr("Play");
    };
    const step = () => {
      control.value = control.value === control.max ? 0 : Number(control.value) + 1;
      show();
      if (control.value === control.max) stop();
    };
    const button = addTool("button", "eb-play", "", () => {
      if (timer) return stop();
      if (!calm.matches) {
        timer = setInterval(step, Math.max(250, Math.min(1100, 12000 / control.max)));
        button.textContent = tr("Pause");
      }
      step();
    });
    root.addEventListener("input", stop);
    calm.addEventListener("change", stop);
    stop();
  }

  function addDrag(picture, drag) {
    const control = controls[drag.control];
    const move = (event) => {
      const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
      const gaps = texts[drag.control].map((_, value) => {
        const place = current(drag, values().with(drag.control, value));
        return Math.hypot((place[0] ?? x) - x, (place[1] ?? y) - y);
      });
      control.value = gaps.indexOf(Math.min(...gaps));
      control.dispatchEvent(new Event("input", { bubbles: true }));
    };
    picture.dataset.drag = drag.states[0][1] === null ? "across" : "anywhere";
    picture.onpointerdown = (event) => {
      if (event.button) return;
      picture.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch") move(event); // a finger may only mean to scroll
    };
    picture.onpointermove = picture.onpointerup = (event) => picture.hasPointerCapture(event.pointerId) && move(event);
  }

  // A phone has room for one picture beside the controls and the readout.
  function choose(chosen) {
    pictures.forEach((picture, i) => picture.classList.toggle("eb-aside", i !== chosen));
    tabs.forEach((tab, i) => tab.setAttribute("aria-pressed", i === chosen));
  }
  const tabs = pictures.length > 1 ? pictures.map((_, i) => addTool("button", "eb-tab", tr("Picture {number}", i + 1), () => choose(i))) : [];
  root.querySelectorAll("[data-play] input").forEach(addPlay);
  panels.forEach(({ drag }, i) => drag && addDrag(pictures[i], drag));
  const dragged = panels.filter(({ drag }) => drag);
  const hint = dragged.length === panels.length ? tr("Drag in the picture") : tr("Drag in picture {number}", panels.indexOf(dragged[0]) + 1);
  if (dragged.length) addTool("span", "eb-hint", hint);
  choose(0);
  root.querySelector(".eb-controls").after(tools);

  root.addEventListener("input", show);
  root.addEventListener("change", show);
  show();
  root.dataset.ready = "true";
})(document.currentScript.parentNode);
