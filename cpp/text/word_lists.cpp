#include "text/word_lists.hpp"

#include "arrays.hpp"
#include "text/characters.hpp"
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

ListedWords::ListedWords(const nb::frozenset &stop_words, const nb::dict &signals)
    : listings_(1 + stop_words.size() + signals.size()) {
    const auto listing_of = [&](nb::handle word) -> Listing & {
        return listings_[words_.add_word(nb::cast<nb::str>(word).ptr()) + 1];
    };
    for (const nb::handle word : stop_words) listing_of(word).is_stop = true;
    for (const auto [word, bits] : signals) listing_of(word).signals = nb::cast<int32_t>(bits);
}

Spelling WordLists::spelling(std::u32string_view written, nb::str plain) const {
    const auto is_it = [&](nb::handle name) {
        return read_text(nb::cast<nb::str>(name).ptr(),
                         [&](auto text) { return std::ranges::equal(text, written); });
    };
    return {std::move(plain), Py_UNICODE_ISUPPER(written[0]) != 0,
            std::any_of(names.begin(), names.end(), is_it)};
}

std::vector<Description> WordLists::describe(std::span<const Spelling> words) const {
    std::vector<std::string_view> bytes(words.size());
    std::ranges::transform(words, bytes.begin(), utf8_of, &Spelling::plain);
    const auto entries = zipfs->find_all(bytes);
    std::vector<Description> found(words.size());
    nb::list unstemmed;
    for (size_t i = 0; i < words.size(); ++i) {
        const nb::str &plain = words[i].plain;
        const auto &entry = entries[i];
        if (entry && entry->stem_size) {
            found[i].term = part(plain, 0, entry->stem_size);
        } else {
            unstemmed.append(plain);
        }
        const auto listing = listed.find(plain);
        found[i].kind = kind_of(words[i], listing.is_stop);
        found[i].zipf = entry ? entry->zipf : zipf_of_unlisted(plain);
        found[i].signals = listing.signals | affix_signals(plain);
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
    return listed.find(plain).signals | affix_signals(plain);
}

int32_t WordLists::affix_signals(const nb::str &plain) const {
    const bool negates = affix_length(plain, negating_endings, Side::end) || is_opposite(plain);
    return negates ? signals::negation : 0;
}

uint8_t WordLists::kind_of(const Spelling &word, bool is_stop) const {
    const uint8_t kind = is_stop && !word.is_name ? kinds::stop : word.is_capitalised * kinds::name;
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
