#include "sentences/spans.hpp"

#include <nanobind/stl/vector.h>

#include <algorithm>
#include <stdexcept>

#include "sentences/enclosures.hpp"
#include "text/characters.hpp"
#include "text/words.hpp"

namespace compend {
namespace {

// The fields of both named tuples, then those of a `Block`, then those of a `Span`.
enum Field { start_of, end_of, kind_of, level_of, aside_of, block_of = 2, is_chatter_of = 4 };

nb::object checked(PyObject *made) {
    if (!made) throw nb::python_error();
    return nb::steal(made);
}

nb::handle field(nb::handle record, Field place) {
    PyObject *value = PyTuple_GetItem(record.ptr(), place);
    if (!value) throw nb::python_error();
    return value;
}

// As `tuple.__new__(type, fields)`. A named tuple's own constructor is Python, and far slower.
template <typename... Fields>
nb::object record(nb::handle type, Fields... fields) {
    auto *const made = reinterpret_cast<PyTypeObject *>(type.ptr());
    if (!PyType_IsSubtype(made, &PyTuple_Type)) throw nb::type_error("expected a named tuple");
    const nb::tuple arguments = nb::make_tuple(nb::make_tuple(fields...));
    return checked(PyTuple_Type.tp_new(made, arguments.ptr(), nullptr));
}

bool is_kind(nb::handle block, const char *name) {
    const nb::handle kind = field(block, kind_of);
    return PyUnicode_Check(kind.ptr()) && !PyUnicode_CompareWithASCIIString(kind.ptr(), name);
}

struct Stretch {
    size_t start, end;

