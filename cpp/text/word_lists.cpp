#include "text/word_lists.hpp"

#include "arrays.hpp"
#include "text/kinds.hpp"

namespace nb = nanobind;

namespace compend {
namespace {

constexpr Py_ssize_t shortest_root = 4;  // "unit" is not the opposite of "it"

enum class Side { start = -1, end = 1 };

Py_ssize_t length(const nb::str &word) { return PyUnicode_GET_LENGTH(word.ptr()); }

// The length of the first of the affixes that the word has on that side, or else 0.
Py_ssize_t affix_length(const nb::str &word, const nb::tuple &affixes, Side side) {
    for (const nb::handle affix : affixes) {
        const auto has =
            PyUnicode_Tailmatch(word.ptr(), affix.ptr(), 0, length(word), static_cast<int>(side));
        if (has < 0) throw nb::python_error();
        if (has) return PyUnicode_GET_LENGTH(affix.ptr());
    }
    return 0;
}

nb::str part(const nb::str &word, Py_ssize_t start, Py_ssize_t end) {
    PyObject *made = PyUnicode_Substring(word.ptr(), start, end);
    if (!made) throw nb::python_error();
    return nb::steal<nb::str>(made);
}

// Empty if the string has no UTF-8.
std::string_view utf8_of(const nb::str &word) {
    Py_ssize_t size;
    const char *bytes = PyUnicode_AsUTF8AndSize(word.ptr(), &size);
    if (bytes) return {bytes, static_cast<size_t>(size)};
    PyErr_Clear();
    return {};
}

}  // namespace

std::optional<double> find(const ZipfTable &table, const nb::str &word) {
    const auto entry = table.find(utf8_of(word));
    return entry ? std::optional(entry->zipf) : std::nullopt;
}

std::vector<Description> WordLists::describe(std::span<const Spelling> words) const {
    for (const Spelling &word : words) zipfs->expect(utf8_of(word.plain));
    std::vector<Description> found(words.size());
    nb::list unstemmed;
    for (size_t i = 0; i < words.size(); ++i) {
        const nb::str &plain = words[i].plain;
        const auto entry = zipfs->find(utf8_of(plain));
        if (entry && entry->stem_size) {
            found[i].term = part(plain, 0, entry->stem_size);
        } else {
            unstemmed.append(plain);
        }
        found[i].kind = kind_of(words[i]);
        found[i].zipf = entry ? entry->zipf : zipf_of_unlisted(plain);
        found[i].signals = signals_of(plain);
    }
    if (unstemmed.size() == 0) return found;

    const auto terms = nb::cast<nb::list>(stems(unstemmed));
    require(terms.size() == unstemmed.size(), "each word needs a stem");
    size_t next = 0;
    for (Description &word : found) {
        if (!word.term) word.term = nb::cast<nb::str>(terms[next++]);
    }
    return found;
}

int32_t WordLists::signals_of(const nb::str &plain) const {
    const nb::handle listed = PyDict_GetItem(signals.ptr(), plain.ptr());
    const bool negates = affix_length(plain, negating_endings, Side::end) || is_opposite(plain);
    return (listed ? nb::cast<int32_t>(listed) : 0) | (negates ? signals::negation : 0);
}

uint8_t WordLists::kind_of(const Spelling &word) const {
    uint8_t kind = Py_UNICODE_ISUPPER(PyUnicode_READ_CHAR(word.written.ptr(), 0)) ? kinds::name : 0;
    const auto is_it = [&](nb::handle name) { return name.equal(word.written); };
    if (stop_words.contains(word.plain) && std::none_of(names.begin(), names.end(), is_it)) {
        kind = kinds::stop;
    }
    if (Py_UNICODE_ISDIGIT(PyUnicode_READ_CHAR(word.plain.ptr(), 0))) return kind | kinds::number;
    return !kind && affix_length(word.plain, verb_endings, Side::end) ? kinds::verb : kind;
}

double WordLists::zipf_of_unlisted(const nb::str &plain) const {
    const Py_ssize_t ending = affix_length(plain, possessive_endings, Side::end);
    return ending ? find(*zipfs, part(plain, 0, length(plain) - ending)).value_or(rare) : rare;
}

bool WordLists::is_opposite(const nb::str &plain) const {
    const Py_ssize_t prefix = affix_length(plain, negating_prefixes, Side::start);
    return prefix && length(plain) - prefix >= shortest_root &&
           find(*zipfs, part(plain, prefix, length(plain)));
}

}  // namespace compend
