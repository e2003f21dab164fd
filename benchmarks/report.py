"""Measures a report's size, and how long its page takes to answer each control in headless Chromium."""

import argparse
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from timing import release, run

# Each time runs from the event until the frame that shows its effect has been drawn.
RESPONSES = """async ([target, moves]) => {
  const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const [element, times] = [document.querySelector(target), []];
  document.getElementById("explorer").scrollIntoView();
  const box = element.getBoundingClientRect();
  for (let move = 0; move < moves; move++) {
    await frame();
    const start = performance.now();
    if (element.type === "range") {
      element.value = element.max * ((move * 0.382) % 1);
      element.dispatchEvent(new Event("input"));
    } else {
      const clientX = box.x + box.width * (0.5 + 0.4 * Math.cos(move));
      const clientY = box.y + box.height * (0.5 + 0.4 * Math.sin(move));
      element.dispatchEvent(new PointerEvent("pointermove", { clientX, clientY }));
    }
    await frame();
    times.push(performance.now() - start);
  }
  return times;
}"""


def measure(report: Path) -> None:
    print(f"size: {report.stat().st_size / 1e6:.2f} MB")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1440, "height": 900})
        page.goto(report.resolve().as_uri())
        print(f"opening: {page.evaluate('performance.now()'):.0f} ms")
        # The page's own CPU time, which other work on the machine hardly changes.
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def cpu_seconds() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(float(it["value"]) for it in metrics if it["name"] == "TaskDuration")

        for name, target in [("hover", ".disk .view"), ("resolution", "#resolution"), ("zoom", "#level")]:
            start = cpu_seconds()
            times = page.evaluate(RESPONSES, [target, 40])
            cpu = 1000 * (cpu_seconds() - start) / len(times)
            print(f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms, CPU {cpu:.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report", nargs="?", type=Path, help="a report.html [default: that of a generated duplex]")
    parser.add_argument("--nodes", type=int, default=100_000)
    arguments = parser.parse_args()
    if arguments.report:
        measure(arguments.report)
        return
    with tempfile.TemporaryDirectory() as name:
        folder, hyperplex = Path(name), [release(), "--quiet"]
        run([*hyperplex, "generate", "mgmm", "--nodes", arguments.nodes, "-o", "."], cwd=folder)
        quick = ["--effort", "fast", "--replicates", 2, "--nulls", 2, "--rewirings", 2]
        run([*hyperplex, "analyze", "multiplex.edges", *quick, "-o", "out"], cwd=folder)
        measure(folder / "out/report.html")


if __name__ == "__main__":
    main()
