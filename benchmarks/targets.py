#!/usr/bin/env python3
"""Measures the speed targets with gpubench, and prints them as Markdown tables.

usage: targets.py PROGRAM FOLDER SECTION...

The sections are streaming, types, latency, sizes, permute, launches, waits and gate, which need an
NVIDIA GPU on both APIs, and processors. Each run's JSON is saved in FOLDER, and one that is already
there is not repeated.
"""
import collections
import csv
import json
import math
import pathlib
import statistics
import subprocess
import sys
import time

PROGRAM, FOLDER = sys.argv[1], pathlib.Path(sys.argv[2])
LIBRARIES = {"cuda": "driver,cublas,thrust,cub", "opencl": "driver,boost,clblast", "cpu": "std,blas"}
GPU_APIS = ("cuda", "opencl")
MAIN = "copy,axpy,max_element"
STREAM = "mod2,fill,scale,add,triad,dot"


def run(name, options):
    """The rows of one run, and the seconds that the whole process took."""
    path, took = FOLDER / f"{name}.json", FOLDER / f"{name}.seconds"
    if not took.exists():
        start = time.perf_counter()
        subprocess.run([PROGRAM, "-q", "--out", path, *options.split()], stdout=subprocess.DEVNULL)
        took.write_text(str(time.perf_counter() - start))
    rows = json.loads(path.read_text())["results"]
    for row in rows:
        if row["status"] not in ("ok", "unsupported"):
            print(f"{name}: {label(row)} {row['impl']}: {row['reason']}", file=sys.stderr)
    return [row for row in rows if row["status"] == "ok"], float(took.read_text())


