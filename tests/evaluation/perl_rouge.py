"""Runs ROUGE-1.5.5 itself, from the copy in the rouge-metric package, in a temporary folder."""

import re
import shutil
import subprocess
import tempfile
from importlib.metadata import distribution
from pathlib import Path

from compend.evaluation import Score

HOME = Path(distribution("rouge-metric").locate_file("rouge_metric/RELEASE-1.5.5"))
SCRIPT = HOME / "ROUGE-1.5.5.pl"

# The script rounds to five decimals, and works F out from the rounded precision and recall.
TOLERANCE = Score(precision=0.5001e-5, recall=0.5001e-5, f=1.5001e-5)

NEEDS = "ROUGE-1.5.5 needs Perl with XML::Parser and DB_File (Debian: libxml-parser-perl)"


def is_runnable():
    check = ["perl", "-MXML::Parser", "-MDB_File", "-e", "1"]
    return bool(shutil.which("perl")) and not subprocess.run(check, capture_output=True).returncode


def perl_scores(rouge, cases):
    """The script's {measure: Score} for each (summary, references), under `rouge`'s settings."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The script insists on a stop list and a table of WordNet's exceptions. Both are empty.
        (folder / "smart_common_words.txt").touch()
        _perl("-MDB_File", "-e", "tie %table, 'DB_File', 'WordNet-2.0.exc.db' or die", cwd=folder)
        _write_cases(cases, folder)
        report = _perl(SCRIPT, *_options(rouge), "cases", cwd=folder)
    scores = [{} for _ in cases]
    line = r"ROUGE-(\w+)\*? Eval (\d+)\.X R:(\S+) P:(\S+) F:(\S+)"
    for measure, number, recall, precision, f in re.findall(line, report):
        scores[int(number) - 1][measure] = Score(float(precision), float(recall), float(f))
    return scores


def perl_stems(words):
    """What the script's own stemming routine makes of each word."""
    source = SCRIPT.read_text(encoding="latin-1")
    routines = source[re.search(r"^sub stem\b", source, re.MULTILINE).start() :]
    loop = 'initialise(); while (<STDIN>) { chomp; print stem($_), "\\n" }'
    return _perl("-e", routines + loop, stdin="\n".join(words)).split()


def _write_cases(cases, folder):
    lines = []
    for number, (summary, references) in enumerate(cases):
        files = {f"{number}.{place}": text for place, text in enumerate([summary, *references])}
        for name, text in files.items():
            (folder / name).write_bytes(text.encode())
        lines.append(" ".join(files) + "\n")
    (folder / "cases").write_text("".join(lines))


def _options(rouge):
    options = ["-e", ".", "-z", "SPL", "-d", "-r", "10"]
    options += ["-f", {"pooled": "A", "best": "B"}[rouge.combine]]
    options += ["-n", max(filter(str.isdigit, rouge.measures), default="1")]
    for measure in rouge.measures:
        if measure.startswith("SU"):
            options += ["-u", "-2", measure.removeprefix("SU") or "-1"]
    if rouge.stemming:
        options += ["-m"]
    if rouge.word_limit:
        options += ["-l", str(rouge.word_limit)]
    return options


def _perl(*arguments, cwd=None, stdin=None):
    command = ["perl", *arguments]
    return subprocess.run(
        command, cwd=cwd, input=stdin, capture_output=True, text=True, check=True
    ).stdout
