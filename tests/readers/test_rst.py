"""reStructuredText, as docutils and Sphinx would show it."""

import pytest
from docutils.parsers.rst import directives, roles

from compend.readers import limits

MANUAL = """\
======
Kelpie
======

:Date: 2031-05-03
:Author: Ines Varga

Kelpie *sorts* ``tide`` tables [#]_. It keeps
them in a `cache <https://kelpie.example>`_.

.. A comment is not read.

Rules
-----

* Keep it dry.

  a. Wipe the lid.
  b. Shut the case.

Run it so::

    kelpie sort
      --fast

.. code-block:: python
   :caption: The same from Python

   if tide:
       sort()

====== ============
Option Meaning
====== ============
fast   Skips checks
====== ============

.. figure:: lid.png
   :width: 20px

   The lid, from above.

.. [#] Only printed ones.
"""


def test_blocks_have_their_kinds_levels_and_lines(outline, read, sentences):
    assert outline("a.rst", MANUAL) == [
        "2 heading1: Kelpie",
        "8 prose: Kelpie sorts tide tables. It keeps them in a cache.",
        "13 heading2: Rules",
        "16 item1: Keep it dry.",
        "18 item2: a. Wipe the lid.",
        "19 item2: b. Shut the case.",
        "21 prose: Run it so:",
        "23 code: kelpie sort\n  --fast",
        "26 prose*: The same from Python",
        "29 code: if tide:\n    sort()",
        "33 table: Option | Meaning",
        "35 table: fast | Skips checks",
        "41 prose*: The lid, from above.",
        "43 prose*: Only printed ones.",
    ]
    (manual,) = read("a.rst", MANUAL)
    assert (manual.title, manual.date) == ("Kelpie", "2031-05-03")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (":py:func:`~kelpie.tables.sort`", "sort()"),
        (":class:`!Tide`", "Tide"),
        (":doc:`the\nguide <../guide>`", "the guide"),
        (":ref:`setup`", "First steps"),
        (":pep:`8#names` and :rfc:`2119`", "PEP 8 and RFC 2119"),
        (":abbr:`HW (high water)`", "HW"),
        (":menuselection:`&File --> Open`", "File → Open"),
        (":file:`~/tides/<port>`", "~/tides/<port>"),
        (r"10\ :sup:`5` of :math:`\alpha^2`", "10⁵ of α²"),
        (":made-up:`words` and `more`", "words and more"),
        ("|name| and [Var31]_", "Kelpie Pro and [Var31]"),
        ("|release|", "\ufffc"),
        ("|loop|", "a \ufffc"),
        ("*args", "*args"),
    ],
)
def test_a_role_shows_what_sphinx_would(texts, written, shown):
    (text,) = texts(
        "a.rst",
        f"We use {written} here.\n\n.. |name| replace:: Kelpie *Pro*\n"
        ".. |loop| replace:: a |loop|\n\n.. _setup:\n\nFirst steps\n===========\n",
    )
    assert text.startswith(f"We use {shown} here.")


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (".. warning:: It wipes\n   the disk.", "Warning: It wipes the disk."),
        (".. NOTE::\n   :class: red\n\n   It is slow.", "Note: It is slow."),
        (".. danger::\n\n   * Never run it twice.", "Danger:\n\n- Never run it twice."),
        (".. deprecated:: 2.1 Use sort.", "Deprecated since version 2.1: Use sort."),
        (".. versionchanged:: 3\n   It is fast.", "Changed in version 3: It is fast."),
        (".. versionadded:: 2.1", "Added in version 2.1."),
        (".. admonition:: On *Windows*\n\n   It is slow.", "On Windows: It is slow."),
        (".. made-up-tab:: Linux\n   :sync: a\n\n   It is fast.", "Linux: It is fast."),
        (".. only:: html\n\n   It is fast.", "It is fast."),
        (".. toctree::\n   :glob:\n\n   guide/*\n\nIt is fast.", "It is fast."),
        (".. class:: Tide(port)\n\n   A table.", "# Tide(port)\n\nA table."),
        (".. option:: -f\n\n   Be fast.\n\nIt ends.", "```\n-f\n```\n\nBe fast.\n\nIt ends."),
        ("It sorts.\n\n:param port: Where to.", "It sorts.\n\n- port: Where to."),
        ("neap\n   A weak tide.", "neap: A weak tide."),
        (".. list-table::\n\n   * - a\n     - :mod:`b`", "| a | b |"),
        ("+---+\n|abc |\n+---+\n\nIt ends.", "```\n+---+\n|abc |\n+---+\n```\n\nIt ends."),
    ],
)
def test_a_directive_keeps_its_text_and_its_meaning(texts, written, shown, capfd):
    assert texts("a.rst", written) == [shown]
    assert capfd.readouterr() == ("", "")


def test_no_other_file_is_read(texts, write, caplog):
    write("secret.txt", "Hidden words.")
    write("docutils.conf", "[general]\nfile_insertion_enabled: yes\nhalt_level: 1")
    page = (
        "It ends.\n\n.. include:: secret.txt\n\n.. raw:: html\n   :file: secret.txt\n\n"
        ".. csv-table::\n   :file: secret.txt\n"
    )
    (text,) = texts("a.rst", page)
    assert text.startswith("It ends.")
    assert "Hidden" not in text
    assert "left out: include, raw" in caplog.text


def test_docutils_is_left_as_it_was_for_other_users(texts):
    texts("a.rst", ".. role:: kelp\n\n.. kelp::\n\n   A :kelp:`word`.")
    assert "kelp" not in roles._roles | directives._directives


def test_it_is_known_by_its_look_unless_it_is_named_as_text(texts):
    page = "It sorts.\n\n.. note:: It is slow."
    assert texts("README", page) == texts("a.rst.txt", page) == ["It sorts.\n\nNote: It is slow."]
    assert texts("a.txt", page) == [page]


def test_what_would_be_slow_to_parse_is_refused(refusal):
    assert "in a paragraph" in refusal("a.rst", "*a " * limits.RST_PARAGRAPH.most)
    assert "faults" in refusal("a.rst", ("*a " * 10 + "\n\n") * 600)
    assert "lines of" in refusal("a.rst", "a\n\n" * limits.RST_LINES.most)
    assert "nesting" in refusal("a.rst", "* " * 400 + "Deep.")