def against_libraries(name, api, options):
    """For each case, its rows by implementation. Of several seeds, each keeps its middle one."""
    rows, _ = run(f"{name}-{api}", f"--backend {api} --impl tuned,{LIBRARIES[api]} {options}")
    cases = {}
    for row in rows:
        cases.setdefault(label(row), {}).setdefault(row["impl"], []).append(row)
    return {work: {name: sorted(each, key=micros)[len(each) // 2] for name, each in case.items()}
            for work, case in cases.items()}


def size(n):
    power = round(math.log2(n))
    return f"2^{power}{n - 2 ** power:+}".removesuffix("+0")


def label(row):
    to = row["params"].get("to", row["type"])
    words = [row["op"], row["type"], f"to {to}" if to != row["type"] else None]
    words.append(f"stride {row['params']['stride']}" if "stride" in row["params"] else None)
    return " ".join(word for word in [*words, row["n"] and size(row["n"])] if word)


def micros(row, clock=None):
    return row[f"{clock or row['clock']}_s"]["median"] * 1e6


def lead(ours, theirs):
    """Both times, on the device's clock where both have it."""
    clock = "device" if ours["device_s"] and theirs["device_s"] else "wall"
    return micros(ours, clock), micros(theirs, clock), clock


def table(title, header, rows):
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |")


def rate(row):
    share = f" ({row['peak_fraction']:.1%})" if row["peak_fraction"] else ""
    return f"{row['bytes_per_s'] / 1e9:.{0 if share else 1}f}{share}"


def ratios(case):
    """How many times longer each library takes than tuned."""
    words = []
    for name, row in case.items():
        if name != "tuned":
            ours, theirs, clock = lead(case["tuned"], row)
            marker = "w" if clock != case["tuned"]["clock"] else ""
            words.append(f"{name} {theirs / ours:.2f}{marker}")
    return ", ".join(words)


def side_by_side(title, headings, runs):
    header = [word for heading in headings for word in (f"{heading}, GB/s", "libraries")]
    table(title, ["work", *header],
          [[work, *(cell for cases in runs for cell in (rate(cases[work]["tuned"]), ratios(cases[work])))]
           for work in runs[0]])


def streaming():
    parts = {"main": f"--op {MAIN} --n 2^28,2^28-3", "stream": f"--op {STREAM} --n 2^28",
             "widen": "--op cast --type f32 --to f64 --n 2^28",
             "to-float": "--op cast --type i32 --to f32 --n 2^28",
             "narrow": "--op cast --type i64 --to i32 --n 2^28",
             "column": "--op axpy --type f64 --stride 2 --n 2^27"}
    side_by_side("Large arrays", ["CUDA", "OpenCL"],
                 [{work: case for name, options in parts.items()
                   for work, case in against_libraries(name, api, options).items()} for api in GPU_APIS])


def types():
    rows, _ = run("types", f"--backend cuda,opencl --op {MAIN} --type all")
    lines = []
    for op in MAIN.split(","):
        for api in GPU_APIS:
            rates = {r["type"]: r["bytes_per_s"] for r in rows if (r["op"], r["backend"]) == (op, api)}
            worst = min(rates, key=rates.get)
            lines.append([op, api, worst, f"{rates[worst] / rates['f32']:.1%}"])
    table("Every type, at 1 GiB an array", ["op", "API", "slowest type", "its share of f32's rate"], lines)


def latency():
    lines = []
    for api in GPU_APIS:
        cases = against_libraries("latency", api, "--op max_element --n 2^10,2^16,2^20,2^24")
        for case in cases.values():
            ours = case.pop("tuned")
            cells = [f"{micros(ours, 'wall'):.1f}",
                     ", ".join(f"{name} {micros(row, 'wall') / micros(ours, 'wall'):.2f}"
                               for name, row in case.items()),
                     f"{micros(ours):.1f}",
                     ", ".join(f"{name} {micros(row) / micros(ours):.2f}"
                               for name, row in case.items() if row["device_s"])]
            lines.append([api, size(ours["n"]), *cells])
    table("max_element f32, to the answer on the host",
          ["API", "n", "wall, us", "libraries", "device, us", "libraries"], lines)


def sizes():
    lines, pairs = [], 0
    for api in GPU_APIS:
        options = f"--op {MAIN} --n 2^10,2^13+1,2^16-1,2^18,2^20+3,2^22,2^24-5,2^26+1,2^30 --max-time 0.1s"
        for work, case in against_libraries("sizes", api, options).items():
            for name in case.keys() - {"tuned"}:
                pairs += 1
                ours, theirs, clock = lead(case["tuned"], case[name])
                if ours - theirs > max(0.3, 0.03 * theirs):
                    lines.append([api, work, name, clock, f"{ours:.2f}", f"{theirs:.2f}"])
    table(f"Where a library is ahead by 3% and 0.3 us: {len(lines)} of {pairs} pairs from 2^10 to 2^30",
          ["API", "work", "library", "clock", "tuned, us", "library, us"], lines)


def permute():
    lines = []
    for element, n, seeds in [("u32", 25, 20), ("u64", 25, 20), ("u32", 28, 20), ("u64", 28, 20),
                              ("u8", 28, 3), ("u16", 28, 3)]:
        common = f"--backend cuda,opencl --type {element} --n 2^{n} --samples 7"
        seed_list = ",".join(str(9000 + i) for i in range(seeds))
        rows = run(f"named-{element}-{n}", f"{common} --op copy,permute --perm bitrev,transpose")[0]
        rows += run(f"random-{element}-{n}",
                    f"{common} --op permute --perm random-bpc,random-bmmc --seed {seed_list}")[0]
        for api in GPU_APIS:
            times = {}
            for row in rows:
                if row["backend"] == api:
                    times.setdefault(row["params"].get("perm", "copy"), []).append(micros(row))
            copy, = times.pop("copy")
            lines.append([element, f"2^{n}", api, *(
                f"{copy / max(each):.1%}" + (f" of {len(each)}" if len(each) > 1 else "")
                for each in times.values())])
    table("permute, as a share of tuned copy",
          ["type", "n", "API", "bitrev", "transpose", "worst BPC", "worst BMMC"], lines)


def launches():
    rows, _ = run("launches", "--backend cuda,opencl --op launch,sleep,h2d,d2h,duplex")
    cells = {}
    for row in rows:
        text = f"{rate(row)} GB/s" if row["bytes"] else f"{micros(row):.1f} us"
        cells.setdefault(f"{row['op']} {row['impl']}", {})[row["backend"]] = text
    table("Launches, a sleep of 100 us, and the host link", ["work", "CUDA", "OpenCL"],
          [[work, *(each.get(api, "unsupported") for api in GPU_APIS)] for work, each in cells.items()])


def waits():
    lines = []
    for name, repeats, options in [("one", 10, "--backend cuda --op max_element --n 2^24"),
                                   ("four", 3, "--backend cuda --op copy --n 2^16,2^20,2^24,2^28"),
                                   ("all", 1, "--backend cuda --op all")]:
        runs = [run(f"wait-{name}-{i}", options) for i in range(repeats)]
        medians = [micros(rows[-1]) for rows, _ in runs]
        spread = max(abs(each / statistics.median(medians) - 1) for each in medians)
        lines.append([f"`{options}`", str(repeats), f"{statistics.median(s for _, s in runs):.2f}",
                      f"{spread:.2%}" if repeats > 1 else ""])
    table("Time to a verified figure",
          ["options", "runs", "whole process, s", "last row's furthest median from the middle"], lines)


def through_gate(title, base, files):
    """A table's line for what `compare` makes of each file against the base."""
    calls, found, failed = collections.Counter(), [], 0
    for file in files:
        gated = subprocess.run([PROGRAM, "compare", base, file, "--threshold", "5%", "--format", "csv"],
                               capture_output=True, text=True)
        failed += gated.returncode != 0
        rows = [row for row in csv.DictReader(gated.stdout.splitlines()) if row["call"]]
        calls.update(row["call"] for row in rows)
        found += [float(row["ratio"]) for row in rows if row["ratio"]]
    return [title, f"{failed} of {len(files)}", ", ".join(f"{n} {call}" for call, n in calls.most_common()),
            f"{min(found):.3f} to {max(found):.3f}"]


def gate():
    def saved(name, options):
        run(name, f"--backend cuda,opencl {options}")
        return FOLDER / f"{name}.json"

    base, *reruns = (saved(f"gate-{i}", f"--op {MAIN},sleep --n 2^24") for i in range(21))
    longer = [saved(f"gate-longer-{i}", "--op sleep --duration 110us") for i in range(20)]
    # Only rows of one case are partners, so the longer sleep is saved as the usual one.
    for file in longer:
        file.write_text(file.read_text().replace('"duration_s": 0.00011', '"duration_s": 0.0001'))
    table("The gate at 5%", ["new file", "gates that fail", "rows", "ratios"],
          [through_gate("copy, axpy and max_element at 2^24, and sleep, unchanged", base, reruns),
           through_gate("sleep, 10% longer", saved("gate-sleep", "--op sleep --duration 100us"), longer)])


def processors():
    """It takes the best OpenCL device, so hide any GPU from OpenCL."""
    # A shared host's bandwidth drifts, so the implementations take several short turns.
    turns = "--seed 1,2,3,4,5,6,7 --max-time 0.1s"
    side_by_side("Without a GPU", ["CPU", "OpenCL"],
                 [{**against_libraries("host-main", api, f"--op {MAIN} --n 2^24,2^24-3 {turns}"),
                   **against_libraries("host-stream", api, f"--op cast,{STREAM} --n 2^24 {turns}")}
                  for api in ("cpu", "opencl")])
    rows, _ = run("host-permute", "--backend cpu --op permute --impl tuned,naive --n 2^24")
    times = {row["impl"]: micros(row) for row in rows}
    print(f"\nBit reversal at 2^24 on the CPU: naive takes {times['naive'] / times['tuned']:.1f} times as long.")


SECTIONS = {section.__name__: section
            for section in (streaming, types, latency, sizes, permute, launches, waits, gate, processors)}
FOLDER.mkdir(parents=True, exist_ok=True)
for wanted in sys.argv[3:]:
    SECTIONS[wanted]()