    // As far as it lies within the text.
    Stretch in(const nb::str &text) const {
        const size_t last = std::min<size_t>(end, PyUnicode_GET_LENGTH(text.ptr()));
        return {std::min(start, last), last};
    }
};

Stretch stretch_of(nb::handle record) {
    return {nb::cast<size_t>(field(record, start_of)), nb::cast<size_t>(field(record, end_of))};
}

nb::str slice(const nb::str &text, Stretch stretch) {
    const auto [start, end] = stretch.in(text);
    return nb::borrow<nb::str>(checked(PyUnicode_Substring(text.ptr(), start, end)));
}

template <typename Text>
Stretch trimmed(Text text, Stretch stretch) {
    auto [start, end] = stretch;
    while (start < end && Py_UNICODE_ISSPACE(text[start])) ++start;
    while (start < end && Py_UNICODE_ISSPACE(text[end - 1])) --end;
    return {start, end};
}

// The next run of white space with two line breaks or more, from its first break to its last.
template <typename Text>
std::optional<Stretch> paragraph_break(Text text, size_t from) {
    for (size_t at = from; (at = next_of(text, at, '\n')) < text.size();) {
        Stretch found{at, at + 1};
        for (++at; at < text.size() && Py_UNICODE_ISSPACE(text[at]); ++at) {
            if (text[at] == '\n') found.end = at + 1;
        }
        if (found.end > found.start + 1) return found;
    }
    return std::nullopt;
}

bool opens_plainly(char32_t c) {
    return c == '"' || c == U'“' || (Py_UNICODE_ISALPHA(c) && !within(c, 'a', 'z'));
}

// With a space for each line break, tab, and space that does not break.
nb::str unwrapped(const nb::str &block) {
    const auto is_odd_space = [](auto c) {
        return ((c >= '\t') & (c <= '\r')) | (c == 0xA0) | (char32_t{c} == 0x202F);
    };
    return read_text(block.ptr(), [&](auto text) {
        if (next_where(text, 0, is_odd_space) == text.size()) return block;
        std::vector flat(text.begin(), text.end());
        std::ranges::replace_if(flat, is_odd_space, ' ');
        return nb::borrow<nb::str>(
            checked(PyUnicode_FromKindAndData(sizeof(flat[0]), flat.data(), flat.size())));
    });
}

void drop_enclosed(std::vector<size_t> &ends, const nb::str &block) {
    const auto stretches = enclosed_stretches(block.ptr());
    std::erase_if(ends, [&](size_t at) {
        const auto after = std::ranges::lower_bound(stretches, std::pair(at, size_t{0}));
        return after != stretches.begin() && at < std::prev(after)->second;
    });
}

// Where the sentences of a block of running text end.
std::vector<size_t> sentence_ends(const nb::str &block, const SentenceRules &rules) {
    const nb::str flat = unwrapped(block);
    const size_t size = PyUnicode_GET_LENGTH(block.ptr());
    std::vector<size_t> ends;
    for (const nb::handle stop : rules.stops(flat)) {
        if (const auto at = nb::cast<size_t>(stop); at < size) ends.push_back(at);
    }
    if (!ends.empty()) drop_enclosed(ends, flat);
    ends.push_back(size);
    if (size <= rules.longest) return ends;
    for (size_t i = 0, count = ends.size(); i < count; ++i) {
        const Stretch sentence{i ? ends[i - 1] : 0, ends[i]};
        if (sentence.end <= sentence.start + rules.longest) continue;
        const bool is_stopped = PyUnicode_READ_CHAR(block.ptr(), sentence.end - 1) == '.';
        if (is_stopped && sentence.end <= sentence.start + rules.longest_stopped) continue;
        const nb::str words = slice(block, sentence);
        for (const nb::handle cut :
             rules.cuts(flat.is(block) ? words : slice(flat, sentence), words)) {
            ends.push_back(sentence.start + nb::cast<size_t>(cut));
        }
    }
    std::ranges::sort(ends);
    return ends;
}

// Adds the span of a stretch's words, if it has any. Code keeps its indentation.
void add_span(nb::list &spans, const nb::str &object, Stretch stretch, nb::handle block,
              nb::handle span) {
    read_text(object.ptr(), [&](auto text) {
        const auto [start, end] = trimmed(text, stretch.in(object));
        const auto is_word = [](char32_t c) { return Py_UNICODE_ISALNUM(c) || c == '_'; };
        if (std::ranges::none_of(text.subspan(start, end - start), is_word)) return;
        const bool is_indented = start != stretch.start && is_kind(block, "code");
        spans.append(
            record(span, is_indented ? stretch.start : start, end, block, nb::none(), false));
    });
}

}  // namespace

nb::list split_paragraphs(const nb::str &object, const nb::tuple &outer,
                          const nb::callable &parse) {
    nb::list blocks;
    read_text(object.ptr(), [&](auto whole) {
        const auto add = [&](Stretch paragraph) {
            const auto [start, end] = trimmed(whole, paragraph);
            const bool is_line =
                next_of(whole.first(paragraph.end), paragraph.start, '\n') == paragraph.end;
            if (is_line && start < end && opens_plainly(whole[start])) {
                blocks.append(record(outer.type(), start, end, field(outer, kind_of),
                                     field(outer, level_of), field(outer, aside_of)));
            } else {
                blocks.extend(parse(paragraph.start, paragraph.end, outer));
            }
        };
        Stretch rest = stretch_of(outer).in(object);
        while (const auto gap = paragraph_break(whole.first(rest.end), rest.start)) {
            add({rest.start, gap->start});
            rest.start = gap->end;
        }
        add(rest);
    });
    return blocks;
}

nb::list split_blocks(const nb::str &text, const nb::iterable &blocks, const nb::dict &skipped,
                      const SentenceRules &rules, nb::type_object span) {
    nb::list spans;
    for (const nb::handle block : blocks) {
        Stretch words = stretch_of(block);
        if (const nb::handle start = field(block, start_of); skipped.contains(start)) {
            words.start += nb::cast<size_t>(skipped[start]);
        }
        if (!is_kind(block, "prose") && !is_kind(block, "item")) {
            add_span(spans, text, words, block, span);
            continue;
        }
        size_t start = 0;
        for (const size_t end : sentence_ends(slice(text, words), rules)) {
            add_span(spans, text, {words.start + start, words.start + end}, block, span);
            start = end;
        }
    }
    return spans;
}

nb::list spans_between(const nb::str &text, const std::vector<size_t> &bounds,
                       const nb::tuple &block, nb::type_object span) {
    nb::list spans;
    for (size_t i = 1; i < bounds.size(); ++i) {
        add_span(spans, text, {bounds[i - 1], bounds[i]}, block, span);
    }
    return spans;
}

nb::list quote_spans(const nb::str &text, const nb::list &spans, const nb::callable &tidied) {
    nb::list quotations;
    for (const nb::handle span : spans) {
        const nb::str words = slice(text, stretch_of(span));
        quotations.append(is_tidy(words.ptr()) ? nb::object(words)
                                               : tidied(words, field(span, block_of)));
    }
    return quotations;
}

SpanColumns span_columns(const nb::list &spans, const nb::tuple &kinds) {
    SpanColumns columns;
    for (auto *column : {&columns.kind, &columns.is_chatter}) column->reserve(spans.size());
    for (const nb::handle span : spans) {
        const Py_ssize_t kind =
            PySequence_Index(kinds.ptr(), field(field(span, block_of), kind_of).ptr());
        if (kind < 0) throw nb::python_error();
        columns.kind.push_back(static_cast<uint8_t>(kind));
        columns.is_chatter.push_back(field(span, is_chatter_of).is(Py_True));
    }
    return columns;
}

std::vector<uint8_t> block_openings(const nb::list &spans) {
    std::vector<uint8_t> opens;
    opens.reserve(spans.size());
    nb::handle last;
    for (const nb::handle span : spans) {
        opens.push_back(!field(span, block_of).is(last));
        last = field(span, block_of);
    }
    return opens;
}

}  // namespace compend
