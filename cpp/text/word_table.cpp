#include "text/word_table.hpp"

#include <nanobind/stl/tuple.h>

#include <limits>

#include "text/characters.hpp"

namespace nb = nanobind;

namespace compend {
namespace {

constexpr size_t most_translations = 8, usual_tokens = 1024;
constexpr int32_t unlisted = std::numeric_limits<int32_t>::min();

nb::str to_str(std::u32string_view word) {
    PyObject *made = PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, word.data(), word.size());
    if (!made) throw nb::python_error();
    return nb::steal<nb::str>(made);
}

bool is_ascii_word(std::u32string_view word) {
    return std::ranges::all_of(word, [](char32_t c) { return c < 0x80; }) && Py_ISALNUM(word[0]);
}

nb::str small_str(std::u32string_view ascii) {
    PyObject *plain = PyUnicode_New(ascii.size(), 0x7F);
    if (!plain) throw nb::python_error();
    std::ranges::transform(ascii, PyUnicode_1BYTE_DATA(plain),
                           [](char32_t c) { return Py_TOLOWER(c); });
    return nb::steal<nb::str>(plain);
}

Description description_of(nb::handle form) {
    const auto [term, kind, zipf, signals] =
        nb::cast<std::tuple<nb::str, uint8_t, double, int32_t>>(form);
    return {term, kind, zipf, signals};
}

// The bits of a setting that a mark of this kind turns on or off.
uint8_t toggled_by(uint8_t kind) {
    return (kind & kinds::quote_mark ? kinds::quoted : 0) |
           (kind & kinds::bracket ? kinds::bracketed : 0);
}

}  // namespace

nb::tuple WordTable::find_terms(const nb::iterable &sentences, const WordLists &lists,
                                nb::handle describe) {
    std::vector<int32_t> tokens, ends{0};
    tokens.reserve(usual_tokens);
    for (const nb::handle sentence : sentences) {
        tokenize(sentence, tokens);
        ends.push_back(static_cast<int32_t>(tokens.size()));
    }
    describe_new_words(lists, describe);

    const size_t size = tokens.size(), sentence_count = ends.size() - 1;
    std::vector<int32_t> with_marks(size), numbers = renumber(tokens, with_marks);
    std::vector<float> zipfs(numbers.size());
    std::vector<uint8_t> first_kinds(numbers.size());
    for (size_t at = size; at--;) {
        const Form &form = forms_[tokens[at]];
        zipfs[with_marks[at]] = std::max(zipfs[with_marks[at]], form.zipf);
        first_kinds[with_marks[at]] = form.kind;
    }

    std::vector<int32_t> offsets(ends.size()), marks(sentence_count), held(sentence_count);
    std::vector<int32_t> ids(size), owners(size);
    std::vector<uint8_t> word_kinds(size), signals(size);
    int32_t words = 0;
    for (size_t sentence = 0; sentence < sentence_count; ++sentence) {
        uint8_t setting = kinds::after_mark;
        int32_t all_signals = 0;
        for (int32_t at = ends[sentence], end = ends[sentence + 1]; at < end; ++at) {
            // A mark is written too, and then written over: a branch here is hard to predict.
            const Form form = forms_[tokens[at]];
            const bool is_word = !(form.kind & kinds::punctuation);
            ids[words] = with_marks[at];
            owners[words] = static_cast<int32_t>(sentence);
            word_kinds[words] = form.kind | setting;
            signals[words] = static_cast<uint8_t>(form.signals);
            all_signals |= form.signals;
            setting = (setting & ~kinds::after_mark) ^ toggled_by(form.kind);
            setting |= is_word ? 0 : kinds::after_mark;
            words += is_word;
        }
        held[sentence] = all_signals;
        offsets[sentence + 1] = words;
        marks[sentence] = ends[sentence + 1] - ends[sentence] - (words - offsets[sentence]);
    }
    ids.resize(words), owners.resize(words), word_kinds.resize(words), signals.resize(words);
    return to_tuple(numbers, zipfs, first_kinds, offsets, marks, held, ids, owners, word_kinds,
                    signals, with_marks, ends);
}

// Gives the tokens' terms `ids` from 0, in order of first appearance, and returns their numbers.
std::vector<int32_t> WordTable::renumber(std::span<const int32_t> tokens, std::span<int32_t> ids) {
    std::vector<int32_t> numbers(std::min(tokens.size(), terms_.size()) + 1);
    ids_.resize(terms_.size(), -1);
    // In a loop of its own, the processor waits for many of these at once.
    std::ranges::transform(tokens, ids.begin(), [&](int32_t token) { return forms_[token].term; });
    int32_t count = 0;
    for (int32_t &id : ids) {
        const int32_t term = numbers[count] = id;
        const bool is_new = ids_[term] < 0;
        id = ids_[term] += is_new * (count + 1);
        count += is_new;
    }
    numbers.resize(count);
    for (const int32_t term : numbers) ids_[term] = -1;
    return numbers;
}

nb::dict WordTable::vocabulary(Input<int32_t> numbers) const {
    require(all_below(flat(numbers), terms_.size()), "an index is out of range");
    nb::dict places;
    for (size_t place = 0; place < numbers.size(); ++place) {
        places[terms_[numbers.data()[place]]] = place;
    }
    return places;
}

nb::list WordTable::look_up(Input<int32_t> numbers, const nb::iterable &terms) const {
    const auto listed = flat(numbers);
    nb::list places;
    for (const nb::handle term : terms) {
        const int32_t number = term_numbers_.find(nb::cast<nb::str>(term).ptr());
        if (number < 0) continue;
        const auto place = std::ranges::find(listed, number);
        if (place != listed.end()) places.append(place - listed.begin());
    }
    return places;
}

Output<int32_t> WordTable::translate(Input<int32_t> numbers, const nb::dict &values,
                                     Input<int32_t> otherwise) {
    require(all_below(flat(numbers), terms_.size()), "an index is out of range");
    require(otherwise.size() == numbers.size(), "the arrays differ in size");
    const std::vector<int32_t> &known = translation_by(values);
    std::vector<int32_t> found(numbers.size());
    std::ranges::transform(
        flat(numbers), flat(otherwise), found.begin(), [&](int32_t term, int32_t own) {
            const int32_t value = known[std::min<size_t>(term, known.size() - 1)];
            return value == unlisted ? own : value;
        });
    return to_numpy(std::move(found));
}

// The keys become terms, so any term that comes later is unlisted, as the last value is.
const std::vector<int32_t> &WordTable::translation_by(const nb::dict &values) {
    for (const Translation &kept : translations_) {
        if (kept.values.is(values)) return kept.of_terms;
    }
    std::vector<int32_t> of_terms(terms_.size() + values.size() + 1, unlisted);
    for (const auto [term, value] : values) {
        of_terms[number_of(nb::cast<nb::str>(term))] = nb::cast<int32_t>(value);
    }
    if (translations_.size() == most_translations) translations_.erase(translations_.begin());
    translations_.push_back({values, std::move(of_terms)});
    return translations_.back().of_terms;
}

nb::list WordTable::words_of(nb::handle sentence, const WordLists &lists, nb::handle describe,
                             nb::handle form) {
    std::vector<int32_t> tokens;
    tokenize(sentence, tokens);
    describe_new_words(lists, describe);
    made_forms_.resize(forms_.size());
    nb::list words;
    for (const int32_t token : tokens) {
        const Form word = forms_[token];
        if (word.kind & kinds::punctuation) continue;
        if (!made_forms_[token]) {
            const nb::object made =
                form(terms_[word.term], word.kind, exact_zipfs_[token], word.signals);
            made_forms_[token] = made;  // only now, as another thread may have moved the vector
        }
        words.append(made_forms_[token]);
    }
    return words;
}

void WordTable::tokenize(nb::handle sentence, std::vector<int32_t> &tokens) {
    if (nb::isinstance<nb::str>(sentence)) return numbering_.add_text(sentence.ptr(), tokens);
    for (const nb::handle each : nb::cast<nb::list>(sentence)) {
        const auto tagged = nb::cast<nb::tuple>(each);
        require(tagged.size() == 2, "a tagged word is a word and a tag");
        const auto word = nb::cast<nb::str>(tagged[0]);
        tokens.push_back(numbering_.add_word(word.ptr(), nb::cast<int32_t>(tagged[1])));
    }
}

void WordTable::describe_new_words(const WordLists &lists, nb::handle describe) {
    constexpr size_t batch = 1024;
    for (size_t first; (first = forms_.size()) < numbering_.size();) {
        std::vector<Description> found(std::min(numbering_.size() - first, batch));
        std::vector<Spelling> ascii;
        ascii.reserve(found.size());
        for (size_t i = 0; i < found.size(); ++i) {
            const std::u32string_view word = numbering_.word(first + i);
            const int32_t tag = numbering_.tag(first + i);
            if (tag != WordNumbering::untagged) {
                found[i] = description_of(describe(to_str(word), tag));
            } else if (is_ascii_word(word)) {
                ascii.push_back(lists.spelling(word, small_str(word)));
            } else {
                found[i] = description_of(describe(to_str(word)));
            }
        }
        const std::vector<Description> of_ascii = lists.describe(ascii);
        for (const Description &word : of_ascii) term_numbers_.expect(word.term.ptr());
        for (size_t i = 0, next = 0; i < found.size(); ++i) {
            const Description &word = found[i].term ? found[i] : of_ascii[next++];
            if (first + i == forms_.size()) remember(word);  // unless another thread just has
        }
    }
}

int32_t WordTable::number_of(const nb::object &term) {
    const int32_t number = term_numbers_.add_word(term.ptr());
    if (number == std::ssize(terms_)) terms_.push_back(term);
    return number;
}

void WordTable::remember(const Description &word) {
    const int32_t term = number_of(word.term);
    exact_zipfs_.push_back(word.zipf);
    forms_.push_back({term, static_cast<float>(word.zipf), word.signals, word.kind});
}

}  // namespace compend
